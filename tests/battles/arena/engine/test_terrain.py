"""The DM's turn and Shifting Lands."""

import pytest

from battles.arena.engine import cards, commands
from battles.arena.engine.items import Item
from battles.arena.engine.land import Scenery, Terrain
from battles.arena.engine.powers import Reach
from battles.arena.engine.squares import square, squares
from battles.arena.engine.stage import STANDARD
from battles.arena.engine.state import Jets, Loot, Options
from characters.rules.refusal import Refusal
from tests.battles.arena.table import HIT, MISS, Table, attack, blue, red

ZEBES, DREAM_LAND, SECTOR_Z, HYRULE = 1, 2, 3, 4  # faces of the d4


def windy(column):
    return Scenery(Terrain.HYRULE, whirlwind=column)


def test_in_odd_rounds_a_random_item_appears_on_a_random_free_crate():
    table = Table(red("L4"), blue("L6"), loot=(Loot(Item.BAT, square("H5")),)).end().end(4, 1)
    assert table.state.loot[1] == Loot(Item.RAY_GUN, square("D8"))
    assert (table.state.round, table.state.scenery.terrain) == (2, None)


def test_in_even_rounds_a_terrain_starts_and_lasts_to_the_end_of_the_next_round():
    table = Table(red("H4"), blue("H6"), round=2).end().end(ZEBES)
    assert (table.state.scenery.terrain, table.state.loot) == (Terrain.ZEBES, ())
    assert table.end().state.scenery.terrain is Terrain.ZEBES
    assert table.end().state.scenery.terrain is None


def test_lava_burns_once_a_turn_on_entering_or_starting_there():
    table = Table(red("H6"), blue("L8"), terrain=Terrain.ZEBES).do("move", "I7").do("move", "I9")
    assert table.a.hp == 20
    assert table.end().b.hp == 20


def test_lava_is_difficult_and_is_waded_in_any_direction_even_prone():
    aims = Table(red("K8", is_prone=True), blue("B5"), terrain=Terrain.ZEBES).aims("move")
    assert aims == {"J7", "J8", "J9", "K7", "K9", "L7", "L8", "L9"}


def test_lava_fills_the_pits_until_it_drains():
    table = Table(red("G1"), blue("H5"), terrain=Terrain.ZEBES, round=3).end(6)
    assert (table.places, table.a.hp) == ("I1 H5", 24)
    assert table.end().state.deaths == (1, 0)


def test_the_tree_blows_everyone_right_rightmost_first_on_both_dms_turns():
    table = Table(red("L3"), blue("L4"), round=2).end().end(DREAM_LAND, HIT, HIT)
    assert table.places == "L6 L7"
    assert table.end().end(1, 1, HIT, MISS).places == "L6 L10"


def test_the_terrains_natural_1_is_no_failure():
    table = Table(red("L3"), blue("L4"), round=2).end().end(DREAM_LAND, 1, 1)
    assert not table.a.is_prone
    assert not table.b.is_prone


def test_arwings_attack_whoever_starts_on_ground_that_is_no_jet():
    sky = Scenery(Terrain.SECTOR_Z, jets=STANDARD.jets)
    table = Table(red("L3"), blue("F6"), blue("L8"), scenery=sky).end().end(7, 3, 4)
    assert (table.b.hp, table.c.hp, table.c.is_prone) == (30, 23, True)


def test_the_jets_stand_where_the_stage_shows_and_their_riders_fall_when_they_go():
    table = Table(red("H6"), blue("L4"), round=2).end().end(SECTOR_Z, MISS).do("move", "F7")
    assert table.state.scenery.jets == STANDARD.jets
    assert table.end(MISS).end().places == "L7 L4"


def test_an_option_has_the_jets_rolled_for():
    table = Table(red("L3"), blue("L4"), round=2, options=Options(jets=Jets.ROLLED))
    assert table.end().end(SECTOR_Z, 1, 1).state.scenery.jets == squares("A3 A4 A5 A6")


def test_an_option_has_the_gm_place_the_jets():
    table = Table(red("L3"), blue("L4"), round=2, options=Options(jets=Jets.CHOSEN))
    assert table.end().end(SECTOR_Z).state.awaited == [None]

    def place(name):
        table.send(commands.AnswerWithSquare(table.state.question.id, square(name)))

    with pytest.raises(Refusal, match="open air"):
        place("H4")
    place("J4")
    place("J9")
    assert (table.state.scenery.jets, table.state.round) == (squares("J4 J5 J9 J10"), 3)


def test_the_whirlwind_starts_at_l8_and_moves_three_after_every_turn():
    table = Table(red("H4"), blue("H6"), round=2).end().end(HYRULE, 2)
    assert table.state.scenery.whirlwind == 11
    assert table.end(1).state.scenery.whirlwind == 8


def test_the_whirlwind_turns_back_at_the_end_of_the_floor():
    assert Table(red("H4"), blue("H6"), scenery=windy(11)).end(2).state.scenery.whirlwind == 8


def test_the_whirlwind_attacks_whoever_enters_it_or_starts_in_it():
    table = Table(red("L7"), blue("H6"), scenery=windy(8)).do("move", "L8", HIT, 2, 3, 2)
    assert (table.places, table.a.hp) == ("L11 H6", 25)
    table = Table(red("H6"), blue("L11"), scenery=windy(8)).end(2, HIT, 1, 1, 1)
    assert table.places == "H6 L8"


def test_the_whirlwind_blocks_sight_and_effect():
    shooter = red("L5", attack(reach=Reach.RANGED, range=10))
    assert Table(shooter, blue("L10"), blue("L7"), scenery=windy(8)).aims("1") == {"L7"}


def test_every_terrain_and_item_has_a_card():
    assert (list(cards.TERRAINS), list(cards.ITEMS)) == (list(Terrain), list(Item))


def test_the_log_says_what_a_new_terrain_or_item_does():
    assert "deals 10 fire" in Table(red("H4"), blue("H6"), round=2).end().end(ZEBES).log
    assert "+6 vs Reflex: 5 radiant" in Table(red("H4"), blue("H6")).end().end(4, 1).log
