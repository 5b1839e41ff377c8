from dataclasses import replace
from fractions import Fraction
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from characters.rules import exp_cost, health_threshold, starting_cost
from characters.rules.abilities import COMBAT, OTHERS, Ability, Specialty
from characters.rules.creation import Build
from characters.rules.moves import MoveIdea
from characters.rules.review import advice, problems
from characters.rules.sheet import Sheet
from characters.rules.starters import STARTERS, surprise

BRAWLER = STARTERS["brawler"].build
TOTALS = {1: 0, 2: 1, 3: 2, 4: 3, 5: 5, 6: 7, 7: 9}


def abouts(notes):
    return [note.about for note in notes]


def test_the_defaults():
    build = Build()
    assert (build.hp, build.threshold, build.bp_points, build.tokens) == (100, 65, 0, 5)
    assert (len(COMBAT), len(OTHERS), {build.level(a) for a in Ability}) == (3, 16, {1})


def test_a_stat_point_buys_5_hp_or_1_bp_or_1_token():
    build = Build(hp_points=15, bp_points=7, token_points=3)
    assert (build.hp, Sheet(build).bp.total, build.tokens, build.stat_points_left) == (175, 7, 8, 0)


@pytest.mark.parametrize(("hp", "threshold"), [(100, 65), (105, 68), (225, 146)])
def test_the_threshold_is_65_percent_rounded_down(hp, threshold):
    assert health_threshold(hp) == threshold


def test_what_each_starting_level_costs():
    assert {level: starting_cost(level) for level in range(1, 8)} == TOTALS
    with pytest.raises(ValueError, match="level 8"):
        starting_cost(8)


@pytest.mark.parametrize(
    ("levels", "cost"),
    [((2, 3, 4), 1), ((5, 6, 7), 2), ((8, 9, 10), 3), ((11, 12, 13), 4), ((14, 16), 5)],
)
def test_what_each_level_costs_in_exp(levels, cost):
    assert {(exp_cost(n, discounted=True), exp_cost(n, discounted=False)) for n in levels} == {
        (cost, 2 * cost)
    }


@pytest.mark.parametrize(
    ("ability", "cost"), [(Ability.WILL, Fraction(1, 2)), (Ability.HIDE, 1), (Ability.MELEE, 1)]
)
def test_a_specialty_is_half_a_point_only_in_a_favored_ability(ability, cost):
    build = Build(favored=(Ability.WILL,), specialties=(Specialty(ability, "Something"),))
    assert build.ability_points_left == 50 - cost


def test_a_specialty_gives_two_dice():
    assert Sheet(BRAWLER).pool(Ability.ATHLETICS, "double jump").size == 8


def test_combat_specialties_count_toward_the_ten():
    nine = replace(BRAWLER, levels={Ability.MELEE: 7}, specialties=())
    assert abouts(problems("A", nine)) == ["combat"]
    assert not problems("A", replace(nine, specialties=(Specialty(Ability.MELEE, "Jab"),)))


def test_every_problem_is_reported_at_once():
    twice = (Specialty(Ability.HIDE, "Boxes"), Specialty(Ability.HIDE, " BOXES"))
    build = Build(26, levels=dict.fromkeys(OTHERS, 8), favored=(Ability.MELEE,), specialties=twice)
    found = abouts(problems("", build, [MoveIdea("", "Words"), MoveIdea("smash attack")]))
    assert {
        "name",
        "stats",
        "abilities",
        "combat",
        "favored",
        "level_will",
        "specialty_1",
        "move_0",
        "move_1",
    } <= set(found)


def test_points_left_over_and_moves_that_miss_the_best_ability_are_only_advice():
    build, moves = (
        replace(BRAWLER, hp_points=0, specialties=()),
        [MoveIdea("Zap", preset="quick_ranged")],
    )
    assert not problems("A", build, moves)
    assert abouts(advice(build, moves)) == ["stats", "abilities", "moves", "moves"]


@pytest.mark.parametrize("starter", [*STARTERS.values(), *(surprise(Random(n)) for n in range(30))])
def test_starting_builds_and_surprises_are_legal_and_spend_everything(starter):
    assert not problems("A", starter.build, starter.moves)
    assert not advice(starter.build, starter.moves)


@given(
    stats=st.tuples(*[st.integers(0, 14)] * 3),
    levels=st.dictionaries(st.sampled_from(Ability), st.integers(1, 7)),
    favored=st.lists(st.sampled_from(OTHERS), unique=True, min_size=4, max_size=6),
    specialties=st.lists(st.sampled_from(Ability), unique=True, max_size=5),
)
def test_the_budgets_agree_with_adding_up_by_hand(stats, levels, favored, specialties):
    build = Build(*stats, levels, tuple(favored), tuple(Specialty(a, "X") for a in specialties))
    spent = {
        a: TOTALS[levels.get(a, 1)] + (a in specialties) * (0.5 if a in favored else 1)
        for a in Ability
    }
    broken = {
        "stats": sum(stats) > 25,
        "abilities": sum(spent.values()) > 50,
        "combat": sum(spent[ability] for ability in COMBAT) < 10,
        "favored": len(favored) != 5,
    }
    assert build.ability_points_left == 50 - sum(spent.values())
    assert set(abouts(problems("A", build))) == {about for about, is_so in broken.items() if is_so}
