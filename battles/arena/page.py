from typing import Any

from battles.live.onlookers import Onlooker
from battles.live.pages import Page, Voice
from battles.rooms.typed import Command

from . import panel, results, typed
from .forms import playing
from .game import ArenaGame


class ArenaPage(Page):
    key = ArenaGame.key
    noun = "match"
    label = "Arena"
    typed_help = typed.HELP
    forms = playing.FORMS
    dialogs = panel.DIALOGS

    def panel(self, onlooker: Onlooker) -> dict[str, Any]:
        return panel.panel(onlooker)

    def results(self, onlooker: Onlooker) -> dict[str, Any]:
        return {"teams": results.teams(onlooker), "places": results.places(onlooker.state)}

    def read_typed(self, onlooker: Onlooker, line: Command) -> Any:
        return typed.read(onlooker, line)

    def voice(self, onlooker: Onlooker) -> Voice | None:
        return typed.voice(onlooker)
