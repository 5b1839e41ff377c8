import pytest

from battles.log.lines import SPECTATOR
from battles.ticks.engine import commands
from battles.ticks.engine.fighters import Way
from battles.ticks.engine.picture import picture
from characters.rules import Refusal
from characters.rules.abilities import Ability, Specialty
from characters.rules.attacks import Trait
from characters.rules.health import Mode
from characters.rules.options import Options
from tests.battles.ticks.fights import Fight, fighter, move


def attacked_with(*traits, **bowser):
    fight = Fight(fighter("Mario", moves=(move("Zap", *traits),)), fighter("Bowser", **bowser))
    return fight.asks("Bowser").act("move:Zap")


def test_dv_falls_by_one_for_each_action_and_refills_when_the_next_turn_starts():
    fight = Fight().act().act().end()
    assert fight["Mario"].dv.size == 3
    fight.act("normal", (5, 0), (3, 1)).end()
    assert (fight.active, fight["Mario"].dv.size) == ("Mario", 5)


@pytest.mark.parametrize(("how", "speed"), [("inactive", 8), ("idle", 10)])
def test_resting_is_a_whole_turn_and_costs_no_dv(how, speed):
    mario = Fight().rest(how)["Mario"]
    assert (mario.tick, mario.dv.size) == (speed, 5)
    with pytest.raises(Refusal, match="whole turn"):
        Fight().act().rest(how)


@pytest.mark.parametrize(
    ("scored", "resisted", "damage"), [(0, 0, 5), (2, 2, 5), (1, 2, 0), (3, 0, 6), (4, 0, 7)]
)
def test_an_attack_hits_on_a_tie_and_its_bonus_rounds_down(scored, resisted, damage):
    assert Fight().act("normal", (5, scored), (5, resisted))["Bowser"].damage == damage


def test_a_campaign_may_ask_for_at_least_one_success():
    fight = Fight(options=Options(hit_needs_a_success=True)).act("normal", (5, 0), (5, 0))
    assert fight["Bowser"].damage == 0
    assert fight.act("normal", (4, 1), (5, 1))["Bowser"].damage == 5


def test_shock_multiplies_damage_and_bonus_rounding_down_before_effects():
    fight = Fight(fighter("Mario"), fighter("Bowser", badges=["Shell Defense"]))
    fight.do(commands.Configure(Mode.HP, 150)).act("normal", (5, 4), (5, 0))
    assert fight["Bowser"].damage == 9
    assert "Damage 5, +2 Bonus, +3 from Shock ×1.5, −1 Shell Defense" in fight.log()


def test_no_die_is_rolled_until_the_defender_has_chosen():
    fight = attacked_with()
    assert "Melee attack 5" not in fight.log()
    assert picture(fight.state, SPECTATOR).headline == "Waiting for Bowser"
    with pytest.raises(Refusal, match="not settled"):
        fight.end()
    assert (
        "Bowser blocks Zap"
        in fight.answer(commands.Defend, Way.BLOCK, rolls=[(5, 0), (5, 1)]).log()
    )


@pytest.mark.parametrize(
    ("trait", "way", "dice"),
    [
        (Trait.UNBLOCKABLE, Way.BLOCK, 0),
        (Trait.UNBLOCKABLE, Way.DODGE, 5),
        (Trait.UNBLOCKABLE, Way.BEST, 5),
        (Trait.HOMING, Way.DODGE, 1),
        (Trait.HOMING, Way.BLOCK, 5),
        (Trait.HOMING, Way.BEST, 5),
    ],
)
def test_unblockable_and_homing_attacks(trait, way, dice):
    assert (
        attacked_with(trait)
        .answer(commands.Defend, way, rolls=[(5, 0), (dice, 0)])["Bowser"]
        .damage
    )


def test_one_answer_can_cover_a_whole_combo_but_not_the_next():
    fight = attacked_with().answer(commands.Defend, Way.BLOCK, whole_combo=True).act()
    assert not fight.state.prompts
    assert fight.end().end(30).act().state.prompts


def test_a_standing_choice_answers_the_open_prompt_too():
    fight = attacked_with().on("Bowser", commands.SetStanding, Way.BLOCK, rolls=[(5, 0), (5, 1)])
    assert "Bowser blocks Zap" in fight.log()


def test_a_prompt_is_answered_once_and_only_by_its_fighter():
    fight = attacked_with()
    prompt = fight.state.prompts[0].id
    with pytest.raises(Refusal):
        fight.on("Mario", commands.Defend, Way.DODGE, prompt=prompt)
    fight.on("Bowser", commands.Defend, Way.DODGE, prompt=prompt).act()
    with pytest.raises(Refusal, match="already been answered"):
        fight.on("Bowser", commands.Defend, Way.DODGE, prompt=prompt)


@pytest.mark.parametrize(
    ("scored", "answered", "hurt"), [(1, 3, (12, 0)), (2, 2, (0, 10)), (3, 1, (0, 12))]
)
def test_of_opposed_attacks_the_higher_lands_by_the_difference(scored, answered, hurt):
    fight = attacked_with().answer(
        commands.Defend, Way.OPPOSE, "smash", rolls=[(5, scored), (4, answered)]
    )
    assert (fight["Mario"].damage, fight["Bowser"].damage) == hurt
    assert (fight["Bowser"].dv.size, fight["Bowser"].tick) == (4, 0)


def test_a_blow_that_lands_out_of_turn_says_whose_it_is():
    fight = attacked_with().answer(commands.Defend, Way.OPPOSE, "smash", rolls=[(5, 0), (4, 2)])
    assert "Bowser’s Smash Attack hits Mario" in fight.log()


def test_an_opposed_attack_has_no_more_dice_than_dv():
    fight = attacked_with(melee=9, defense=3)
    assert (
        "−6 to stay within DV"
        in fight.answer(commands.Defend, Way.OPPOSE, "normal", rolls=[(5, 0), (3, 0)]).log()
    )


@pytest.mark.parametrize("key", ["grab", "item:1"])
def test_neither_a_grab_nor_an_item_can_oppose(key):
    fight = attacked_with()
    fight.carrying("Bowser", "Green Shell")
    with pytest.raises(Refusal, match="not an item, a Grab or a Throw"):
        fight.answer(commands.Defend, Way.OPPOSE, key)


def test_an_opposed_attack_is_not_itself_answered():
    fight = attacked_with().asks("Mario")
    assert not fight.answer(
        commands.Defend, Way.OPPOSE, "normal", rolls=[(5, 0), (5, 2)]
    ).state.prompts


def test_style_lasts_for_every_roll_of_one_turn():
    fight = Fight().on("Mario", commands.GiveStyle, 2)
    fight.act("normal", (7, 0), (5, 1)).act("normal", (6, 0), (5, 1)).end()
    fight.act("normal", (5, 0), (3, 1)).end(30).act("normal", (5, 0), (4, 1))
    with pytest.raises(Refusal, match="1 to 3"):
        fight.on("Mario", commands.GiveStyle, 4)


def test_style_on_a_defence_lasts_for_one():
    fight = Fight().on("Bowser", commands.GiveStyle, 3, on_defence=True)
    assert not fight.act("normal", (5, 0), (8, 1)).act("normal", (4, 0), (5, 1))["Bowser"].damage


def test_a_combat_specialty_applies_to_the_attack_that_it_names():
    fight = Fight(
        fighter("Mario", specialties=(Specialty(Ability.MELEE, "smash attack"),)),
        fighter(
            "Bowser",
            specialties=(
                Specialty(Ability.DEFENSE, "Smash Attack"),
                Specialty(Ability.DEFENSE, "Fists"),
            ),
        ),
    )
    fight.act("smash", (6, 0), (7, 1)).act("normal", (4, 0), (5, 1)).asks("Bowser").act()
    assert (
        "+2 Fists specialty"
        in fight.answer(commands.Defend, Way.DODGE, specialty="Fists", rolls=[(3, 0), (7, 1)]).log()
    )


def test_dv_says_what_each_lost_die_went_on():
    fight = Fight().act().end().asks("Mario").act().answer(commands.Defend, Way.OPPOSE, "normal")
    spent = "Defense 5, −1 for 1 action taken, −1 for an opposed attack"
    assert fight["Mario"].dv.why == spent
    assert fight.on("Mario", commands.Override, dv=1)["Mario"].dv.why == f"{spent}, −2 from the GM"
    assert fight.end()["Mario"].dv.why == "Defense 5"
