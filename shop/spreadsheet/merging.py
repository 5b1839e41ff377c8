"""Laying what a file says over what the catalogue has, so that only the GM's changes count."""

from collections.abc import Sequence
from dataclasses import replace
from operator import eq

from characters.rules.catalogue import Ware
from characters.rules.effects import Effect
from ssq_site.core.merging import merge_changes

from .cells import shares_the_first_row


def with_changes(now: Ware, *, exported: Ware, typed: Ware) -> Ware:
    """The ware as it is now, with whatever was changed in the file since it was exported."""
    is_one_kind = now.design.kind == exported.design.kind == typed.design.kind
    ware = merge_changes(now, base=exported, edited=typed) if is_one_kind else typed
    faces = () if ware.retired else ware.faces
    return replace(ware, design=ware.design.named(now.design.name), faces=faces)


def with_effects(
    known: Sequence[Effect], listed: Sequence[Effect], *, in_first_row: bool
) -> tuple[Effect, ...]:
    """Each listed effect in the place of the known one that it stands for, and the rest as well.

    `in_first_row` says whether the first that is listed came from the ware's own row.
    """
    was_in_first_row = shares_the_first_row(known)
    has_every_row = len(listed) - in_first_row >= len(known) - was_in_first_row
    if has_every_row and (in_first_row or not was_in_first_row):
        return tuple(listed)
    places = _places(known, listed)
    if in_first_row and was_in_first_row and 0 not in places.values():
        places.setdefault(0, 0)
    return _placed(known, listed, places)


def with_rows(known: Sequence[Effect], listed: Sequence[Effect]) -> tuple[Effect, ...]:
    """The same for a condition, whose effects each have a row."""
    if len(listed) >= len(known):
        return tuple(listed)
    return _placed(known, listed, _places(known, listed))


def _placed(
    known: Sequence[Effect], listed: Sequence[Effect], places: dict[int, int]
) -> tuple[Effect, ...]:
    effects = list(known)
    for index, effect in enumerate(listed):
        if index in places:
            effects[places[index]] = effect
        else:
            effects.append(effect)
    return tuple(effects)


def _places(known: Sequence[Effect], listed: Sequence[Effect]) -> dict[int, int]:
    """Where each listed effect is among the known: first those untouched, then those edited."""
    places: dict[int, int] = {}
    for matches in (eq, _is_alike):
        for index, effect in enumerate(listed):
            for place, old in enumerate(known):
                if matches(effect, old) and place not in places.values():
                    places.setdefault(index, place)
    return places


def _is_alike(one: Effect, other: Effect) -> bool:
    if one.attack and other.attack:
        return one.attack.name == other.attack.name
    return (one.does, one.rolls) == (other.does, other.rolls)
