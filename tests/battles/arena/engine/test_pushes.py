"""Escalating Returns, catching oneself and gravity."""

import pytest
from msgspec.structs import replace

from battles.arena.engine.dungeoneers import Standing
from battles.arena.engine.items import Item
from battles.arena.engine.land import Terrain
from battles.arena.engine.powers import Condition, Reach
from battles.arena.engine.state import Options
from tests.battles.arena.table import HIT, PLAIN, Table, attack, blue, having, red


@pytest.mark.parametrize(("hp", "end"), [(17, "L6"), (16, "L7"), (1, "L10")])
def test_a_melee_hit_pushes_by_the_hp_that_it_leaves(hp, end):
    assert str(Table(red("L4"), blue("L5", hp=hp)).do("basic", "L5", HIT, 1).b.square) == end


def test_a_hit_that_deals_no_damage_does_not_push():
    table = Table(red("L4"), blue("L5", effects=having(resist=5)))
    assert table.do("basic", "L5", HIT, 3).places == "L4 L5"


def test_it_adds_to_the_powers_own_push_and_the_attacker_may_push_less():
    assert Table(red("L4", attack(push=2)), blue("L5")).do("1", "L5", HIT, 1).places == "L4 L8"
    table = Table(red("L4", attack(push=2)), blue("L5"))
    assert table.do("1", "L5", HIT, 1, most=1).places == "L4 L6"


def test_the_grounded_go_sideways_and_from_straight_above_the_attacker_picks():
    assert Table(red("K7"), blue("L8")).do("basic", "L8", HIT, 1, way="left").places == "K7 L9"
    assert Table(red("K8"), blue("L8")).do("basic", "L8", HIT, 1, way="left").places == "K8 L7"


def test_with_nobody_choosing_a_tie_is_random():
    assert Table(red("K8"), blue("L8")).do("basic", "L8", HIT, 1, 2).places == "K8 L9"


def test_the_airborne_go_in_any_direction_away():
    assert Table(red("L8"), blue("K9")).do("basic", "K9", HIT, 1, way="up").places == "L8 J9"


def test_creatures_floors_and_the_edge_stop_a_push():
    far = attack(push=4)
    assert Table(red("L4", far), blue("L5"), blue("L7")).do("1", "L5", HIT, 1).places == "L4 L6 L7"
    assert Table(red("K5", far), blue("J5")).do("1", "J5", HIT, 1).places == "K5 I5"
    assert Table(red("C13", far), blue("C14")).do("1", "C14", HIT, 1).places == "C13 C15"


def test_a_pull_brings_the_target_nearer():
    hook = attack(reach=Reach.RANGED, range=9, pull=9)
    assert Table(red("L4", hook), blue("L9")).do("1", "L9", HIT, 1).places == "L4 L5"


def test_the_unbloodied_always_catch_themselves_and_lie_prone():
    table = Table(red("L12"), blue("L13", items=(Item.BAT,))).do("basic", "L13", HIT, 1)
    assert (table.places, table.b.is_prone, table.b.items) == ("L12 L13", True, ())


@pytest.mark.parametrize(("save", "end"), [(10, "L13"), (9, "L15")])
def test_the_bloodied_save_and_a_failure_runs_the_full_length(save, end):
    table = Table(red("L12"), blue("L13", hp=10)).do("basic", "L13", HIT, 1, save)
    assert str(table.b.square) == end


def test_the_unconscious_never_catch_themselves():
    table = Table(red("L12"), blue("L13", is_prone=True, effects=having(Condition.UNCONSCIOUS)))
    assert table.do("basic", "L13", HIT, 1).state.deaths == (0, 1)


def test_a_standing_choice_may_decline_to_catch():
    choosy = {"catching": Standing.OVER_A_PIT}
    assert Table(red("H5"), blue("H6", **choosy)).do("basic", "H6", HIT, 1).places == "H5 H7"
    assert Table(red("L12"), blue("L13", **choosy)).do("basic", "L13", HIT, 1).b.is_prone


def test_a_player_who_wants_to_be_asked_chooses_at_the_edge():
    table = Table(red("H5"), blue("H6", catching=Standing.ASK)).do("basic", "H6", HIT, 1)
    assert "would land on L7" in table.state.question.text
    assert table.answer(False).places == "H5 H7"


def test_even_the_unbloodied_must_roll_against_lava():
    slide = attack(reach=Reach.RANGED, range=5, slide=1)
    table = Table(red("H10", slide), blue("H6"), terrain=Terrain.ZEBES)
    assert table.do("1", "H6", HIT, 1, 9, way="down-right").places == "H10 I7"


def test_nobody_catches_themselves_from_the_bat_but_the_push_follows_their_hp():
    table = Table(red("L12", items=(Item.BAT,)), blue("L13")).do("basic", "L13", HIT, 1)
    assert table.places == "L12 L14"
    assert table.end().state.deaths == (0, 1)


def test_an_option_makes_the_bat_push_five():
    table = Table(red("L4", items=(Item.BAT,)), blue("L5"), options=Options(bat_pushes_five=True))
    assert table.do("basic", "L5", HIT, 1).places == "L4 L10"


def test_a_fall_deals_a_d10_for_each_full_two_squares_and_leaves_prone():
    table = Table(red("G8"), blue("H5")).end(4, 6)
    assert (table.places, table.a.hp, table.a.is_prone) == ("L8 H5", 20, True)


def test_a_drop_of_one_square_is_harmless():
    table = Table(red("G5"), blue("L5")).end()
    assert (table.places, table.a.hp, table.a.is_prone) == ("H5 L5", 30, False)


@pytest.mark.parametrize("start", ["L1", "A2", "K14", "L15"])
def test_a_fall_in_a_pit_column_deals_a_hundred(start):
    table = Table(red(start), blue("L5")).end()
    assert table.state.deaths == (1, 0)
    assert "100 damage" in table.log


def test_whoever_survives_a_pit_lies_at_the_nearest_end_of_the_floor():
    table = Table(red("C14", sheet=replace(PLAIN, hp=150)), blue("L5")).end()
    assert (table.places, table.a.hp, table.a.is_prone) == ("L13 L5", 50, True)


def test_whoever_is_landed_on_takes_the_same_and_the_faller_moves_aside():
    table = Table(red("J8"), blue("L8")).end(7, 2)
    assert (table.places, table.a.hp, table.b.hp) == ("L9 L8", 23, 23)


def test_nothing_reduces_falling_damage():
    assert Table(red("J8", items=(Item.STARMAN,)), blue("L5")).do("starman").end(7).a.hp == 23


def test_fallers_resolve_lowest_first_at_the_end_of_anyones_turn():
    assert Table(red("L3"), blue("J8"), blue("K8")).end(5, 1).places == "L3 L7 L8"


def test_a_creature_knocked_prone_in_the_air_falls_at_once():
    trip = attack(reach=Reach.RANGED, range=9, conditions=(Condition.PRONE,))
    assert Table(red("L4", trip), blue("J8")).do("1", "J8", HIT, 1, 5).places == "L4 L8"


def test_the_log_says_why_a_faller_ends_up_far_from_where_it_landed():
    table = Table(red("C7"), blue("D7"), blue("D8"), blue("D9")).end()
    assert "D7 is taken by B, so A ends up on B5, the nearest free solid square." in table.log
