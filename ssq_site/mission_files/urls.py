from django.urls import path

from . import views

app_name = "mission_files"

urlpatterns = [
    path("campaigns/<id:campaign_id>/missions/import/", views.upload, name="upload"),
    path("campaigns/<id:campaign_id>/missions/import/<uuid:key>/", views.preview, name="preview"),
    path("campaigns/<id:campaign_id>/missions/introduction/", views.introduce, name="introduce"),
    path("missions/<id:mission_id>/share/", views.share, name="share"),
    path("missions/<id:mission_id>/download/", views.export, name="export"),
    path("missions/<id:mission_id>/copy/", views.copy, name="copy"),
]
