from django.urls import path

from ssq_site.core.http import View, without_account

from .views import looking_back, sending, tidying, watching

# Members reach these by the battle's id, and spectators by its link.
_FOR_EVERYONE: list[tuple[str, View]] = [
    ("", watching.live),
    ("poll/", watching.poll),
    ("older/", watching.older),
    ("replay/", looking_back.replay),
    ("results/", looking_back.results),
    ("log.txt", looking_back.download),
]

FOR_SPECTATORS = [
    path(route, without_account(view), name=view.__name__)
    for route, view in [*_FOR_EVERYONE, ("screen/", watching.screen)]
]
FOR_MEMBERS = [
    *(path(route, view, name=view.__name__) for route, view in _FOR_EVERYONE),
    path("do/<slug:name>/", sending.do, name="do"),
    path("dialog/<slug:name>/", watching.dialog, name="dialog"),
    path("here/", watching.here, name="here"),
    path("say/", sending.say, name="say"),
    path("undo/", sending.undo, name="undo"),
    path("redo/", sending.redo, name="redo"),
    path("pause/", sending.pause, name="pause"),
    path("computer/", sending.hand_over, name="hand_over"),
    path("computer/go-on/", sending.go_on, name="go_on"),
    path("timer/", sending.set_timer, name="set_timer"),
    path("odds/", sending.set_odds, name="set_odds"),
    path("rename/", tidying.rename, name="rename"),
    path("link/<slug:old>/replace/", sending.replace_link, name="replace_link"),
]
