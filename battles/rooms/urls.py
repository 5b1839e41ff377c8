from typing import Any

from django.urls import include, path

from ssq_site.core.http import View, without_account

from .views import cast, running, sheets, talking, watching

# Members reach these by the room's id, and spectators by its link.
_FOR_EVERYONE: list[tuple[str, View]] = [
    ("poll/", watching.poll),
    ("posts/", watching.posts),
    ("posts/<id:number>/", watching.post),
    ("posts/<id:number>/picture/", watching.picture),
]
_IN_A_ROOM = [
    *(path(route, view, name=view.__name__) for route, view in _FOR_EVERYONE),
    path("here/", watching.here, name="here"),
    path("say/", talking.say, name="say"),
    path("posts/<id:number>/options/", talking.options, name="options"),
    path("posts/<id:number>/delete/", talking.delete, name="delete"),
    path("sheet/", sheets.sheet, name="sheet"),
    path("use/<id:quester_id>/", sheets.use, name="use"),
    path("shop/", sheets.shop, name="shop"),
    path("cast/", cast.cast_in_room, name="cast_in_room"),
    path("give/", running.give, name="give"),
    path("health/", running.treat, name="treat"),
    path("link/", running.link, name="link"),
    path("link/<slug:old>/replace/", running.replace_link, name="replace_link"),
]
_IN_A_CAMPAIGN = [
    path("stadium/", watching.stadium, name="stadium"),
    path("room/", watching.in_play, name="in_play"),
    path("cast/", cast.cast, name="cast"),
    path("cast/new/", cast.add, name="add_to_cast"),
    path("cast/<id:cast_id>/", cast.edit, name="edit_cast"),
    path("cast/<id:cast_id>/delete/", cast.delete, name="delete_from_cast"),
    path("pictures/<id:handout_id>/", running.handout, name="handout"),
]
_FOR_MEMBERS: list[Any] = [
    path("rooms/<id:room_id>/", include(_IN_A_ROOM)),
    path("campaigns/<id:campaign_id>/", include(_IN_A_CAMPAIGN)),
    path("questers/<id:quester_id>/roll/", sheets.roll, name="roll"),
]
_FOR_SPECTATORS = [
    path(route, without_account(view), name=view.__name__)
    for route, view in [*_FOR_EVERYONE, ("", watching.room), ("screen/", watching.screen)]
]

urlpatterns = [
    path("", include((_FOR_MEMBERS, "rooms"))),
    path("follow/<slug:token>/", include((_FOR_SPECTATORS, "follow"))),
]
