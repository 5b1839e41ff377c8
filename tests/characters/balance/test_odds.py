from fractions import Fraction
from itertools import product

import pytest

from characters.rules import odds
from tests.characters.balance.second_opinions import by_icepool, every_roll, margins

POOLS = [*product([every_roll], range(6)), *product([by_icepool], (6, 13, 40, 100))]
CONTESTS = [
    *product([every_roll], range(5), range(5)),
    *((by_icepool, *pair) for pair in [(7, 5), (13, 20), (0, 30), (60, 1), (100, 100)]),
]


@pytest.mark.parametrize(("opinion", "dice"), POOLS)
def test_a_pool_against_every_target(opinion, dice):
    expected = opinion(dice)
    assert dict(enumerate(odds.success_chances(dice))) == expected
    for target in range(-1, 2 * dice + 3):
        enough = sum(chance for successes, chance in expected.items() if successes >= target)
        assert odds.success_chance(dice, target) == enough
    assert dice * odds.SUCCESSES_PER_DIE == sum(n * chance for n, chance in expected.items())


@pytest.mark.parametrize("needs", [False, True])
@pytest.mark.parametrize(("opinion", "attack", "defence"), CONTESTS)
def test_a_pool_against_a_pool(opinion, attack, defence, needs):
    expected = margins(opinion, attack, defence, needs)
    found = odds.margin_chances(attack, defence, needs_a_success=needs)
    assert {margin: chance for margin, chance in enumerate(found) if chance} == dict(expected)
    assert odds.hit_chance(attack, defence, needs_a_success=needs) == sum(expected.values())


def test_a_tie_hits_unless_a_hit_needs_a_success():
    assert odds.hit_chance(0, 0) == 1
    assert odds.hit_chance(0, 0, needs_a_success=True) == 0
    assert odds.hit_chance(1, 1) == Fraction(73, 100)
