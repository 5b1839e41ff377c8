import pytest

from battles.ticks.engine import commands, pools
from battles.ticks.engine.fighters import Way
from characters.rules import Refusal
from characters.rules.abilities import Ability
from characters.rules.effects import Effect, When, Whom
from characters.rules.gear import Design, Kind
from characters.rules.health import Mode
from tests.battles.ticks.fights import Fight, fighter, move


def wearing(*badges, **more):
    return Fight(fighter("Mario", badges=badges, **more), fighter("Bowser"))


def inflicting(*effects):
    return Fight(fighter("Mario", moves=(move("Hex", rate=5, effects=effects),)), fighter("Bowser"))


def test_peach_hover_helps_a_dodge_and_not_a_block():
    for way, dice in [(Way.DODGE, 6), (Way.BLOCK, 5)]:
        fight = wearing("Peach Hover").on("Mario", commands.SetStanding, way).rest()
        assert not fight.act("normal", (5, 0), (dice, 1))["Mario"].damage


def test_grab_extender_helps_grabs_and_throws():
    assert (
        wearing("Grab Extender").act("grab", (8, 0), (5, 0)).act("throw", (7, 0))["Bowser"].damage
    )


@pytest.mark.parametrize(
    ("badge", "attack", "damage"), [("Power Jumper", "Stomp", 16), ("Magic Wand", "Wand Bolt", 7)]
)
def test_a_badge_can_grant_an_attack(badge, attack, damage):
    assert wearing(badge).act(f"granted:{attack}")["Bowser"].damage == damage


def test_self_hurter_works_on_damaging_hits_only():
    fight = wearing("Self Hurter").act().act("normal", (4, 0), (5, 1)).act("grab")
    assert (fight["Bowser"].damage, fight["Mario"].damage) == (7, 1)


def test_a_damaging_hit_deals_at_least_1():
    fight = Fight(
        fighter("Mario", moves=(move("Poke", damage=1),)),
        fighter("Bowser", badges=["Shell Defense"]),
    )
    assert fight.act("move:Poke")["Bowser"].damage == 1


def test_damage_dealt_is_changed_before_damage_taken():
    fight = Fight(
        fighter("Mario", badges=["Self Hurter"]), fighter("Bowser", badges=["Shell Defense"])
    )
    assert "Damage 5, +2 Self Hurter, −1 Shell Defense" in fight.act().log()


@pytest.mark.parametrize("mode", Mode)
def test_healing_stops_at_full_and_comes_once_a_turn(mode):
    fight = Fight(fighter("Mario", damage=30), fighter("Bowser"), mode=mode)
    mushroom, tomato = fight.carrying("Mario", "Mushroom"), fight.carrying("Mario", "Maxim Tomato")
    assert fight.act(mushroom)["Mario"].damage == 10
    with pytest.raises(Refusal, match="one healing item"):
        fight.act(tomato)
    assert fight.end().rest().act(tomato)["Mario"].damage == 0


def test_a_mushroom_is_not_wasted_on_the_unhurt():
    fight = Fight()
    with pytest.raises(Refusal, match="Mario is unhurt"):
        fight.act(fight.carrying("Mario", "Mushroom"))


def test_a_1_up_is_one_more_life():
    fight = Fight()
    assert fight.act(fight.carrying("Mario", "1-Up Mushroom"))["Mario"].lives == 4


def test_a_bunny_hood_speeds_the_next_three_turns_and_a_second_only_renews():
    fight = Fight().on("Bowser", commands.Override, tick=99)
    hood, ticks = fight.carrying("Mario", "Bunny Hood"), []
    fight.act(hood).act(hood)
    for speed in (4, 4, 1, 4, 4):
        ticks.append(fight.end(speed)["Mario"].tick)
    assert ticks == [4, 7, 8, 11, 15]


def test_different_sources_add_up():
    cheer = Design(
        Kind.ITEM, "Cheer", (Effect("dice", 2, When.ON_USE, rolls=("athletics",), turns=1),)
    )
    fight = wearing("Wall Jumper")
    fight.act(fight.carrying("Mario", cheer))
    assert pools.skill(fight.state, fight["Mario"], Ability.ATHLETICS).size == 4


def test_a_duration_counts_the_affected_fighters_own_turns():
    fight = inflicting(Effect("dice", -2, When.ON_HIT, Whom.TARGET, ("melee",), turns=2))
    fight.act("move:Hex").end(30)
    for dice in (3, 3, 5):
        fight.act("normal", (dice, 0), (4, 1)).end()
    assert "Hex wears off Bowser" in fight.log()


def test_an_effect_on_a_hit_needs_the_hit():
    fight = inflicting(Effect("delay", 3, When.ON_HIT, Whom.TARGET))
    assert fight.act("move:Hex", (5, 0), (5, 1))["Bowser"].tick == 0


def test_the_delayed_cannot_be_delayed_again_until_a_turn_of_their_own_choosing():
    fight = Fight()
    peel = fight.carrying("Mario", "Banana Peel")
    assert fight.act(peel).act(peel)["Bowser"].tick == 3
    fight.end().end(4).act(peel)
    assert (fight["Bowser"].tick, fight["Bowser"].damage) == (10, 0)


def test_a_forced_inactive_turn_passes_by_itself_and_cannot_be_chained():
    fight = inflicting(Effect("inactive", when=When.ON_HIT, whom=Whom.TARGET)).act("move:Hex").end()
    assert fight.order == [("Mario", 5), ("Bowser", 8)]
    assert fight.act("move:Hex").end().active == "Bowser"


def test_maximum_hp_moves_the_threshold_and_its_end_can_cost_a_life():
    fight = Fight(fighter("Mario", damage=90), fighter("Bowser"))
    growth = Design(Kind.ITEM, "Growth", (Effect("max_hp", 100, When.ON_USE, turns=1),))
    fight.act(fight.carrying("Mario", growth)).end().on("Mario", commands.Hurt, 50)
    assert (fight["Mario"].hp, fight["Mario"].threshold) == (60, 130)
    assert fight.rest().rest()["Mario"].lives == 2


def test_a_bob_omb_is_high_power_and_unblockable():
    fight = Fight(fighter("Mario"), fighter("Bowser", damage=60), mode=Mode.PERCENT)
    fight.on("Bowser", commands.SetStanding, Way.BLOCK).act(
        fight.carrying("Mario", "Bob-omb"), (5, 1)
    )
    assert (fight["Bowser"].damage, len(fight.state.prompts)) == (76, 1)
