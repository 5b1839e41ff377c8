"""Lives, the Health % threshold, recovery and the Star Finish."""

from enum import StrEnum
from fractions import Fraction
from math import ceil

QUESTER_LIVES = 3
ENEMY_LIVES = 1
ENEMY_ATHLETICS = 2
THRESHOLD_PERCENT = 65
RECOVERY_STEP = 10
STAR_FINISH_FACTOR = Fraction(5, 4)


class Mode(StrEnum):
    """How a battle counts damage."""

    HP = "hp"
    PERCENT = "percent"

    @property
    def label(self) -> str:
        return "HP" if self is Mode.HP else "Health %"


def health_threshold(hp: int) -> int:
    """H%: 65% of maximum HP, rounded down."""
    return hp * THRESHOLD_PERCENT // 100


def recovery_target(damage: int, threshold: int) -> int | None:
    """The successes that a recovery roll needs, or None if no roll is needed."""
    if damage <= threshold:
        return None
    return 1 + (damage - threshold) // RECOVERY_STEP


def spare_dice(damage: int, threshold: int) -> int:
    """For a recovery roll that a launch forces under the threshold. A house rule."""
    return max(0, threshold - damage) // RECOVERY_STEP


def makes_any_hit_high_power(damage: int, threshold: int) -> bool:
    """A house rule, so that every battle can end."""
    return damage >= 2 * threshold


def star_finish_damage(threshold: int) -> int:
    return ceil(threshold * STAR_FINISH_FACTOR)


def is_star_finish(damage: int, threshold: int, dv: int, margin: int) -> bool:
    """Whether a damaging hit, which left the defender at `damage`, costs a life with no roll."""
    return damage >= star_finish_damage(threshold) and margin >= max(1, ceil(dv / 2))
