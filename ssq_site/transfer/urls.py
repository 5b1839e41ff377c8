from django.urls import path

from . import views

app_name = "transfer"

urlpatterns = [
    path("campaigns/<id:campaign_id>/move/", views.move, name="move"),
    path("campaigns/<id:campaign_id>/campaign.zip", views.export, name="export"),
    path("campaigns/import/", views.bring_in, name="import"),
    path("campaigns/import/<id:import_id>/", views.progress, name="progress"),
    path("claim/<slug:token>/", views.claim, name="claim"),
    path(
        "campaigns/<id:campaign_id>/seats/<slug:token>/replace/",
        views.replace_seat_link,
        name="replace_seat_link",
    ),
]
