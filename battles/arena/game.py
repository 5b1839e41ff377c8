from collections.abc import Sequence
from typing import Any

from battles.log.changes import Changed, Joined
from battles.log.games import Game
from battles.log.lines import SPECTATOR, Event, Viewer
from battles.log.models import Battle, Entry
from battles.rooms.services import fights
from characters.rules.dice import Dice

from . import clock, engine, formats
from .engine import commands, computer
from .engine.state import State
from .picture import Picture


class ArenaGame(Game[State]):
    key = "arena"
    state_format = formats.STATE
    events_format = formats.EVENTS

    def apply(self, state: State, event: Event) -> State:
        return engine.apply(state, event)

    def decide(self, battle: Battle, state: State, command: Any, dice: Dice) -> list[Event]:
        events = engine.decide(state, command, dice, clock.stretch(battle))
        for event in events:
            match event:
                case Joined(fighter):
                    _seat(battle, fighter.id, fighter.player)
                case Changed({"player": player}, int(fighter_id)):
                    _seat(battle, fighter_id, player)
        return events

    def record(self, entry: Entry, state: State, events: Sequence[Event]) -> None:
        if entry.battle.mission_id and entry.battle.result != state.result:
            fights.follow(entry.battle)

    def unrecord(self, undo: Entry) -> None:
        if undo.battle.mission_id:
            fights.follow(undo.battle)

    def players(self, state: State) -> dict[int, int]:
        return {fighter.id: fighter.player for fighter in state.fighters.values() if fighter.player}

    def actor(self, command: Any) -> int | None:
        return command.fighter if isinstance(command, commands.ForFighter) else None

    def viewer(self, state: State, fighters: frozenset[int]) -> Viewer:
        return SPECTATOR

    def awaited(self, state: State) -> list[int | None]:
        return state.awaited

    def host(self, state: State) -> int | None:
        return state.host

    def result(self, state: State) -> str:
        return state.result

    def build_end_command(self) -> commands.Command:
        return commands.CallOff()

    def time_out(self, battle: Battle, state: State) -> commands.Command:
        (fighter,) = state.awaited
        assert fighter
        assert state.turn
        return commands.Autopilot(fighter, state.turn.id)

    def name_of(self, state: State, fighter: int, viewer: Viewer) -> str | None:
        return state.fighters[fighter].name if fighter in state.fighters else None

    def computer_move(self, battle: Battle, state: State, fighter: int) -> commands.Command:
        return computer.choose(state, fighter)

    def picture(self, state: State, viewer: Viewer) -> Picture:
        return Picture(state)


def _seat(battle: Battle, fighter: int, player: int | None) -> None:
    """The computer runs whoever has no player. The log saves this with the state."""
    others = set(battle.computer_runs) - {fighter}
    battle.computer_runs = sorted(others if player else others | {fighter})
