"""The chance of each number of successes, worked out twice without the site's rules."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product

import icepool

FACES = (0, 0, 0, 0, 0, 0, 1, 1, 1, 2)  # what 1 to 10 are worth


@cache
def every_roll(dice):
    rolls = Counter(map(sum, product(FACES, repeat=dice)))
    return {successes: Fraction(count, 10**dice) for successes, count in rolls.items()}


@cache
def by_icepool(dice):
    pool = dice @ icepool.Die(FACES)
    return {successes: pool.probability(successes) for successes in pool.outcomes()}


def margins(opinion, attack, defence, needs_a_success=False):
    found = Counter()
    for (scored, p), (resisted, q) in product(opinion(attack).items(), opinion(defence).items()):
        if scored >= resisted and (scored or not needs_a_success):
            found[scored - resisted] += p * q
    return found
