import pytest

from battles.arena.engine import commands
from battles.arena.engine.items import Item
from battles.arena.engine.land import Terrain
from battles.arena.engine.powers import Condition, Until
from battles.arena.engine.squares import square, squares
from characters.rules.refusal import Refusal
from tests.battles.arena.table import HIT, Table, blue, having, red


@pytest.fixture
def table():
    return Table(red("L4"), blue("L8"))


def test_the_gm_moves_anyone_to_a_free_square_and_the_log_says_so(table):
    assert table.send(commands.Put(2, square("D8"))).places == "L4 D8"
    assert "The GM moves B from L8 to D8." in table.log
    with pytest.raises(Refusal, match="A is already on L4"):
        table.send(commands.Put(2, square("L4")))


def test_the_gm_changes_hp_and_the_rules_follow(table):
    assert table.send(commands.ChangeHp(2, -31)).b.is_dying
    assert table.send(commands.ChangeHp(2, 4, temp_hp=3)).b.hp == 4
    assert table.b.temp_hp == 3


def test_the_gm_gives_and_ends_conditions(table):
    table.send(commands.Afflict(2, (Condition.PRONE, Condition.SLOWED)))
    assert table.send(commands.Cure(2, "slowed")).b.labels == ["prone"]
    assert table.send(commands.Cure(2, "prone")).b.labels == []


def test_the_gm_places_items_terrain_and_ground(table):
    table.send(commands.PlaceItem(square("L5"), Item.BAT)).send(commands.SetTerrain(Terrain.HYRULE))
    table.send(commands.Landscape(squares("J4"), "solid")).do("pick-up", "L5").do("move", "J4")
    assert (table.a.items, table.state.scenery.whirlwind) == ((Item.BAT,), 8)
    assert str(table.end().a.square) == "J4"


@pytest.mark.parametrize(
    ("label", "rest"),
    [("slowed", ["weakened", "ongoing 3"]), ("ongoing 3", ["slowed", "weakened"])],
)
def test_ending_one_part_of_an_effect_leaves_the_rest_to_one_save(table, label, rest):
    table.send(commands.Afflict(2, (Condition.SLOWED, Condition.WEAKENED), ongoing=3))
    (effect,) = table.send(commands.Cure(2, label)).b.effects
    assert (effect.labels, effect.until) == (rest, Until.SAVE)


def test_the_gm_ends_one_boon_of_several():
    table = Table(red("L4", effects=having(resist=5, guard=2, anchors=True)), blue("L8"))
    table.send(commands.Cure(1, "unpushable")).send(commands.Cure(1, "resist 5"))
    assert (table.a.is_anchored, table.a.resist, table.a.effects[0].guard) == (False, 0, 2)


def test_a_change_of_no_hp_is_refused(table):
    with pytest.raises(Refusal, match="changes nothing"):
        table.send(commands.ChangeHp(2, 0, temp_hp=0))


def test_a_kill_by_the_gms_hand_is_not_credited_to_whoever_felled_it_before():
    table = Table(red("L7"), blue("L8", hp=1)).do("basic", "L8", HIT, 1, most=0)
    table.send(commands.ChangeHp(2, 10)).send(commands.ChangeHp(2, -99))
    assert (table.b.deaths, table.a.kills, table.a.dealt) == (1, 0, 1)


def test_a_fall_from_where_the_gm_put_it_is_not_credited_to_whoever_pushed_it():
    table = Table(red("L7"), blue("L8")).do("basic", "L8", HIT, 1)
    table.send(commands.Put(2, square("L15"))).end()
    assert (table.b.deaths, table.a.kills, table.a.dealt) == (1, 0, 1)


@pytest.mark.parametrize(
    ("where", "affliction"),
    [("L8", commands.Afflict(2, ongoing=99)), ("L15", commands.Afflict(2, (Condition.PRONE,)))],
)
def test_what_the_gm_inflicts_is_not_credited_to_whoever_has_the_turn(where, affliction):
    table = Table(red("L4"), blue(where)).send(affliction).end()
    assert (table.b.deaths, table.a.kills, table.a.dealt) == (1, 0, 0)
