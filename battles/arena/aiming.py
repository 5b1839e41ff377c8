"""Choosing an action and where to aim it, one tap at a time. Nothing here changes the match."""

from dataclasses import dataclass
from functools import cached_property
from urllib.parse import urlencode

from .engine import previews
from .engine.actions import Action, ActionPoint, Charge, Move, UsePower, available, describe
from .engine.powers import ActionType
from .engine.previews import Preview
from .engine.squares import HEADINGS, Square
from .engine.state import State
from .forms.playing import AimFields


@dataclass(frozen=True)
class Option:
    label: str
    query: str
    is_chosen: bool
    note: str = ""
    is_open: bool = True
    description: str = ""


class Aiming:
    def __init__(self, state: State, asked: AimFields | None = None) -> None:
        asked = asked or AimFields({})
        asked.is_valid()  # what cannot be read is as if not chosen
        self.state, self.said, self.lean = state, asked.cleaned_data, asked.lean
        self.actions = available(state)
        self.aims = {key: None if d.obstacle else d.aims() for key, d in self.actions.items()}
        self.open = [
            action
            for key, action in self.actions.items()
            if not action.obstacle and (self.aims[key] is None or self.aims[key])
        ]
        self.action = self._action()

    def _action(self) -> Action | None:
        """The one asked for, unless the square tapped only makes sense for another."""
        asked, tapped = self.actions.get(self.said.get("deed", "")), self.said.get("aim")
        asked = asked if asked in self.open else None
        if tapped and not (asked and tapped in (self.aims[asked.key] or ())):
            fitting = [action for action in self.open if tapped in (self.aims[action.key] or ())]
            if fitting:
                return min(fitting, key=lambda action: self._rank(action, tapped))
        obvious = (d for d in self.open if d.cost is not ActionType.FREE or isinstance(d, Move))
        return asked or next((d for d in obvious if not _is_a_boon(d)), None)

    def _rank(self, action: Action, tapped: Square) -> tuple[bool, bool]:
        """A tap on an ally means help, and a tap on an item means to take it."""
        other = self.state.occupant(tapped)
        is_friend = bool(other and other.team == action.fighter.team)
        return _is_a_boon(action) != is_friend, bool(other) == (action.key == "pick-up")

    @property
    def kept(self) -> str:
        """The action for the next tap. A move that nobody asked for gives way to picking up."""
        is_unasked = isinstance(self.action, Move) and self.action.key != self.said.get("deed")
        return self.action.key if self.action and not is_unasked else ""

    @cached_property
    def lit(self) -> list[Square]:
        return sorted(self.aims[self.action.key] or (), key=_reading_order) if self.action else []

    @cached_property
    def targets(self) -> list[Square]:
        """The enemies whom some action could reach from here."""
        assert self.state.active
        reached = {square for action in self.open for square in self.aims[action.key] or ()}
        return [f.at for f in self.state.enemies_of(self.state.active) if f.at in reached]

    @property
    def firm(self) -> list[Square]:
        """Of the lit squares, those that are safe from gravity, or hold a target."""
        safe = self.state.land.floors if isinstance(self.action, Move) else self.state.taken()
        return [square for square in self.lit if square in safe]

    @property
    def places(self) -> list[tuple[Square, str]]:
        return [(square, str(self.state.occupant(square) or "")) for square in self.lit]

    @cached_property
    def aim(self) -> Square | None:
        if (tapped := self.said.get("aim")) in self.lit:
            return Square(*tapped)
        is_only = len(self.lit) == 1 and not isinstance(self.action, Move) and not tapped
        return self.lit[0] if is_only else None

    @property
    def missed(self) -> Square | None:
        """A tap that nothing can be aimed at."""
        return self.said.get("aim") if self.lit and not self.aim else None

    @property
    def missed_loot(self) -> list[str]:
        return previews.of_loot(self.state, self.missed) if self.missed else []

    @property
    def has_action_point(self) -> bool:
        return any(isinstance(action, ActionPoint) for action in self.open)

    @cached_property
    def end(self) -> Square | None:
        if not (isinstance(self.action, Charge) and self.aim):
            return None
        ends = [path[-1] for path in self.action.paths(self.aim)]
        return self.said["end"] if self.said.get("end") in ends else ends[0]

    @cached_property
    def preview(self) -> Preview | None:
        if not self.action or (self.lit and not self.aim):
            return None
        return previews.preview(self.action, self.aim, self.end, self.lean)

    @cached_property
    def ending(self) -> Preview:
        assert self.state.active
        return previews.of_ending(self.state, self.state.active)

    @property
    def description(self) -> str:
        return describe(self.action) if self.action else ""

    @property
    def confirmation(self) -> str:
        assert self.action
        if isinstance(self.action, Move):
            return f"{self.action.name} to {self.aim}"
        other = self.aim and self.state.occupant(self.aim)
        if not self.aim or other is self.action.fighter:
            return self.action.name
        return f"{self.action.name}: {other or self.aim}"

    @property
    def choices(self) -> dict[str, object]:
        """As they are sent, to the preview or with the action."""
        said = {"deed": self.action and self.action.key, "aim": self.aim, "end": self.end}
        made = said | {"way": self.said.get("way") or None, "most": self.lean.most}
        return {name: value for name, value in made.items() if value is not None}

    @property
    def keys(self) -> list[Option]:
        def option(action: Action) -> Option:
            keeps_aim = self.aim in (self.aims[action.key] or ())
            query = urlencode({"deed": action.key} | ({"aim": str(self.aim)} if keeps_aim else {}))
            is_open = action in self.open
            note = _cost(action) if is_open else action.obstacle or "Nothing in reach."
            return Option(
                action.name, query, action is self.action, note, is_open, describe(action)
            )

        return sorted(map(option, self.actions.values()), key=lambda option: not option.is_open)

    @property
    def fine_print(self) -> list[tuple[str, list[Option]]]:
        """What is still to choose about a charge or a push."""
        if not (seen := self.preview):
            return []
        ways = [name for name, heading in HEADINGS.items() if heading in seen.headings]
        lengths = [None, *range(seen.longest_push - 1, -1, -1)] if seen.longest_push else []
        groups = {
            "End the charge on": [self._option(str(end), "end", end) for end in seen.ends],
            "Which way": [self._option(way, "way", way) for way in ways],
            "Push it": [
                self._option("in full" if n is None else str(n), "most", n) for n in lengths
            ],
        }
        return [(label, options) for label, options in groups.items() if len(options) > 1]

    def _option(self, label: str, name: str, value: object) -> Option:
        changed = {
            key: str(v) for key, v in (self.choices | {name: value}).items() if v is not None
        }
        return Option(label, urlencode(changed), self.choices.get(name) == value)


def _is_a_boon(action: Action) -> bool:
    return isinstance(action, UsePower) and action.power.is_helpful


def _cost(action: Action) -> str:
    # "Move" alone is the name of another key.
    cost = "Move action" if action.cost is ActionType.MOVE else action.cost.capitalize()
    if isinstance(action, UsePower) and action.uses_left:
        cost += f", {action.power.use}"
        if action.uses_left > 1:
            cost += f" ×{action.uses_left}"
    return cost


def _reading_order(square: Square) -> tuple[int, int]:
    return square.row, square.column
