import pytest

from battles.ticks.engine import commands
from battles.ticks.engine.fighters import Way
from characters.rules import Refusal
from characters.rules.attacks import Trait
from tests.battles.ticks.fights import Fight, fighter, move


def with_moves(*moves):
    return Fight(fighter("Mario", moves=moves), fighter("Bowser"), fighter("Peach"))


def test_each_attack_rolls_a_die_fewer_and_a_full_combo_ends_the_turn():
    fight = Fight()
    for dice in (5, 4, 3, 2):
        assert fight.active == "Mario"
        fight.act("normal", (dice, 0), (5, 1))
    assert (fight.active, fight["Mario"].tick) == ("Bowser", 4)
    assert "Melee attack 5, −3 fourth attack" in fight.log()


def test_the_lowest_rate_counts_the_new_action_too():
    fight = with_moves(move("Heavy", rate=1)).act().act()
    with pytest.raises(Refusal, match="Heavy has Rate 1: a turn with it holds at most 2 actions"):
        fight.act("move:Heavy")
    assert with_moves(move("Heavy", rate=1)).act().act("move:Heavy").active == "Bowser"


def test_a_turn_takes_its_highest_speed():
    assert Fight().act().act("smash").end()["Mario"].tick == 6


def test_a_smash_is_a_die_short_and_comes_once_a_turn():
    fight = Fight().act("smash", (4, 3), (5, 1))
    assert fight["Bowser"].damage == 12
    with pytest.raises(Refusal, match="Only one Smash Attack"):
        fight.act("smash")


def test_other_actions_use_up_rate_but_cost_no_dice():
    fight = Fight()
    fight.turn(commands.Scan, fight["Bowser"].id).act("normal", (5, 0), (5, 1))
    assert fight.act("normal", (4, 0), (5, 1)).active == "Bowser"


def test_grabs_and_attacking_items_are_attacks():
    fight = Fight()
    shell = fight.carrying("Mario", "Green Shell")
    fight.act("grab", (5, 0), (5, 1)).act(shell, (4, 0), (5, 1)).act("normal", (3, 0), (5, 1))
    assert fight.active == "Bowser"


def test_several_targets_face_one_roll_in_tick_order():
    fight = with_moves(move("Spin", Trait.SEVERAL_TARGETS)).on("Bowser", commands.Override, tick=3)
    fight.act("move:Spin", (5, 2), (5, 3), (5, 1), on=["Bowser", "Peach"])
    assert (fight["Peach"].damage, fight["Bowser"].damage) == (0, 11)


def test_an_attack_on_several_cannot_be_opposed():
    fight = with_moves(move("Spin", Trait.SEVERAL_TARGETS)).asks("Bowser")
    fight.act("move:Spin", on=["Bowser", "Peach"])
    with pytest.raises(Refusal, match="cannot be opposed"):
        fight.answer(commands.Defend, Way.OPPOSE, "normal")


def test_any_other_attack_takes_one_target_who_is_not_the_attacker():
    for targets, why in [
        (["Bowser", "Peach"], "one target"),
        ([], "Pick a target"),
        (["Mario"], "cannot be targeted"),
    ]:
        with pytest.raises(Refusal, match=why):
            with_moves().act(on=targets)


def test_an_empty_turn_cannot_simply_end():
    with pytest.raises(Refusal, match="Take an action first"):
        Fight().end()


def test_one_command_repeats_the_last_combo_and_ends_the_turn():
    fight = Fight().act().act("smash").end().end(30)
    fight.turn(commands.RepeatCombo, (fight["Bowser"].id,), rolls=[(5, 0), (4, 1), (3, 0), (4, 1)])
    assert fight["Mario"].tick == 12


def test_a_repeat_pauses_for_the_defender_and_stops_if_the_target_falls():
    fight = (
        Fight().act().act().end().end(30).asks("Bowser").on("Bowser", commands.Override, health=1)
    )
    fight.turn(commands.RepeatCombo, (fight["Bowser"].id,)).answer(commands.Defend, Way.DODGE)
    assert (fight["Bowser"].lives, fight.active, len(fight.state.turn.combo.actions)) == (
        2,
        "Mario",
        1,
    )
