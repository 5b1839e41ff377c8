import pytest

from battles.log.lines import SPECTATOR, Viewer
from battles.ticks.engine import commands
from battles.ticks.engine.events import ItemUsed, Scanned
from battles.ticks.engine.picture import picture
from characters.rules import Refusal
from characters.rules.abilities import Ability, Specialty
from characters.rules.options import Options, ThrowFigures
from tests.battles.ticks.fights import Fight, fighter


def holding(**settings):
    """Mario has grabbed Bowser, and it is still his turn."""
    fight = Fight(fighter("Mario"), fighter("Bowser", athletics=3), fighter("Peach"), **settings)
    return fight.act("grab", (5, 1), (5, 0))


def armed():
    return Fight(fighter("Mario", weapons=["Fan", "Beam Sword"], weapon="Fan"), fighter("Bowser"))


def test_a_grab_deals_nothing_and_a_held_target_gets_no_defence_against_the_throw():
    fight = holding()
    assert fight["Bowser"].damage == 0
    fight.asks("Bowser").act("throw", (4, 2))
    assert (fight["Bowser"].damage, fight["Mario"].holding) == (15, None)


def test_throwing_someone_unheld_is_two_dice_short_and_weaker():
    assert Fight().act("throw", (3, 2), (5, 0))["Bowser"].damage == 9


def test_a_campaign_can_change_the_throw():
    fight = holding(options=Options(throw=ThrowFigures(held_damage=30)))
    assert fight.act("throw", (4, 0))["Bowser"].damage == 30


def test_a_hold_lasts_until_the_grabbers_next_turn_ends():
    fight = holding().end().rest().rest()
    assert (fight.active, fight["Mario"].holding) == ("Mario", fight["Bowser"].id)
    assert fight.rest()["Mario"].holding is None


def test_hitting_the_grabber_ends_the_hold():
    fight = holding().end().rest().act("normal", (5, 0), (4, 1), on="Mario")
    assert fight["Mario"].holding
    assert not fight.act("normal", (4, 1), (4, 1), on="Mario")["Mario"].holding


def test_the_held_can_only_escape_or_be_inactive():
    fight = holding().end()
    for attempt in (fight.act, lambda: fight.turn(commands.Charge, 2), lambda: fight.end(1)):
        with pytest.raises(Refusal, match="escape, or be Inactive"):
            attempt()


def test_an_escape_wins_ties_cannot_be_countered_and_the_combo_goes_on():
    fight = holding().end().on("Peach", commands.GrantCounter)
    fight.turn(commands.Escape, Ability.MELEE, rolls=[(5, 1), (5, 2)])
    assert fight["Mario"].holding
    fight.turn(commands.Escape, Ability.ATHLETICS, rolls=[(3, 2), (5, 2)])
    assert fight.act("normal", (5, 1), (4, 0))["Mario"].damage == 5


def test_the_held_cannot_be_grabbed_again():
    with pytest.raises(Refusal, match="already held"):
        holding().end().rest().act("grab", on="Bowser")


def test_charging_is_a_turn_of_one_action_and_feeds_an_opening_smash():
    fight = Fight().turn(commands.Charge, 4)
    assert (fight["Mario"].tick, fight["Mario"].dv.size) == (4, 4)
    assert fight.rest().act("smash", (4, 1), (5, 0))["Bowser"].damage == 15


def test_a_charge_is_lost_unless_the_next_turn_opens_with_the_smash():
    fight = Fight().turn(commands.Charge, 4).rest().act("normal", (5, 0), (5, 1))
    assert fight.act("smash", (3, 0), (5, 0))["Bowser"].damage == 10


@pytest.mark.parametrize("ticks", [0, 6])
def test_a_charge_is_one_to_five_ticks(ticks):
    with pytest.raises(Refusal, match="1 to 5 ticks"):
        Fight().turn(commands.Charge, ticks)


def test_using_an_item_reports_it_and_needs_one_left():
    fight = Fight()
    fight.act(fight.carrying("Mario", "Green Shell", 1), (5, 2), (5, 0)).end()
    assert (fight["Bowser"].damage, fight["Mario"].tick) == (11, 4)
    assert ItemUsed(fight["Mario"].id, 1) in fight.events
    with pytest.raises(Refusal, match="no Green Shell left"):
        fight.act(fight.carrying("Bowser", "Green Shell", 0))


def test_a_scan_shows_numbers_to_the_scanners_side_alone():
    fight = Fight(fighter("Mario"), fighter("Goomba", enemy=True, hp=37), fighter("Wario"))
    goomba = fight["Goomba"].id

    def knows(side):
        return bool(picture(fight.state, Viewer(sides=frozenset([side]))).cards[goomba].numbers)

    assert not knows("Mario")
    fight.turn(commands.Scan, goomba).end()
    assert (knows("Mario"), knows("Wario"), fight["Mario"].tick) == (True, False, 5)
    assert Scanned(fight["Goomba"].profile) in fight.events


def test_a_skill_rolls_against_a_target_or_an_opposed_ability():
    fight = Fight(
        fighter("Mario", theft=4, specialties=(Specialty(Ability.THEFT, "Hats"),)),
        fighter("Bowser", search=2),
    )
    fight.turn(commands.UseSkill, Ability.THEFT, "hats", 3, rolls=[(6, 3)])
    fight.turn(
        commands.UseSkill,
        Ability.THEFT,
        opponent=fight["Bowser"].id,
        opposed_by=Ability.SEARCH,
        rolls=[(4, 1), (2, 2)],
    )
    assert "target 3: Passed" in fight.log()
    assert "Bowser gets the better of Mario" in fight.log()
    assert fight.end()["Mario"].tick == 3


def test_the_equipped_weapon_is_a_fifth_attack():
    assert armed().act("weapon", (6, 3), (5, 0))["Bowser"].damage == 4


def test_equipping_combos_only_with_that_weapon():
    fight = armed().turn(commands.Equip, "Beam Sword")
    with pytest.raises(Refusal, match="only that weapon"):
        fight.act()
    fight.act("weapon", (5, 0), (5, 0))
    assert (fight["Bowser"].damage, fight["Mario"].tick) == (8, 6)
    with pytest.raises(Refusal, match="opens a turn"):
        armed().act().turn(commands.Equip, "Beam Sword")


def test_equipping_is_free_before_the_battle_only():
    fight = Fight(fighter("Mario", weapons=["Fan"]), fighter("Bowser"), start=False)
    assert fight.on("Mario", commands.Ready, "Fan")["Mario"].weapon == "Fan"
    with pytest.raises(Refusal, match="takes an action"):
        armed().on("Mario", commands.Ready, "Beam Sword")


def test_nothing_waits_for_a_counter_unless_the_gm_grants_one():
    assert not armed().turn(commands.Equip, "Beam Sword").state.prompts


@pytest.mark.parametrize(("scored", "weapon", "damage"), [(1, "", 5), (0, "Beam Sword", 0)])
def test_a_counter_that_hits_an_equip_spoils_it_and_disarms(scored, weapon, damage):
    fight = (
        armed().asks("Mario").on("Bowser", commands.GrantCounter).turn(commands.Equip, "Beam Sword")
    )
    fight.answer(commands.Counter, "normal", rolls=[(5, scored), (5, 1)])
    assert (fight["Mario"].weapon, fight["Mario"].damage, fight["Bowser"].dv.size) == (
        weapon,
        damage,
        4,
    )


def test_a_countered_scan_shows_nothing_and_one_let_pass_costs_nothing():
    for key, scanned_by, dv in [("normal", (), 4), ("", ("Mario",), 5)]:
        fight = Fight().on("Bowser", commands.GrantCounter)
        fight.turn(commands.Scan, fight["Bowser"].id).answer(commands.Counter, key)
        assert (fight["Bowser"].scanned_by, fight["Bowser"].dv.size) == (scanned_by, dv)


def test_only_a_skill_can_be_countered_with_an_ability():
    fight = Fight().on("Bowser", commands.GrantCounter).turn(commands.UseSkill, Ability.HIDE)
    fight.answer(commands.Counter, ability=Ability.SEARCH, rolls=[(1, 0), (1, 1)])
    assert "Mario is interrupted" in fight.log()
    fight.on("Bowser", commands.GrantCounter).turn(commands.Scan, fight["Bowser"].id)
    with pytest.raises(Refusal, match="Only a skill"):
        fight.answer(commands.Counter, ability=Ability.SEARCH)


def test_a_custom_action_happens_on_the_gms_terms():
    fight = Fight()
    fight.turn(commands.Custom, "Chandelier", 2, 3, Ability.ATHLETICS, 50, fight["Bowser"].id)
    assert picture(fight.state, SPECTATOR).headline == "Waiting for the GM"
    fight.do(
        commands.Rule(fight.state.prompts[0].id, True, speed=7, rate=0, damage=12), (1, 0), (5, 0)
    )
    assert (fight["Bowser"].damage, fight["Mario"].tick) == (12, 7)


def test_a_declined_custom_action_costs_nothing():
    fight = Fight().turn(commands.Custom, "Win", 1, 9)
    fight.do(commands.Rule(fight.state.prompts[0].id, False))
    assert (fight.active, fight.state.turn.combo.actions) == ("Mario", ())
