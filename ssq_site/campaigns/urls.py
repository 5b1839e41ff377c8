from django.urls import include, path

from . import views
from .notices.views import webhook

app_name = "campaigns"

_in_a_campaign = [
    path("settings/", views.edit, name="edit"),
    path("discord/", webhook, name="webhook"),
    path("members/", views.members, name="members"),
    path("members/<id:member_id>/role/", views.set_role, name="set_role"),
    path("invitation/<slug:token>/replace/", views.replace_invitation, name="replace_invitation"),
    path("dice/", views.dice_log, name="dice_log"),
]

urlpatterns = [
    path("join/<slug:token>/", views.join, name="join"),
    path("campaigns/<id:campaign_id>/", include(_in_a_campaign)),
]
