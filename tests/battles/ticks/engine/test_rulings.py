"""The finer cases of docs/rulings.md."""

import dataclasses

import pytest

from battles.ticks.engine import commands, pools
from battles.ticks.engine.fighters import Way
from characters.rules.abilities import Ability, Specialty
from characters.rules.effects import Effect
from characters.rules.health import Mode
from characters.rules.refusal import Refusal
from tests.battles.ticks.fights import GEAR, Fight, fighter, move


def test_style_reaches_an_attack_that_still_waits_for_its_defender():
    fight = Fight().asks("Bowser").act()
    fight.on("Mario", commands.GiveStyle, 2)
    fight.answer(commands.Defend, Way.BLOCK, rolls=[(7, 0), (5, 1)])
    assert "Melee attack 5, +2 Style" in fight.log()


def test_a_second_gift_of_style_replaces_the_first():
    fight = Fight().asks("Bowser").on("Mario", commands.GiveStyle, 3).act()
    fight.on("Mario", commands.GiveStyle, 1)
    fight.answer(commands.Defend, Way.BLOCK, rolls=[(6, 0), (5, 1)])


def test_given_dice_reach_a_waiting_attack_and_not_the_one_after():
    fight = Fight().asks("Bowser").act()
    fight.on("Mario", commands.GiveDice, 3).on("Bowser", commands.GiveDice, -1)
    fight.answer(commands.Defend, Way.BLOCK, whole_combo=True, rolls=[(8, 0), (4, 1)])
    fight.act("normal", (4, 0), (5, 1))


def test_style_for_the_defenders_turn_does_nothing_for_the_attacker():
    fight = Fight().asks("Bowser").act()
    fight.on("Bowser", commands.GiveStyle, 2)
    fight.answer(commands.Defend, Way.BLOCK, rolls=[(5, 0), (5, 1)])


@pytest.mark.parametrize(("name", "dice"), [("Fan", 8), ("Fan++", 8), ("War Fan", 6)])
def test_a_weapons_specialty_follows_it_through_upgrades_that_keep_its_name(name, dice):
    fan = GEAR["Fan"]
    fan = dataclasses.replace(fan, name=name, attack=dataclasses.replace(fan.attack, name=name))
    trained = (Specialty(Ability.MELEE, "Fan"),)
    fight = Fight(
        fighter("Peach", weapons=[fan], weapon=name, specialties=trained), fighter("Bowser")
    )
    fight.act("weapon", (dice, 0), (5, 1))


def test_carried_damage_leaves_1_hp_even_if_the_mode_is_changed_afterwards():
    fight = Fight(fighter("Mario", damage=140), fighter("Bowser"), start=False, mode=Mode.PERCENT)
    assert fight["Mario"].damage == 140
    fight.do(commands.Configure(Mode.HP, fight.state.shock))
    assert (fight["Mario"].hp, fight["Bowser"].hp) == (1, 100)


def test_modifiers_are_added_up_before_a_pool_stops_at_no_dice():
    fight = Fight(fighter("Mario", defense=1), fighter("Bowser"))
    for dice in (5, 4, 3):
        fight.act("normal", (dice, 0), (5, 1))
    fight.end().on("Mario", commands.GiveStyle, 3, on_defence=True)
    fight.act("normal", (5, 0), (1, 1))


def test_a_throw_cannot_oppose():
    fight = Fight().asks("Bowser").act()
    with pytest.raises(Refusal, match="or a Throw"):
        fight.answer(commands.Defend, Way.OPPOSE, "throw")


def test_the_held_defend_as_usual_against_a_throw_from_anyone_but_their_holder():
    fight = Fight(fighter("Mario"), fighter("Luigi"), fighter("Bowser"))
    fight.act("grab", (5, 1), (5, 0), on="Bowser").end()
    fight.act("throw", (3, 0), (5, 0), on="Bowser")
    assert (fight["Bowser"].damage, fight["Mario"].holding) == (8, fight["Bowser"].id)


def test_an_answer_for_a_whole_combo_does_not_repeat_a_picked_specialty():
    parry = (Specialty(Ability.DEFENSE, "Parry"),)
    fight = Fight(fighter("Mario"), fighter("Marth", specialties=parry)).asks("Marth").act()
    rolls = [(5, 0), (7, 1)]
    fight.answer(commands.Defend, Way.BLOCK, specialty="Parry", whole_combo=True, rolls=rolls)
    fight.act("normal", (4, 0), (5, 1))


def test_a_skill_that_survives_a_countering_ability_still_makes_its_own_roll():
    fight = Fight(fighter("Mario", hide=4), fighter("Bowser", search=2))
    fight.on("Bowser", commands.GrantCounter).turn(commands.UseSkill, Ability.HIDE, needs=2)
    fight.answer(commands.Counter, ability=Ability.SEARCH, rolls=[(4, 1), (2, 1), (4, 2)])
    assert "Mario’s Hide test, target 2: Passed." in fight.log()


def test_what_a_brawl_move_always_does_holds_for_the_whole_battle():
    stance = move("Stance", effects=(Effect("dice", 1, rolls=("will",)),))
    fight = Fight(fighter("Mario", moves=(stance,)), fighter("Bowser"))
    assert pools.skill(fight.state, fight["Mario"], Ability.WILL).why == "Will 1, +1 Stance"


def test_the_turn_that_wins_a_battle_costs_no_ticks_if_a_second_wave_comes():
    fight = Fight(fighter("Mario"), fighter("Goomba", hp=5, lives=1))
    fight.act("normal", (5, 0), (5, 0))
    fight.do(commands.Join((fighter("Koopa", enemy=True),)), (1, 0))
    assert fight.order == [("Mario", 0), ("Koopa", 0)]
    fight.act("normal", (5, 0), (5, 1), on="Koopa")
