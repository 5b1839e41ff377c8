from typing import Any

from battles.live.onlookers import Onlooker
from battles.live.pages import Page, Voice
from battles.rooms.typed import Command

from . import dialogs, panel, results, typed
from .engine.state import Phase
from .forms import gm, players
from .game import TickGame


class TickPage(Page):
    key = TickGame.key
    typed_help = typed.HELP
    forms = players.FORMS | gm.FORMS
    dialogs = dialogs.DIALOGS

    def panel(self, onlooker: Onlooker) -> dict[str, Any]:
        return panel.panel(onlooker)

    def leaves_idle(self, onlooker: Onlooker) -> bool:
        state, battle = onlooker.state, onlooker.battle
        if state.phase is not Phase.RUNNING or battle.is_practice:
            return False
        busy = {state.turn and state.turn.fighter, *(prompt.fighter for prompt in state.prompts)}
        return onlooker.fighters.isdisjoint({*busy, *battle.computer_runs})

    def results(self, onlooker: Onlooker) -> dict[str, Any]:
        return results.results(onlooker)

    def read_typed(self, onlooker: Onlooker, line: Command) -> Any:
        return typed.read(onlooker, line)

    def voice(self, onlooker: Onlooker) -> Voice | None:
        return typed.voice(onlooker)

    def roller(self, onlooker: Onlooker, *, needs_sheet: bool) -> Voice | None:
        return typed.roller(onlooker, needs_sheet=needs_sheet)
