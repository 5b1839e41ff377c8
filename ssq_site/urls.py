from django.urls import include, path

urlpatterns = [
    path("", include("battles.urls")),  # first, as most requests are its polls
    path("", include("ssq_site.core.urls")),
    path("", include("ssq_site.home.urls")),
    path("", include("ssq_site.accounts.urls")),
    path("", include("ssq_site.campaigns.urls")),
    path("", include("characters.urls")),
    path("", include("shop.urls")),
    path("", include("ssq_site.transfer.urls")),
    path("", include("ssq_site.mission_files.urls")),
    path("", include("ssq_site.hosting.urls")),
]
