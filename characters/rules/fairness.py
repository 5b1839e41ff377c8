"""Whether a move is fair, what would make it so, and what the measure cannot see."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from enum import StrEnum
from fractions import Fraction
from typing import Any

from . import limits
from .attacks import Attack, Trait
from .balance import Matchup, best_combo
from .delivery import Aim
from .effects.instant import AskTheGM
from .moves import Change, Move, changes
from .options import Options
from .rating import is_plain, rate

DOMINANT = Fraction(5, 4)  # of the top of the fair range

# What a fix may set each number to, from weakest to strongest.
_DIALS = {
    "damage": range(limits.DAMAGE + 1),
    "speed": range(limits.SPEED, 0, -1),
    "rate": range(limits.RATE + 1),
    "modifier": range(-3, 4),
}


def hundredths(amount: Fraction) -> Decimal:
    """A figure as it is shown. It is judged so too, so that 2.60 is never "under 2.60"."""
    return Decimal(int(amount * 100 + Fraction(1, 2))).scaleb(-2)


def figure(attack: Attack, options: Options) -> Decimal:
    """What the rules judge a move by: its best combo, a tick, with 5 dice against DV 5."""
    return hundredths(best_combo(attack, Matchup.standard(options)).per_tick)


def move_figure(move: Move, options: Options) -> Decimal:
    """The same, with all else that the move does."""
    if is_plain(move):
        return figure(move.attack, options)
    return hundredths(Fraction(rate(move, options).total))


class Verdict(StrEnum):
    WEAK = "weak"
    FAIR = "fair"
    STRONG = "strong"
    DOMINANT = "dominant"


@dataclass(frozen=True)
class Band:
    """A range of damage per tick, both ends included."""

    low: Decimal
    high: Decimal

    @classmethod
    def fair(cls, options: Options) -> Band:
        return cls(*(hundredths(Fraction(str(n))) for n in (options.fair_low, options.fair_high)))

    def __contains__(self, per_tick: Decimal) -> bool:
        return self.low <= per_tick <= self.high

    @property
    def width(self) -> Decimal:
        return self.high - self.low

    @property
    def dominant(self) -> Decimal:
        return hundredths(Fraction(self.high) * DOMINANT)

    def verdict(self, per_tick: Decimal) -> Verdict:
        if per_tick < self.low:
            return Verdict.WEAK
        if per_tick <= self.high:
            return Verdict.FAIR
        return Verdict.STRONG if per_tick <= self.dominant else Verdict.DOMINANT


@dataclass(frozen=True)
class Fix:
    attack: Attack
    changes: list[Change]
    per_tick: Decimal


def fixes(attack: Attack, band: Band, options: Options) -> list[Fix]:
    """The least change to each one number that brings an attack into a band.

    Where no one number can, each preset is offered instead, with its Damage made to fit.
    """
    if figure(attack, options) in band:
        return []
    found = [fit for number in _DIALS if (fit := _fitted(attack, number, band, options))]
    if not found:
        weights = (options.quick, options.solid, options.heavy)
        presets = (
            replace(attack, modifier=0, damage=w.damage, bonus=w.bonus, speed=w.speed, rate=w.rate)
            for w in weights
        )
        found = [fit for preset in presets if (fit := _fitted(preset, "damage", band, options))]
    return [Fix(fit, changes(attack.numbers, fit.numbers), figure(fit, options)) for fit in found]


def _fitted(attack: Attack, number: str, band: Band, options: Options) -> Attack | None:
    def set_to(value: int) -> Attack:
        change: dict[str, Any] = {number: value}
        return replace(attack, **change)

    def worth(value: int) -> Decimal:
        return figure(set_to(value), options)

    dial = _DIALS[number]
    fitting = dial[
        bisect_left(dial, band.low, key=worth) : bisect_right(dial, band.high, key=worth)
    ]
    if not fitting:
        return None
    return set_to(min(fitting, key=lambda value: abs(value - getattr(attack, number))))


def left_out(move: Move) -> Iterator[str]:
    """What a move does that its figure does not count."""
    traits = move.attack.traits
    if Trait.UNBLOCKABLE in traits and Trait.HOMING in traits:
        yield "Unblockable and Homing together leave no good defense: it is far stronger than this."
    yield from (f"{trait.label}: {trait.explanation}" for trait in traits)
    if move.attack.delivery.aim is Aim.EVERYONE_ELSE:
        yield "It is for everyone else, and is measured against one foe."
    yield from (str(effect) for effect in move.effects if isinstance(effect.kind, AskTheGM))
    if move.attack.other:
        yield f"“{move.attack.other}”"
