from django.urls import path

from . import views

app_name = "core"

urlpatterns = [
    path("figures/<slug:colour>/<slug:code>.svg", views.figure, name="figure"),
    path("manifest.webmanifest", views.manifest, name="manifest"),
    path("apple-touch-icon.png", views.touch_icon, name="touch_icon"),
]
