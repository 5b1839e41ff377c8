import pytest

from battles.arena.engine.items import Item
from battles.arena.engine.powers import ActionType, Condition, Until
from battles.arena.engine.squares import square
from battles.arena.engine.state import Loot
from characters.rules.refusal import Refusal
from tests.battles.arena.table import HIT, MISS, Table, blue, having, red

SNORLAX, STARMIE, CHARIZARD, KOFFING = 1, 2, 3, 4  # faces of the d4


def trainer(at="L3"):
    return red(at, items=(Item.POKE_BALL,))


def test_picking_up_an_adjacent_item_is_a_minor_action():
    loot = (Loot(Item.BAT, square("L8")), Loot(Item.HEART, square("H5")))
    table = Table(red("L7"), blue("B5"), loot=loot)
    assert table.aims("pick-up") == {"L8"}
    table.do("pick-up", "L8")
    assert (table.a.items, table.state.loot) == ((Item.BAT,), loot[1:])
    assert table.state.turn.actions == (ActionType.STANDARD, ActionType.MOVE)


def test_starman_resists_five_and_all_pushes_until_the_end_of_the_next_turn():
    table = Table(red("L7", items=(Item.STARMAN,)), blue("L8")).do("starman").end()
    table.do("basic", "L7", HIT, 6).end()
    assert (table.places, table.a.hp, table.a.items, table.a.resist) == ("L7 L8", 29, (), 5)
    assert table.end().a.resist == 0


def test_the_hammers_holder_is_dazed_and_cannot_fly_until_it_is_dropped():
    table = Table(red("H5", items=(Item.HAMMER,)), blue("L8"))
    assert (table.aims("move"), table.a.is_dazed) == ({"H4", "H6"}, True)
    assert "L5" in table.do("drop").aims("move")
    assert (table.a.is_dazed, table.state.loot) == (False, ())


@pytest.mark.parametrize(("face", "hp"), [(HIT, 10), (MISS, 20), (1, 20)])
def test_the_hammer_strikes_whoever_comes_to_be_in_its_aura(face, hp):
    table = Table(red("L4", items=(Item.HAMMER,)), blue("L6")).do("move", "L5", face)
    assert (table.places, table.b.hp, table.a.is_prone) == ("L5 L9", hp, False)


def test_the_hammer_strikes_friends_too_but_once_a_turn():
    table = Table(red("L3", items=(Item.HAMMER,)), red("L5"), blue("B5"))
    table.do("move", "L4", MISS).do("action-point").do("move", "L7")
    assert (table.places, table.b.hp) == ("L7 L8 B5", 20)


def test_the_hammer_strikes_whoever_starts_a_turn_in_its_aura():
    table = Table(red("L4", items=(Item.HAMMER,)), blue("L5"), auras=((1, 2),)).end(MISS)
    assert (table.places, table.b.hp) == ("L4 L8", 20)


def test_the_ray_gun_is_a_minor_shot_with_escalating_returns():
    table = Table(red("L3", items=(Item.RAY_GUN,)), blue("L7", hp=22))
    assert table.do("ray-gun", "L7", HIT).places == "L3 L8"
    assert (table.do("ray-gun", "L8", HIT).places, table.b.hp) == ("L3 L10", 12)


def test_a_heart_container_heals_fully_and_ends_what_a_save_can_end():
    ills = having(Condition.DAZED, until=Until.SAVE) + having(Condition.SLOWED)
    table = Table(red("L3", hp=2, items=(Item.HEART,), effects=ills), blue("B5")).do("heart")
    assert (table.a.hp, table.a.labels, table.a.items) == (30, ["slowed"], ())


@pytest.mark.parametrize("aim", ["L9", "L7"])
def test_a_poke_ball_needs_a_free_square_within_five(aim):
    with pytest.raises(Refusal, match="cannot be aimed"):
        Table(trainer(), blue("L7")).do("throw", aim)


def test_snorlax_crushes_through_floors_and_spares_nobody():
    table = Table(trainer(), blue("H5")).do("throw", "J5", SNORLAX, 2, 3, MISS, HIT)
    assert (table.a.hp, table.a.items) == (30, ())
    assert (table.b.hp, table.b.labels) == (25, ["prone", "unconscious"])


def test_starmie_fires_again_until_it_misses():
    table = Table(trainer(), blue("L6")).do("throw", "L5", STARMIE, 2, HIT, 3, HIT, 4, MISS)
    assert (table.places, table.b.hp) == ("L3 L8", 23)


def test_starmie_stops_when_its_target_leaves_the_line():
    table = Table(trainer(), blue("L10")).do("throw", "L5", STARMIE, 2, HIT, 3)
    assert (table.places, table.log.count("Starmie hits")) == ("L3 L11", 1)


def test_charizard_burns_and_pushes_two_but_not_through_floors():
    table = Table(trainer("L12"), blue("L5"), blue("H5")).do("throw", "J7", CHARIZARD, HIT, 1, 2)
    assert (table.places, table.b.hp) == ("L12 L3 H5", 27)


def test_koffing_pulls_poisons_and_dazes_and_one_save_ends_both():
    table = Table(trainer(), blue("L12")).do("throw", "L8", KOFFING, HIT).end()
    assert (table.places, table.b.hp, table.b.is_dazed) == ("L3 L10", 20, True)
    assert table.end(10).b.effects == ()
