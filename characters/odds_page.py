"""What the odds page shows for one roll."""

from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import accumulate

from .charts import Column, ColumnChart
from .rules import limits
from .rules.dice import Target
from .rules.odds import (
    SUCCESSES_PER_DIE,
    hit_chance,
    margin_chances,
    success_chance,
    success_chances,
)

FAINT = Fraction(1, 500)  # less than this, at either end of a chart, is not drawn
NEARBY_POOLS = 9


@dataclass(frozen=True)
class Odds:
    dice: int
    against: int  # a target, or the size of the other pool
    is_opposed: bool
    needs_a_success: bool = False

    @property
    def chance(self) -> Fraction:
        if self.is_opposed:
            return hit_chance(self.dice, self.against, needs_a_success=self.needs_a_success)
        return success_chance(self.dice, self.against)

    @property
    def target_name(self) -> str:
        return Target(self.against).label if self.against in list(Target) else ""

    @property
    def average(self) -> Fraction:
        return self.dice * SUCCESSES_PER_DIE

    @property
    def charts(self) -> list[ColumnChart]:
        return [self._margins() if self.is_opposed else self._successes(), self._nearby()]

    def _successes(self) -> ColumnChart:
        columns = _spread(success_chances(self.dice), lit_from=self.against)
        return ColumnChart("How the roll falls", "Successes", "passes", columns)

    def _margins(self) -> ColumnChart:
        hits = margin_chances(self.dice, self.against, needs_a_success=self.needs_a_success)
        columns = [Column("Miss", 1 - self.chance, False), *_spread(list(hits), lit_from=0)]
        return ColumnChart("How the roll falls", "Margin", "hits", columns)

    def _nearby(self) -> ColumnChart:
        first = max(0, min(self.dice - NEARBY_POOLS // 2, limits.POOL + 1 - NEARBY_POOLS))
        columns = [
            Column(str(dice), replace(self, dice=dice).chance, dice == self.dice)
            for dice in range(first, first + NEARBY_POOLS)
        ]
        return ColumnChart("With more or fewer dice", "Dice", "is your pool", columns)


def _spread(chances: list[Fraction], *, lit_from: int) -> list[Column]:
    seen = [amount for amount, chance in enumerate(chances) if chance >= FAINT] or [0]
    at_least = list(accumulate(reversed(chances)))[::-1]
    return [
        Column(str(n), chances[n], n >= lit_from, at_least[n]) for n in range(seen[0], seen[-1] + 1)
    ]
