"""A match as everyone sees it. The arena has no secrets."""

from dataclasses import dataclass
from functools import cached_property

from characters.rules.words import listed

from .engine import match
from .engine.cards import ITEMS, TERRAINS
from .engine.dungeoneers import TEAMS, Fighter
from .engine.items import Item
from .engine.squares import COLUMNS, PITS, ROW_NAMES, Square
from .engine.stage import runs
from .engine.state import State


@dataclass(frozen=True)
class Token:
    fighter: Fighter
    square: Square
    route: tuple[Square, ...]  # that it has just taken


@dataclass(frozen=True)
class Picture:
    state: State

    columns = range(1, COLUMNS + 1)
    rows = ROW_NAMES
    pits = PITS

    @property
    def headline(self) -> str:
        state = self.state
        if state.result:
            return state.result
        if state.question:
            return f"Waiting for {state.fighters.get(state.question.fighter or 0, 'the GM')}"
        return f"{state.active}’s turn" if state.active else "Choosing teams"

    @property
    def teams(self) -> list[tuple[str, int, list[Fighter]]]:
        return [(name, self.state.deaths[n], self.state.team(n)) for n, name in enumerate(TEAMS)]

    @property
    def order(self) -> list[Fighter]:
        return [self.state.fighters[fighter] for fighter in self.state.order]

    @property
    def minutes_left(self) -> int | None:
        """As of the last action. On a live page, a script counts on from there."""
        seconds = match.seconds_left(self.state)
        return None if seconds is None or self.state.result else -(-seconds // 60)

    @property
    def cards(self) -> list[tuple[str, str]]:
        """What the terrain does, and each item that is lying about or held."""
        state, terrain = self.state, self.state.scenery.terrain
        found = [(f"{terrain}, for this round", TERRAINS[terrain])] if terrain else []
        for item in Item:
            places = [f"with {fighter}" for fighter in state.on_stage if item in fighter.items]
            places += [f"on {loot.square}" for loot in state.loot if loot.item is item]
            found += [(f"{item}, {listed(places)}", ITEMS[item])] if places else []
        return found if state.is_under_way else []

    @property
    def actions(self) -> tuple[str, ...]:
        """What the active fighter can still spend."""
        active, turn = self.state.active, self.state.turn
        if not (active and turn):
            return ()
        return turn.actions[: turn.while_dazed] if active.is_dazed else turn.actions

    @property
    def scene(self) -> str:
        return (self.state.scenery.terrain or "plain").lower().replace(" ", "-")

    @cached_property
    def platforms(self) -> list[tuple[Square, int]]:
        state = self.state
        return runs(state.land.floors.difference(state.stage.respawns, state.scenery.jets))

    @property
    def jets(self) -> list[tuple[Square, int]]:
        return runs(self.state.scenery.jets)

    @property
    def tokens(self) -> list[Token]:
        """Also those who have just died, so that their last fall can be shown."""
        found = []
        for fighter in self.state.fighters.values():
            trails = [trail for trail in self.state.trails if trail.fighter == fighter.id]
            route = tuple(square for trail in trails for square in trail.path)
            if square := fighter.square or (route[-1] if route else None):
                found.append(Token(fighter, square, route))
        return found

    @property
    def in_words(self) -> list[str]:
        """The board, for someone who cannot see it."""
        state, scenery = self.state, self.state.scenery
        lines = [
            f"Columns run from 1 to {COLUMNS}, and rows from A at the top to L. "
            f"Columns {listed(map(str, PITS))} are pits.",
            f"Solid ground: {_spans(runs(state.land.floors))}.",
            f"Respawn platforms: {listed(map(str, state.stage.respawns))}.",
        ]
        if scenery.terrain:
            lines.append(f"{scenery.terrain}: {TERRAINS[scenery.terrain]}")
        if scenery.jets:
            lines.append(f"The jets are at {_spans(self.jets)}.")
        if scenery.whirlwind:
            lines.append(f"The whirlwind fills {listed(map(str, sorted(state.land.whirlwind)))}.")
        if scenery.rubble:
            lines.append(f"Difficult terrain: {_spans(runs(scenery.rubble))}.")
        lines += [f"A {loot.item} lies on {loot.square}." for loot in state.loot]
        return lines + [in_words(state, fighter) for fighter in state.on_stage]


def in_words(state: State, fighter: Fighter) -> str:
    where = f"on {fighter.at}" if fighter.at in state.land.solid else f"in the air at {fighter.at}"
    more = [f"{fighter.hp} HP", *fighter.labels, *(f"holding the {item}" for item in fighter.items)]
    return f"{fighter} ({TEAMS[fighter.team]}) is {where}: {', '.join(more)}."


def _spans(found: list[tuple[Square, int]]) -> str:
    names = (f"{a} to {a.step((n - 1, 0))}" if n > 1 else str(a) for a, n in found)
    return ", ".join(names)
