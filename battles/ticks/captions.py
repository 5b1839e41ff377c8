"""Odds and effects, in the few words that fit on a button."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from math import ceil, floor
from textwrap import shorten
from typing import NamedTuple

from characters.rules.delivery import Aim, Method
from characters.rules.effects import Effect, When
from characters.rules.moves import Move
from characters.rules.words import percent

from .engine.arsenal import SMASH, THROW_KEY, Usable
from .engine.fighters import Fighter
from .engine.outlook import Outlook, Prospect, Span

WIDEST_RANGE = Fraction(45, 100)
MAX_DICE_TIMES_TARGETS = 1_200  # for one button's odds: every foe of a full battle, up to 20 dice


class Caption(NamedTuple):
    text: str  # empty for odds that would say nothing
    falls: tuple[str, ...] = ()  # such as "KO 12%"
    is_threat: bool = False  # to whoever reads it
    # For a caption that holds only while a radio button has one of some values.
    radio: str = ""
    values: str = ""  # separated by commas
    is_hidden: bool = False


def gist_of(effects: Sequence[Effect], *before: str) -> str:
    """What a move does besides its damage, in a line."""
    # On the attack's own button, "With this attack" only takes up room.
    plain = (replace(e, when=When.ALWAYS) if e.when is When.WITH_ATTACK else e for e in effects)
    return shorten(" ".join([*before, *(effect.gist for effect in plain)]), 90, placeholder="…")


def of_chance(what: str, *chances: Fraction) -> Caption:
    span = chances[0], chances[-1]
    return Caption(f"{what} {_percents(span)}" if _says_something(span) else "")


def of_prospect(what: str, prospect: Prospect, *, is_threat: bool = False) -> Caption:
    if not _says_something(prospect.hit):
        return Caption("")
    text, falls = f"{what} {_percents(prospect.hit)}", prospect.falls
    if prospect.damage and prospect.damage[1]:
        low, high = prospect.damage
        text += f" · avg {float(low):.1f}" if falls else f" · avg {floor(low)}–{ceil(high)}"
    if not falls:
        return Caption(text, (), is_threat)
    named = {"KO": falls.knockout, "Recovery": falls.recovery, "Star KO": falls.star_finish}
    return Caption(text, tuple(f"{k} {percent(v)}" for k, v in named.items() if v), is_threat)


def of_attack(
    outlook: Outlook, usable: Usable, dice: int, targets: Sequence[Fighter], likely: int | None
) -> tuple[Caption, ...]:
    """One for each set of targets that have the same odds."""
    attack, fighter = usable.attack, outlook.fighter
    assert attack
    charge = fighter.charge if usable.key == SMASH else 0

    def against(target: int) -> Caption | None:
        if not attack.is_attack:
            span = outlook.success(target, attack, dice)
            return of_chance("Works", *span) if span else None
        prospect = outlook.attack(target, Move(attack, usable.effects), usable.key, dice, charge)
        return of_prospect("Hit", prospect) if prospect else None

    if usable.key == THROW_KEY and fighter.holding in outlook.state.fighters:
        return tuple(filter(None, [against(fighter.holding)]))
    if usable.aim is not Aim.FOE:
        is_test = attack.delivery.method is Method.TEST
        return tuple(filter(None, [against(fighter.id)])) if is_test else ()
    alike: dict[Caption, list[int]] = {}
    likely_first = sorted(targets, key=lambda target: target.id != likely)
    for target in likely_first[: MAX_DICE_TIMES_TARGETS // max(dice, 1)]:
        if caption := against(target.id):
            alike.setdefault(caption, []).append(target.id)
    return tuple(
        caption._replace(
            radio="targets", values=",".join(map(str, ids)), is_hidden=likely not in ids
        )
        for caption, ids in alike.items()
    )


def _says_something(span: Span) -> bool:
    return abs(span[1] - span[0]) <= WIDEST_RANGE


def _percents(span: Span) -> str:
    low, high = map(percent, span)
    return high if low == high else f"{low.removesuffix('%')}–{high}"
