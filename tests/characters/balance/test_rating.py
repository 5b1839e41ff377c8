"""The figure of a move that does more than damage, and its one fix."""

from dataclasses import replace
from random import Random

import pytest

from characters.rules.delivery import Delivery
from characters.rules.effects import Effect, When, Whom
from characters.rules.fairness import Band, figure, move_figure
from characters.rules.moves import Move
from characters.rules.options import HOUSE
from characters.rules.provisos import Proviso
from characters.rules.rating import rate
from characters.rules.recipe_book import BY_NAME, RECIPES
from characters.rules.retuning import retuning
from characters.rules.starters import STARTERS
from tests.battles.ticks.random_moves import random_move

FAIR = Band.fair(HOUSE)
SOLID = HOUSE.presets["solid_melee"]
HUGE = replace(SOLID, damage=30)
# Sleep and Freeze cost one turn whatever their dials say, and Speed-up is already at its least.
NEVER_STRONG, NEVER_WEAK = ("Sleep", "Freeze"), ("Sleep", "Freeze", "Speed-up", "Transform")


def worth(attack, *effects, **delivery):
    return rate(Move(replace(attack, delivery=Delivery(**delivery)), effects), HOUSE).total


def scaled(recipe, times):
    dial = recipe.dials[0]
    number = round(dial.read(recipe.move) * times)
    return dial.turned(recipe.move, max(dial.least, min(number, dial.most)))


@pytest.mark.parametrize("name", BY_NAME)
def test_a_recipe_is_fair_at_its_usual_numbers(name):
    assert move_figure(BY_NAME[name].move, HOUSE) in FAIR


@pytest.mark.parametrize("name", STARTERS)
def test_so_is_every_move_of_a_starting_build(name):
    for idea in STARTERS[name].moves:
        assert move_figure(idea.laid_over(None, HOUSE), HOUSE) in FAIR, idea.name


def test_a_move_that_rests_is_rated_beside_its_owners_others():
    heavy = HOUSE.presets["heavy_melee"]
    assert worth(heavy, rest=1) == pytest.approx(worth(heavy))
    assert (
        worth(heavy) < worth(replace(heavy, damage=20), rest=1) < worth(replace(heavy, damage=20))
    )
    resting = Move(replace(heavy, delivery=Delivery(rest=1)))
    assert rate(resting, HOUSE).turn == ("Heavy Melee", "another move as good")


def test_a_summon_is_worth_more_for_a_better_attack():
    feeble, fierce = (BY_NAME["Summon"].made("Pal", {"Its damage": n}) for n in (4, 40))
    assert move_figure(feeble, HOUSE) < FAIR.high < move_figure(fierce, HOUSE)


@pytest.mark.parametrize("name", [name for name in BY_NAME if name not in NEVER_STRONG])
def test_three_times_its_main_number_is_too_much(name):
    assert move_figure(scaled(BY_NAME[name], 3), HOUSE) > FAIR.high


@pytest.mark.parametrize("name", [name for name in BY_NAME if name not in NEVER_WEAK])
def test_a_fifth_of_its_main_number_is_too_little(name):
    assert move_figure(scaled(BY_NAME[name], 1 / 5), HOUSE) < FAIR.low


def test_a_form_is_weak_only_when_all_its_attacks_are():
    numbers = {dial.label: 2 for dial in BY_NAME["Transform"].dials[:2]}
    assert move_figure(BY_NAME["Transform"].made("Shift", numbers), HOUSE) < FAIR.low


def test_a_name_counts_for_nothing():
    for recipe in RECIPES:
        nameless = replace(recipe.made("Normal Attack"), recipe="")
        assert move_figure(nameless, HOUSE) == move_figure(recipe.move, HOUSE)


def test_an_idle_effect_leaves_a_presets_figure_as_it_was():
    idle = Effect("end_condition", when=When.ON_HIT, text="Asleep")
    for preset in HOUSE.presets.values():
        assert move_figure(Move(preset, (idle,)), HOUSE) == figure(preset, HOUSE)


def test_an_effect_counts_for_or_against_by_whom_it_hurts_and_how_often():
    own = Effect("self_damage", 3, When.ON_HIT)
    theirs = replace(own, whom=Whom.TARGET)
    rare = replace(theirs, only=Proviso(margin=2))
    assert worth(SOLID, own) < worth(SOLID) < worth(SOLID, rare) < worth(SOLID, theirs)
    assert worth(SOLID, theirs) == pytest.approx(worth(replace(SOLID, damage=12)))


def test_an_extra_hit_doubles_the_damage():
    again = Effect("hit_again", 1, When.WITH_ATTACK)
    assert worth(SOLID, again) == pytest.approx(2 * worth(SOLID))


@pytest.mark.parametrize(
    "limit", [{"rest": 2}, {"uses": 1}, {"wind_up": 3}, {"only": Proviso(has="Asleep")}]
)
def test_a_limit_excuses_a_strong_move_and_mends_no_weak_one(limit):
    assert worth(HUGE, **limit) < worth(HUGE)
    feeble = replace(SOLID, damage=1)
    assert worth(feeble, **limit) <= worth(feeble)


def test_a_long_combo_pays_for_its_dv():
    assert rate(BY_NAME["Speed-up"].move, HOUSE).dv < 0 < rate(BY_NAME["Sleep"].move, HOUSE).dv


@pytest.mark.parametrize("times", [1 / 5, 3])
@pytest.mark.parametrize("name", BY_NAME)
def test_an_unfair_recipe_has_a_fix_that_adds_nothing_new(name, times):
    move = scaled(BY_NAME[name], times)
    fix = retuning(move, FAIR, HOUSE)
    assert bool(fix) == (move_figure(move, HOUSE) not in FAIR)
    if fix:
        assert fix.per_tick == move_figure(fix.move, HOUSE)
        assert fix.per_tick in FAIR
        assert bool(fix.move.attack.damage) == bool(move.attack.damage)


def test_there_is_no_fix_where_no_dial_would_do():
    heal = BY_NAME["Heal"].move
    wish = replace(heal, effects=(Effect("ruling", when=When.ON_USE, text="A wish"),))
    assert move_figure(wish, HOUSE) < FAIR.low
    assert retuning(wish, FAIR, HOUSE) is None


@pytest.mark.parametrize("seed", range(5))
def test_any_mix_of_parts_has_a_figure_and_any_fix_is_fair(seed):
    random = Random(seed)
    for _ in range(30):
        move = random_move(random, "Odd")
        assert move_figure(move, HOUSE) >= 0
        if fix := retuning(move, FAIR, HOUSE):
            assert move_figure(fix.move, HOUSE) in FAIR
