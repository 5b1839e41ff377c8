"""What a ledger adds up to. The database does the adding, so that a long one costs little."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property, lru_cache
from json import loads

from django.db.models import Min, Sum, TextField
from django.db.models.functions import Cast

from characters import formats
from characters.rules.gear import Design, Kind
from characters.rules.sheet import Growth

from .gear import Gear
from .ledger import LedgerQuerySet, LedgerRow


@dataclass(frozen=True)
class Holding:
    gear: Gear
    uses: int

    @cached_property
    def design(self) -> Design:
        return self.gear.design

    @property
    def pieces(self) -> int:
        return self.design.pieces(self.uses)

    @property
    def as_owned(self) -> Design:
        return self.design.of_lineage(self.gear.lineage)


@dataclass(frozen=True)
class Holdings:
    coins: int = 0
    exp: Fraction = Fraction(0)
    tokens: int = 0
    growth: Growth = field(default_factory=Growth)
    gear: dict[int, Holding] = field(default_factory=dict)  # by the gear's id, oldest first

    def uses(self, gear: Gear) -> int:
        return self.gear[gear.pk].uses if gear.pk in self.gear else 0

    def of_kind(self, kind: Kind) -> list[Holding]:
        return [holding for holding in self.gear.values() if holding.gear.kind == kind]

    @property
    def badges(self) -> list[Holding]:
        return self.of_kind(Kind.BADGE)

    @property
    def items(self) -> list[Holding]:
        return self.of_kind(Kind.ITEM)

    @property
    def weapons(self) -> list[Holding]:
        return self.of_kind(Kind.WEAPON)


def holdings_of(quester_ids: Collection[int]) -> dict[int, Holdings]:
    return added_up(LedgerRow.objects.filter(quester__in=quester_ids))


def added_up(rows: LedgerQuerySet) -> dict[int, Holdings]:
    """By the Quester's id."""
    purses = rows.values_list("quester").annotate(Sum("coins"), Sum("exp_halves"), Sum("tokens"))
    growth, gear = _growth(rows), _gear(rows)
    found = {
        pk: Holdings(coins, Fraction(exp_halves, 2), tokens, _grown(*growth[pk]), gear[pk])
        for pk, coins, exp_halves, tokens in purses
    }
    return defaultdict(Holdings, found)


def _gear(rows: LedgerQuerySet) -> dict[int, dict[int, Holding]]:
    sums = rows.values_list("quester", "gear").annotate(left=Sum("uses"), first=Min("id"))
    held = list(sums.exclude(left=0).order_by("first"))
    pieces = Gear.objects.in_bulk({gear_id for _, gear_id, _, _ in held})
    found: dict[int, dict[int, Holding]] = defaultdict(dict)
    for pk, gear_id, uses, _ in held:
        found[pk][gear_id] = Holding(pieces[gear_id], uses)
    return found


def _growth(rows: LedgerQuerySet) -> dict[int, list[str]]:
    """SQL cannot add these, so they come unparsed, for `_grown` to recognise."""
    found = defaultdict(list)
    for pk, text in rows.of_growth().values_list("quester", Cast("growth_data", TextField())):
        found[pk].append(text)
    return found


@lru_cache(maxsize=128)
def _grown(*stored: str) -> Growth:
    return sum((formats.GROWTH.unpack(loads(text)) for text in stored), Growth())
