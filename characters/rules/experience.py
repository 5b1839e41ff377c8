"""What EXP buys."""

from collections.abc import Collection
from fractions import Fraction

from .abilities import FIRST_LEVEL, Ability

STAT_EXP = 2
LEVELS_PER_STEP = 3


def exp_cost(level: int, *, discounted: bool) -> int:
    """The EXP to reach `level` from the one below. Favored and combat abilities are discounted."""
    if level <= FIRST_LEVEL:
        raise ValueError(f"Level {level} cannot be bought: every ability starts at {FIRST_LEVEL}.")
    step = (level - FIRST_LEVEL - 1) // LEVELS_PER_STEP + 1
    return step if discounted else 2 * step


def is_discounted(ability: Ability, favored: Collection[Ability]) -> bool:
    return ability.is_combat or ability in favored


def specialty_cost(ability: Ability, favored: Collection[Ability]) -> Fraction:
    """In ability points or EXP. A combat specialty is never discounted."""
    return Fraction(1, 2) if ability in favored and not ability.is_combat else Fraction(1)


def favored_saving(level: int, levels_ahead: int) -> int:
    """The EXP that favoring an ability saves over its next few levels."""
    return sum(
        exp_cost(next_level, discounted=False) - exp_cost(next_level, discounted=True)
        for next_level in range(level + 1, level + levels_ahead + 1)
    )
