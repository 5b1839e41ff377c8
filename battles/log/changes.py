"""A change of state as events. Applying one uses no rule, so old battles outlive new rules."""

from collections.abc import Callable, Iterator
from copy import copy
from functools import cache
from typing import Any, Protocol, cast, get_type_hints

import msgspec

from .lines import Event


class Roster(Protocol):
    """A game's state: a struct, with a struct for each fighter by its `id`."""

    fighters: dict[int, Any]


class Joined[F](Event, frozen=True):
    fighter: F


class Left(Event, frozen=True):
    fighter: int


class Changed(Event, frozen=True):
    """New values for some fields of a fighter, or with no fighter, of the battle."""

    to: dict[str, Any]
    fighter: int | None = None


def apply[S: Roster](state: S, event: Event) -> S:
    fighters = dict(state.fighters)
    match event:
        case Joined(fighter):
            fighters[fighter.id] = fighter
        case Left(fighter_id):
            del fighters[fighter_id]
        case Changed(to, None):
            return _with(state, to)
        case Changed(to, int(fighter_id)):
            fighters[fighter_id] = _with(fighters[fighter_id], to)
        case _:
            return state
    after = copy(state)
    after.fighters = fighters
    return after


def differences[S: Roster](before: S, after: S) -> Iterator[Event]:
    """The events that lead from one state to the other."""
    for fighter_id in before.fighters.keys() - after.fighters.keys():
        yield Left(fighter_id)
    for fighter in after.fighters.values():
        if fighter.id not in before.fighters:
            yield Joined(fighter)
        elif changed := _changed(before.fighters[fighter.id], fighter):
            yield Changed(changed, fighter.id)
    if changed := _changed(before, after):
        yield Changed(changed)


def _changed(before: Any, after: Any) -> dict[str, Any]:
    return {
        name: msgspec.to_builtins(getattr(after, name), str_keys=True)
        for name in before.__struct_fields__
        if name != "fighters" and getattr(before, name) != getattr(after, name)
    }


_shapes: Callable[[Any], dict[str, Any]] = cache(get_type_hints)


def _with[F](old: F, values: dict[str, Any]) -> F:
    new = copy(old)
    for name, value in values.items():
        setattr(new, name, msgspec.convert(value, _shapes(type(old))[name], str_keys=True))
    return new


def working_copy[S: Roster](state: S) -> S:
    """For rules to change: the state, its fighters and its turn. All else is only ever replaced."""
    draft: Any = copy(state)
    draft.fighters = {id_: copy(fighter) for id_, fighter in draft.fighters.items()}
    draft.turn = copy(draft.turn)
    return cast(S, draft)
