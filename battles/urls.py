from typing import Any

from django.urls import include, path

from . import views
from .live import urls as live
from .live.views import tidying

_for_members: list[Any] = [
    path("battles/<id:battle_id>/", include(live.FOR_MEMBERS)),
    path("campaigns/<id:campaign_id>/battles/", views.battles, name="list"),
    path("campaigns/<id:campaign_id>/battles/under-way/", views.under_way, name="under_way"),
    # By way of its campaign, so that a second tap still has somewhere to go.
    path(
        "campaigns/<id:campaign_id>/battles/<id:battle_id>/delete/", tidying.delete, name="delete"
    ),
]

urlpatterns = [
    path("", include((_for_members, "battles"))),
    path("watch/<slug:token>/", include((live.FOR_SPECTATORS, "watch"))),
    path("", include("battles.rooms.urls")),
    path("", include("battles.ticks.urls")),
    path("", include("battles.arena.urls")),
    path("", include("battles.missions.urls")),
    path("", include("ssq_site.transfer.handing.urls")),
]
