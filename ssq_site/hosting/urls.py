from django.urls import path

from . import host_views, views

app_name = "hosting"

urlpatterns = [
    path("healthz", views.healthz, name="healthz"),
    path("demo/", views.demo_page, name="demo"),
    path("host/", host_views.overview, name="overview"),
    path("host/back-up/", host_views.back_up, name="back_up"),
    path("host/backups/<slug:name>/", host_views.backup, name="backup"),
    path("host/backups/<slug:name>.zip", host_views.backup_file, name="backup_file"),
]
