"""The one dial to turn, for a move that does more than damage."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal

from . import limits
from .delivery import Method
from .effects import Figure
from .effects.instant import RollDie, StoreCharge
from .fairness import Band, move_figure
from .moves import Change, Move
from .options import Options
from .rating import changes_form
from .recipes import DAMAGE, REST, SPEED, Dial, amount_label

# An amount may grow to this many times itself, and no further: beyond that, it is another move.
MOST_GROWTH = 10
MOST_DICE, MOST_REST, SLOWEST = 3, 5, 10


@dataclass(frozen=True)
class Retuning:
    move: Move
    dial: Dial
    before: int
    after: int
    per_tick: Decimal

    @property
    def changes(self) -> list[Change]:
        return [Change(self.dial.label, str(self.before), str(self.after))]

    @property
    def size(self) -> float:
        return (max(self.before, self.after) + 1) / (min(self.before, self.after) + 1)


def retuning(move: Move, band: Band, options: Options) -> Retuning | None:
    """The least turn of an amount that brings a move into a band, or else of how it is used."""
    if move_figure(move, options) in band:
        return None
    for dials in (_amounts(move), _handling(move)):
        if found := [fit for dial in dials if (fit := _fitted(move, dial, band, options))]:
            return min(found, key=lambda fit: fit.size)
    return None


def _amounts(move: Move) -> Iterator[Dial]:
    """Only those that it has: a move that deals no damage is never given some."""

    def grown(label: str, path: str, now: int, most: int = limits.DAMAGE) -> Dial:
        return Dial(label, (path,), min(abs(now) * MOST_GROWTH, most))

    if move.attack.damage:
        yield grown(DAMAGE.label, "attack.damage", move.attack.damage)
    for place, effect in enumerate(move.effects):
        if effect.amount and not isinstance(effect.kind, RollDie | StoreCharge):
            most = limits.EXTRA_HITS if effect.figure is Figure.EXTRA_HITS else limits.DAMAGE
            yield grown(amount_label(effect), f"effects.{place}.amount", effect.amount, most)
        if (attack := effect.attack) and attack.damage:
            yield grown(f"Damage of {attack.name}", f"effects.{place}.attack.damage", attack.damage)


def _handling(move: Move) -> Iterator[Dial]:
    attack, delivery = move.attack, move.attack.delivery
    if changes_form(move):
        return
    if (delivery.answers or delivery.method is not Method.CERTAIN) and attack.modifier >= 0:
        yield Dial("Extra dice", ("attack.modifier",), MOST_DICE, least=0)
    yield replace(REST, most=MOST_REST)
    if not delivery.answers:
        yield replace(SPEED, least=3, most=SLOWEST)


def _fitted(move: Move, dial: Dial, band: Band, options: Options) -> Retuning | None:
    def worth(number: int) -> Decimal:
        return move_figure(dial.turned(move, number), options)

    now, numbers = dial.read(move) or 0, range(dial.least, dial.most + 1)
    if worth(numbers[0]) > worth(numbers[-1]):
        numbers = numbers[::-1]
    if worth(numbers[0]) > band.high or worth(numbers[-1]) < band.low:
        return None
    fitting = numbers[
        bisect_left(numbers, band.low, key=worth) : bisect_right(numbers, band.high, key=worth)
    ]
    best = min(fitting, key=lambda number: abs(number - now), default=None)
    # An odd mix of parts need not rise steadily with its dial.
    if best is None or worth(best) not in band:
        return None
    return Retuning(dial.turned(move, best), dial, now, best, worth(best))
