import pytest

from battles.ticks.engine import commands
from battles.ticks.engine.state import Phase
from characters.rules import Refusal
from characters.rules.abilities import Ability, Specialty
from characters.rules.attacks import Trait
from characters.rules.health import Mode
from tests.battles.ticks.fights import Fight, fighter, move

HP_FOR_100 = 154  # a threshold of 100


def percent(damage, **bowser):
    entrants = (
        fighter("Mario"),
        fighter("Bowser", hp=HP_FOR_100, damage=damage, **{"athletics": 4} | bowser),
    )
    return Fight(*entrants, mode=Mode.PERCENT)


def sent_flying(**bowser):
    """At 110%, so two successes are needed."""
    return percent(100, **bowser).act("smash", (4, 0), (5, 0))


def test_at_0_hp_a_life_is_lost_and_the_fighter_returns_unhurt_on_its_tick():
    fight = Fight(fighter("Mario"), fighter("Bowser", damage=95)).act()
    assert (fight["Bowser"].lives, fight["Bowser"].is_away) == (2, True)
    with pytest.raises(Refusal, match="cannot be targeted"):
        fight.act()
    bowser = fight.end()["Bowser"]
    assert (fight.active, bowser.hp, bowser.is_away) == ("Bowser", 100, False)


def test_losing_a_life_ends_ones_own_turn_at_the_speed_so_far():
    fight = Fight(fighter("Mario", damage=99, badges=["Self Hurter"]), fighter("Bowser")).act(
        "smash"
    )
    assert (fight["Mario"].lives, fight["Mario"].tick, fight.active) == (2, 6, "Bowser")


def test_losing_a_life_clears_holds_charges_and_timed_effects():
    fight = (
        Fight()
        .act("grab")
        .end()
        .rest()
        .turn(commands.Charge, 5)
        .on("Mario", commands.AddCondition, "Burning")
    )
    mario = fight.on("Mario", commands.Hurt, 100)["Mario"]
    assert (mario.holding, mario.charge, mario.timed) == (None, 0, ())


def test_with_nobody_to_target_a_fighter_may_wait_at_no_cost_in_dv():
    fight = Fight().on("Bowser", commands.Override, tick=9)
    with pytest.raises(Refusal, match="only when"):
        fight.turn(commands.Wait)
    fight.on("Bowser", commands.Hurt, 100).turn(commands.Wait)
    assert (fight.order, fight["Mario"].dv.size) == ([("Bowser", 9), ("Mario", 9)], 5)


def test_the_last_side_with_lives_wins():
    fight = Fight(
        fighter("Mario", "Red"), fighter("Bowser", lives=1, damage=99), fighter("Luigi", "Red")
    ).act()
    assert (fight.state.phase, fight.state.result) == (Phase.OVER, "Victory to Red!")


def test_if_no_side_has_lives_it_is_a_draw():
    fight = Fight(
        fighter("Mario", lives=1, damage=99, badges=["Self Hurter"]),
        fighter("Bowser", lives=1, damage=99),
    )
    assert fight.act().state.result == "It is a draw."


def test_a_second_wave_starts_a_finished_battle_again():
    fight = Fight().on("Bowser", commands.Remove).do(commands.Join((fighter("Ganon"),)))
    assert (fight.state.phase, fight.state.result, fight.active) == (Phase.RUNNING, "", "Mario")


def test_health_percent_counts_up_past_hp():
    assert percent(190).act("normal", (5, 0), (5, 0))["Bowser"].damage == 195


@pytest.mark.parametrize(
    ("before", "margin", "is_finished"), [(119, 3, True), (118, 3, False), (150, 2, False)]
)
def test_a_star_finish_needs_a_quarter_over_and_a_margin_of_half_the_dv(
    before, margin, is_finished
):
    fight = percent(before, defense=6).act("normal", (5, margin), (6, 0))
    assert ("Star Finish" in fight.log(), fight["Bowser"].lives) == (is_finished, 3 - is_finished)


def test_a_star_finish_counts_dv_before_style_and_comes_before_recovery():
    fight = percent(150, defense=2).on("Bowser", commands.GiveStyle, 3, on_defence=True)
    fight.act("smash", (4, 1), (5, 0))
    assert (fight["Bowser"].lives, fight.state.prompts) == (2, ())


def test_a_hit_that_deals_nothing_is_no_star_finish():
    fight = percent(300)
    assert fight.act(fight.carrying("Mario", "Banana Peel"), (5, 5), (5, 0))["Bowser"].lives == 3
    assert not fight.state.prompts


@pytest.mark.parametrize(
    ("before", "needs"), [(90, []), (91, [1]), (99, [1]), (100, [2]), (115, [3])]
)
def test_a_high_power_hit_above_the_threshold_forces_a_recovery_roll(before, needs):
    fight = percent(before).act("smash", (4, 0), (5, 0))
    assert [prompt.needs for prompt in fight.state.prompts] == needs


@pytest.mark.parametrize(("before", "must_recover"), [(194, False), (195, True)])
def test_at_twice_the_threshold_every_damaging_hit_is_high_power(before, must_recover):
    assert bool(percent(before).act("normal", (5, 0), (5, 0)).state.prompts) == must_recover


@pytest.mark.parametrize(("scored", "lives", "damage"), [(2, 3, 110), (1, 2, 0)])
def test_meeting_the_recovery_target_is_enough(scored, lives, damage):
    bowser = sent_flying().answer(commands.Recover, rolls=[(4, scored)])["Bowser"]
    assert (bowser.lives, bowser.damage) == (lives, damage)


def test_double_jump_and_wall_jumper_add_dice_to_recovery():
    fight = sent_flying(
        specialties=(Specialty(Ability.ATHLETICS, "Double Jump"),), badges=["Wall Jumper"]
    )
    assert fight.answer(commands.Recover, rolls=[(7, 2)])["Bowser"].lives == 3


def test_the_order_is_roll_reroll_extra_successes_then_up_b():
    bowser = {"badges": ["Kirby Float", "Extra Jumper"], "moves": (move("Whirl", Trait.RECOVERY),)}
    fight = percent(133, **bowser).act("smash", (4, 0), (5, 0))  # the float adds 13 to H%
    fight.answer(commands.Recover, rolls=[(4, 2), (4, 1)])
    assert (fight.state.prompts[0].has, fight.state.prompts[0].needs) == (3, 4)
    assert fight.answer(commands.UpB, "move:Whirl", rolls=[(5, 1)])["Bowser"].lives == 3


def test_up_b_comes_once_and_only_with_a_recovery_move():
    fight = sent_flying(moves=(move("Whirl", Trait.RECOVERY),)).answer(commands.Recover)
    with pytest.raises(Refusal, match="recovery moves"):
        fight.answer(commands.UpB, "normal")
    fight.answer(commands.UpB, "move:Whirl", rolls=[(5, 1)])
    assert (fight["Bowser"].lives, fight.state.prompts) == (2, ())


def test_the_gm_may_waive_a_recovery_roll_or_call_for_one():
    fight = sent_flying()
    fight.do(commands.Waive(fight.state.prompts[0].id))
    assert (fight["Bowser"].lives, fight.state.prompts) == (3, ())
    assert fight.on("Mario", commands.CallRecovery).answer(commands.Recover)["Mario"].lives == 2
