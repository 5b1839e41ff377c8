"""What the builder and the sheet show beside each ability and move."""

from dataclasses import dataclass
from fractions import Fraction

from .rules.abilities import Ability, Specialty
from .rules.creation import Build, next_level_cost
from .rules.dice import Pool, Target
from .rules.experience import favored_saving
from .rules.gear import Design
from .rules.moves import Slot
from .rules.odds import success_chance
from .rules.sheet import Sheet
from .rules.words import counted

LEVELS_AHEAD = 3


@dataclass(frozen=True)
class AbilityLine:
    sheet: Sheet
    ability: Ability

    @property
    def level(self) -> int:
        return self.sheet.level(self.ability)

    @property
    def pool(self) -> Pool:
        return self.sheet.pool(self.ability)

    @property
    def is_favored(self) -> bool:
        return self.ability in self.sheet.build.favored

    @property
    def specialties(self) -> list[Specialty]:
        return [s for s in self.sheet.specialties if s.ability is self.ability]

    @property
    def standard(self) -> Fraction:
        return success_chance(self.pool.size, Target.STANDARD)

    @property
    def challenging(self) -> Fraction:
        return success_chance(self.pool.size, Target.CHALLENGING)

    @property
    def next_cost(self) -> int | None:
        return next_level_cost(self.level)

    @property
    def saving(self) -> str:
        return f"{favored_saving(self.level, LEVELS_AHEAD)} EXP over its next {LEVELS_AHEAD} levels"


def ability_lines(sheet: Sheet) -> list[AbilityLine]:
    return [AbilityLine(sheet, ability) for ability in Ability]


@dataclass(frozen=True)
class MoveLine:
    sheet: Sheet
    number: int
    slot: Slot

    @property
    def pool(self) -> Pool | None:
        numbers = self.slot.numbers
        if not (numbers and numbers.attack.rolls_its_ability):
            return None
        return self.sheet.attack_pool(numbers.in_slot(self.number).attack)


def move_lines(sheet: Sheet) -> list[MoveLine]:
    return [MoveLine(sheet, number, slot) for number, slot in enumerate(sheet.slots, start=1)]


def badges_in_reach(build: Build, badges: list[Design]) -> list[tuple[Design, str]]:
    """Each badge, with what stands in the way of buying and wearing it, if anything."""
    lines = []
    for badge in badges:
        tokens, bp = badge.tokens - build.tokens, badge.bp - build.bp_points
        needs = [(tokens, counted(tokens, "more token")), (bp, f"{bp} more BP")]
        lines.append((badge, " and ".join(text for short, text in needs if short > 0)))
    return lines
