"""Who did what in a match. Those who were removed keep their row, so the deaths add up."""

from collections.abc import Iterator
from dataclasses import dataclass

from battles.live.onlookers import Onlooker
from battles.log import history
from battles.log.changes import Left
from characters.rules.words import counted

from .engine.dungeoneers import TEAMS, Fighter
from .engine.state import State


@dataclass(frozen=True)
class Team:
    name: str
    deaths: int
    present: list[Fighter]
    removed: list[Fighter]


@dataclass(frozen=True)
class Place:
    subject: Fighter
    note: str


def places(state: State) -> list[Place]:
    """For the podium of a finished match: the winners first, then by kills, damage and deaths."""
    if not (state.result and state.round):
        return []
    ranked = sorted(
        state.fighters.values(), key=lambda f: (state.deaths[f.team], -f.kills, -f.dealt, f.deaths)
    )
    return [Place(f, f"{counted(f.kills, 'kill')}, {f.dealt} damage") for f in ranked]


def teams(onlooker: Onlooker) -> list[Team]:
    state: State = onlooker.state
    removed = list(_removed(onlooker))
    return [
        Team(name, state.deaths[n], state.team(n), [f for f in removed if f.team == n])
        for n, name in enumerate(TEAMS)
    ]


def _removed(onlooker: Onlooker) -> Iterator[Fighter]:
    """Each as it was when it left. One that left in the lobby took no part."""
    for state, events in history.standing_moves(onlooker.battle):
        for event in events:
            if isinstance(event, Left) and state.round:
                yield state.fighters[event.fighter]
