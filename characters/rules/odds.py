"""Exact chances, as fractions."""

from collections import Counter
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate

from .defence import hits
from .dice import SIDES, face_successes

_ONE_DIE = Counter(face_successes(face) for face in range(1, SIDES + 1))
SUCCESSES_PER_DIE = Fraction(sum(_ONE_DIE.elements()), SIDES)


@lru_cache(maxsize=256)
def _ways(dice: int) -> tuple[int, ...]:
    """In how many of a pool's 10**dice outcomes it gives 0, 1, 2... successes."""
    ways = [1]
    for _ in range(dice):
        grown = [0] * (len(ways) + max(_ONE_DIE))
        for so_far, count in enumerate(ways):
            for successes, faces in _ONE_DIE.items():
                grown[so_far + successes] += count * faces
        ways = grown
    return tuple(ways)


def success_chance(dice: int, target: int) -> Fraction:
    """The chance that a pool meets a target."""
    ways = _ways(dice)
    return Fraction(sum(ways[max(target, 0) :]), sum(ways))


def success_chances(dice: int) -> list[Fraction]:
    """The chance of exactly 0, 1, 2... successes."""
    return [Fraction(ways, SIDES**dice) for ways in _ways(dice)]


@lru_cache(maxsize=1024)
def margin_chances(
    attack_dice: int, defense_dice: int, *, needs_a_success: bool = False
) -> tuple[Fraction, ...]:
    """The chance of a hit with a margin of exactly 0, 1, 2... What is left over misses."""
    ways = count_margins(attack_dice, defense_dice, needs_a_success=needs_a_success)
    return tuple(Fraction(count, SIDES ** (attack_dice + defense_dice)) for count in ways)


def count_margins(attack_dice: int, defense_dice: int, *, needs_a_success: bool) -> tuple[int, ...]:
    """Return how many outcomes of both pools are a hit with a margin of exactly 0, 1, 2..."""
    ties, *wins = _count_differences(attack_dice, defense_dice)
    if not hits(0, 0, needs_a_success=needs_a_success):
        ties -= _ONE_DIE[0] ** (attack_dice + defense_dice)
    return ties, *wins


@lru_cache(maxsize=512)
def _count_differences(attack_dice: int, defense_dice: int) -> tuple[int, ...]:
    """Return how many outcomes put the attack 0, 1, 2... successes ahead of the defense."""
    if defense_dice <= 0:
        return _ways(attack_dice)
    before = _count_differences(attack_dice, defense_dice - 1)
    ways = [0] * len(before)
    for successes, faces in _ONE_DIE.items():
        for difference, count in enumerate(before[successes:]):
            ways[difference] += count * faces
    return tuple(ways)


@lru_cache(maxsize=1024)
def hit_chance(attack_dice: int, defense_dice: int, *, needs_a_success: bool = False) -> Fraction:
    """The chance that an attack matches or beats a defense."""
    attack, defence = _ways(attack_dice), _ways(defense_dice)
    at_most = list(accumulate(defence))
    ways = sum(
        attack_ways * at_most[min(scored, len(at_most) - 1)]
        for scored, attack_ways in enumerate(attack)
        if hits(scored, 0, needs_a_success=needs_a_success)
    )
    return Fraction(ways, SIDES ** (attack_dice + defense_dice))
