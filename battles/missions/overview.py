"""A party's abilities, side by side."""

from collections.abc import Sequence
from dataclasses import dataclass

from characters.models import Quester
from characters.readouts import AbilityLine
from characters.rules.abilities import Ability


@dataclass(frozen=True)
class Comparison:
    ability: Ability
    lines: list[AbilityLine]

    @property
    def best(self) -> int | None:
        """The largest pool, unless all are alike."""
        sizes = {line.pool.size for line in self.lines}
        return max(sizes) if len(sizes) > 1 else None


def compare(party: Sequence[Quester]) -> list[Comparison]:
    return [
        Comparison(ability, [AbilityLine(quester.sheet, ability) for quester in party])
        for ability in Ability
    ]
