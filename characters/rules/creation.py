"""The choices that make a new Quester, and what they cost."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from fractions import Fraction
from math import floor

from .abilities import COMBAT, FIRST_LEVEL, Ability, Specialty
from .experience import exp_cost, specialty_cost
from .health import health_threshold

BASE_HP = 100
HP_PER_POINT = 5
BASE_TOKENS = 5
STARTING_COINS = 10
STARTING_MUSHROOMS = 3

STAT_POINTS = 25
ABILITY_POINTS = 50
COMBAT_MINIMUM = 10
HIGHEST_STARTING_LEVEL = 7
FAVORED_PICKS = 5


def starting_cost(level: int) -> int:
    """The total ability points that a level costs at creation."""
    if not FIRST_LEVEL <= level <= HIGHEST_STARTING_LEVEL:
        raise ValueError(f"No ability starts at level {level}.")
    return _points_for(level)


def _points_for(level: int) -> int:
    # Starting points follow the discounted EXP scale, which also prices an illegal level.
    return sum(exp_cost(step, discounted=True) for step in range(FIRST_LEVEL + 1, level + 1))


def next_level_cost(level: int) -> int | None:
    """The ability points for one more level, or None at the starting maximum."""
    if level >= HIGHEST_STARTING_LEVEL:
        return None
    return starting_cost(level + 1) - starting_cost(level)


@dataclass(frozen=True)
class Build:
    """A player's choices, legal or not: `review.problems` is the judge."""

    hp_points: int = 0
    bp_points: int = 0
    token_points: int = 0
    levels: dict[Ability, int] = field(default_factory=dict)
    favored: tuple[Ability, ...] = ()
    specialties: tuple[Specialty, ...] = ()

    def level(self, ability: Ability) -> int:
        return self.levels.get(ability, FIRST_LEVEL)

    @property
    def hp(self) -> int:
        return BASE_HP + HP_PER_POINT * self.hp_points

    @property
    def threshold(self) -> int:
        return health_threshold(self.hp)

    @property
    def tokens(self) -> int:
        return BASE_TOKENS + self.token_points

    @property
    def stat_points_left(self) -> int:
        return STAT_POINTS - self.hp_points - self.bp_points - self.token_points

    @property
    def ability_points_left(self) -> Fraction:
        return ABILITY_POINTS - self._spent_on(Ability)

    @property
    def points_for_levels(self) -> int:
        """What its specialties leave. No level costs half a point."""
        return floor(replace(self, levels={}).ability_points_left)

    @property
    def combat_points(self) -> Fraction:
        return self._spent_on(COMBAT)

    def _spent_on(self, abilities: Iterable[Ability]) -> Fraction:
        spent = Fraction()
        for ability in abilities:
            specialties = sum(specialty.ability is ability for specialty in self.specialties)
            spent += _points_for(self.level(ability))
            spent += specialties * specialty_cost(ability, self.favored)
        return spent
