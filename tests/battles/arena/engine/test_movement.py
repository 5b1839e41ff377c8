import pytest
from msgspec.structs import replace

from battles.arena.engine.actions import available
from battles.arena.engine.dungeoneers import Standing
from battles.arena.engine.land import Terrain
from battles.arena.engine.powers import ActionType, Amount, Condition, Power, Reach
from characters.rules.refusal import Refusal
from tests.battles.arena.table import HIT, MISS, PLAIN, Table, attack, blue, having, red


def test_a_walk_is_limited_by_speed():
    aims = Table(red("L3"), blue("B5")).aims("move")
    assert "L9" in aims
    assert "L10" not in aims


def test_everyone_flies_four_and_diagonals_cost_one():
    aims = Table(red("L8"), blue("B5")).aims("move")
    assert {"H8", "H4", "H12"} <= aims
    assert "G8" not in aims


def test_walking_and_flying_mix_within_the_higher_speed():
    aims = Table(red("L3"), blue("B5")).aims("move")
    assert "H9" in aims
    assert "H10" not in aims


def test_a_creature_may_fly_through_a_platform():
    assert Table(red("L5"), blue("B5")).do("move", "H5").places == "H5 B5"


def test_difficult_terrain_costs_one_more_even_in_flight():
    aims = Table(red("L7"), blue("B5"), terrain=Terrain.DREAM_LAND).aims("move")
    assert "J7" in aims
    assert "H7" not in aims


def test_allies_may_be_passed_but_not_enemies_and_no_move_ends_on_anyone():
    crawler = {"is_prone": True}
    assert Table(red("L3", **crawler), red("L4"), blue("B5")).aims("move") == {"L5", "L6"}
    assert Table(red("L3", **crawler), blue("L4")).aims("move") == set()


def test_standing_up_is_a_move_action():
    table = Table(red("L3", is_prone=True), blue("B5")).do("stand")
    assert not table.a.is_prone
    assert table.state.turn.actions == (ActionType.STANDARD, ActionType.MINOR)


def test_a_greater_action_is_traded_for_a_lesser_but_not_the_other_way():
    table = Table(red("L3"), blue("B5")).do("move", "L4").do("move", "L5")
    with pytest.raises(Refusal, match="No move action"):
        table.do("move", "L6")


def test_the_slowed_move_two_and_the_immobilized_not_at_all():
    slowed = Table(red("L3", effects=having(Condition.SLOWED)), blue("B5")).aims("move")
    assert {"L5", "J3"} <= slowed
    assert not {"L6", "I3"} & slowed
    assert not Table(red("L3", effects=having(Condition.IMMOBILIZED)), blue("B5")).aims("move")


def test_the_dazed_take_one_action_and_an_action_point_buys_another():
    table = Table(red("L3", effects=having(Condition.DAZED)), blue("B5")).do("move", "L4")
    with pytest.raises(Refusal, match="Dazed"):
        table.do("move", "L5")
    assert table.do("action-point").do("move", "L5").places == "L5 B5"


def test_only_one_action_point_a_round():
    table = Table(red("L3", action_points=2), blue("L9")).do("action-point")
    with pytest.raises(Refusal, match="one a round"):
        table.do("action-point")
    assert table.end().end().do("action-point").a.action_points == 0


def test_leaving_an_enemys_side_provokes_once_a_turn():
    table = Table(red("L7"), blue("L8")).do("move", "K8", MISS).do("move", "L9")
    assert table.log.count("makes an opportunity attack") == 1
    assert table.places == "L9 L8"


def test_an_opportunity_attack_that_pushes_ends_the_move():
    table = Table(red("L7"), blue("L8")).do("move", "L3", HIT, 4)
    assert (table.places, table.a.hp) == ("L6 L8", 26)


def test_a_shift_is_one_square_and_provokes_nobody():
    table = Table(red("L7"), blue("L8"))
    assert table.aims("shift") == {"L6", "K6", "K7", "K8"}
    assert "opportunity" not in table.do("shift", "L6").log


def test_a_ranged_power_provokes():
    table = Table(red("L7", attack(reach=Reach.RANGED, range=5)), blue("L8"))
    assert "opportunity attack" in table.do("1", "L8", MISS, MISS).log


@pytest.mark.parametrize(
    "watcher", [{"effects": having(Condition.DAZED)}, {"opportunity": Standing.NEVER}]
)
def test_the_dazed_and_the_unwilling_make_no_opportunity_attack(watcher):
    assert "opportunity" not in Table(red("L7"), blue("L8", **watcher)).do("move", "L3").log


def test_a_player_who_wants_to_be_asked_holds_up_the_move():
    table = Table(red("L7"), blue("L8", opportunity=Standing.ASK)).do("move", "L3")
    assert (table.places, table.state.awaited) == ("L7 L8", [2])
    with pytest.raises(Refusal, match="answered first"):
        table.end()
    assert table.answer(False).places == "L3 L8"


def test_a_move_cut_short_in_an_allys_square_ends_beside_it():
    stunner = replace(PLAIN, basic=attack(conditions=(Condition.STUNNED,), damage=Amount()))
    table = Table(red("L5", is_prone=True), red("L6"), blue("K7", sheet=stunner))
    assert table.do("move", "L8", HIT).places == "L5 L6 L7"


def test_a_charge_from_l8_to_h11_reaches_an_enemy_on_h12():
    table = Table(red("L8"), blue("H12", hp=30)).do("charge", "H12", MISS, 9, 3, end="H11")
    assert "opportunity attack" in table.log  # for the last step, from I11
    assert (str(table.a.square), table.b.hp) == ("H11", 27)
    assert "+1 for charging: 15 against AC 15" in table.log


def test_a_charge_needs_a_run_of_two_squares():
    assert Table(red("L6"), blue("L7")).aims("charge") == set()
    assert Table(red("L4"), blue("L7")).aims("charge") == {"L7"}


def test_a_charge_ends_the_turn_but_for_action_points():
    table = Table(red("L4"), blue("L7")).do("charge", "L7", MISS)
    assert table.state.turn.actions == ()
    assert table.do("action-point").state.turn.actions == (ActionType.STANDARD,)


def test_a_power_can_grant_a_shift_or_a_teleport():
    table = Table(red("L7", attack(shift=2)), blue("L8")).do("1", "L8", MISS).do("slip", "L5")
    assert table.places == "L5 L8"
    blink = Power("Blink", ActionType.MOVE, reach=Reach.SELF, teleport=8)
    table = Table(red("L7", blink), blue("L8")).do("1").do("teleport", "D7")
    assert table.places == "D7 L8"
    assert "opportunity" not in table.log


def test_a_move_that_a_condition_forbids_names_the_condition():
    def obstacles(**state):
        found = available(Table(red("L4", **state), blue("L8")).state)
        return [found[key].obstacle for key in ("move", "shift", "charge")]

    assert obstacles(is_prone=True) == ["", "Stand up first.", "Stand up first."]
    assert obstacles(effects=having(Condition.IMMOBILIZED)) == ["Immobilized."] * 3
