import pytest
from msgspec.structs import replace

from battles.arena.engine.items import Item
from battles.arena.engine.odds import odds
from battles.arena.engine.powers import (
    ActionType,
    Amount,
    Condition,
    Power,
    Reach,
    Until,
    Use,
    Whom,
)
from characters.rules.refusal import Refusal
from tests.battles.arena.table import HIT, JAB, MISS, PLAIN, Table, attack, blue, having, red

SHOT = attack(reach=Reach.RANGED, range=10)
BLAST = attack(reach=Reach.AREA, range=10, burst=1, whom=Whom.EVERYONE)


def needs(table, power=JAB):
    """The face of the d20 that A needs against B."""
    chances = odds(table.state, power, table.b, table.a, table.a.square)
    return chances.defence.total - chances.bonus.total


def test_an_attack_hits_when_it_equals_the_defence():
    assert Table(red("L7"), blue("L8")).do("basic", "L8", 10, 4).b.hp == 26
    assert Table(red("L7"), blue("L8")).do("basic", "L8", 9).b.hp == 30


def test_a_natural_1_misses_and_is_a_failure_that_drops_items():
    table = Table(red("L7", attack(bonus=20), items=(Item.BAT,)), blue("L8")).do("1", "L8", 1)
    assert (table.b.hp, table.a.is_prone, table.a.items) == (30, True, ())


def test_a_failure_in_mid_air_falls_at_once():
    assert Table(red("G7"), blue("H6")).do("basic", "H6", 1, 3, 3).places == "L7 H6"


def test_a_natural_20_hits_and_is_critical_only_if_the_total_hits():
    assert Table(red("L7"), blue("L8")).do("basic", "L8", 20).b.hp == 24
    armoured = blue("L8", sheet=replace(PLAIN, ac=30))
    assert Table(red("L7"), armoured).do("basic", "L8", 20, 2).b.hp == 28


@pytest.mark.parametrize("bonus", range(-10, 20))
def test_the_chance_shown_counts_the_faces_that_hit(bonus):
    table = Table(red("L7"), blue("L8"))
    chances = odds(table.state, attack(bonus=bonus), table.b, table.a, table.a.square)
    assert chances.chance * 20 == sum(map(chances.hits, range(1, 21)))


def test_flankers_stand_on_opposite_squares_and_are_not_dazed():
    assert needs(Table(red("L7"), blue("L8"), red("L9"))) == 8
    assert needs(Table(red("L7"), blue("L8"), red("K9"))) == 10
    assert needs(Table(red("L7"), blue("L8"), red("L9", effects=having(Condition.DAZED)))) == 10


def test_another_enemy_on_the_line_is_cover_and_an_ally_is_not():
    assert needs(Table(red("L4"), blue("L8"), blue("L6")), SHOT) == 12
    assert needs(Table(red("L4"), blue("L8"), red("L6")), SHOT) == 10


def test_prone_is_easy_to_stab_hard_to_shoot_and_attacks_at_minus_two():
    assert needs(Table(red("L7"), blue("L8", is_prone=True))) == 8
    assert needs(Table(red("L4"), blue("L8", is_prone=True)), SHOT) == 12
    assert needs(Table(red("L7", is_prone=True), blue("L8"))) == 12


@pytest.mark.parametrize(
    ("condition", "face"),
    [(Condition.DAZED, 8), (Condition.STUNNED, 8), (Condition.UNCONSCIOUS, 3)],
)
def test_conditions_that_grant_combat_advantage(condition, face):
    assert needs(Table(red("L7"), blue("L8", effects=having(condition)))) == face


def test_the_marked_attack_others_at_minus_two():
    assert needs(Table(red("L7", effects=having(Condition.MARKED, source=2)), blue("L8"))) == 10
    assert needs(Table(red("L7", effects=having(Condition.MARKED, source=3)), blue("L8"))) == 12


def test_floors_block_line_of_effect_but_touching_an_end_does_not():
    assert Table(red("L5", SHOT), blue("H5")).aims("1") == set()
    assert Table(red("L10", SHOT), blue("H6")).aims("1") == {"H6"}


def test_an_adjacent_square_can_be_targeted_through_a_floor():
    assert Table(red("I5"), blue("H5")).aims("basic") == {"H5"}


def test_a_burst_rolls_damage_once_and_to_hit_each_creature():
    table = Table(red("L3", BLAST), blue("L8"), blue("L9"), red("L7"))
    table.do("1", "L8", 5, HIT, MISS, HIT)
    assert (table.b.hp, table.c.hp, table.d.hp) == (25, 25, 30)


def test_a_burst_needs_line_of_effect_from_its_origin():
    table = Table(red("L9", replace(BLAST, burst=2)), blue("H5"), blue("L5"))
    table.do("1", "J5", 5, HIT)
    assert (table.b.hp, table.c.hp) == (30, 25)


def test_death_from_above_adds_five_to_melee_only():
    assert Table(red("K7"), blue("L8")).do("basic", "L8", HIT, 1).b.hp == 24
    assert Table(red("J6", SHOT), blue("L8")).do("1", "L8", HIT, 1).b.hp == 29


def test_a_striker_deals_more_with_combat_advantage():
    table = Table(red("L7", attack(sneak=Amount(2, 6))), blue("L8", is_prone=True))
    assert table.do("1", "L8", HIT, 1, 2, 3).b.hp == 24


def test_the_weakened_and_a_miss_each_deal_half():
    weak = red("L7", effects=having(Condition.WEAKENED))
    assert Table(weak, blue("L8")).do("basic", "L8", HIT, 5).b.hp == 28
    table = Table(red("L7", attack(half_on_miss=True)), blue("L8")).do("1", "L8", MISS, 6)
    assert (table.b.hp, table.places) == (27, "L7 L8")


def test_resistance_and_then_temporary_hp_come_off_the_damage():
    table = Table(red("L7"), blue("L8", temp_hp=1, effects=having(resist=2)))
    table.do("basic", "L8", HIT, 6)
    assert (table.b.hp, table.b.temp_hp) == (27, 0)


def test_bloodied_at_half_dying_at_zero_and_dead_at_minus_the_bloodied_value():
    def after(hp):
        return Table(red("L4"), blue("L5", hp=hp)).do("basic", "L5", HIT, 1, most=0).b

    assert (after(17).is_bloodied, after(16).is_bloodied) == (False, True)
    assert (after(1).is_dying, after(1).is_prone) == (True, True)
    assert (after(-13).deaths, after(-14).deaths, after(-14).square) == (0, 1, None)


@pytest.mark.parametrize(
    ("face", "failed", "hp", "deaths"), [(9, 0, -2, 0), (9, 2, 0, 1), (10, 2, -2, 0), (20, 2, 7, 0)]
)
def test_death_saves(face, failed, hp, deaths):
    table = Table(red("L7", hp=1, failed_saves=failed), blue("L6"))
    table.do("move", "L9", HIT, 3, face)
    assert (table.a.hp, table.a.deaths, table.state.active.name) == (hp, deaths, "B")


def test_a_surge_heals_a_quarter_counted_from_zero():
    mend = Power(
        "Mend", ActionType.MINOR, reach=Reach.RANGED, range=5, whom=Whom.ALLIES, surge=True
    )
    table = Table(red("L4", mend), red("L6", hp=-9), blue("B5")).do("1", "L6")
    assert (table.b.hp, table.b.surges) == (7, 3)


def test_second_wind_heals_and_guards_until_the_next_turn_once_an_encounter():
    table = Table(red("L7", hp=10), blue("L8")).do("second-wind").end().do("basic", "L7", 11).end()
    assert (table.a.hp, table.a.effects) == (17, ())
    with pytest.raises(Refusal, match="Used up"):
        table.do("second-wind")


def test_powers_run_out_of_uses_and_points():
    twice = attack(action=ActionType.FREE, use=Use.ENCOUNTER, uses=2)
    table = Table(red("L7", twice, attack(points=1)), blue("L8"))
    table.do("1", "L8", MISS).do("1", "L8", MISS)
    with pytest.raises(Refusal, match="Used up"):
        table.do("1", "L8")
    with pytest.raises(Refusal, match="power points"):
        table.do("2", "L8")


def test_ongoing_damage_lands_first_does_not_stack_by_type_and_a_save_ends_it():
    burns = [having(until=Until.SAVE, ongoing=n, damage_type=kind)[0] for n, kind in _BURNS]
    table = Table(red("L4"), blue("L8", effects=tuple(burns))).end()
    assert table.b.hp == 30 - 5 - 2
    assert [effect.ongoing for effect in table.end(10, 9, 10).b.effects] == [5]


_BURNS = [(3, "fire"), (5, "fire"), (2, "acid")]


@pytest.mark.parametrize(
    ("until", "turns"), [(Until.TARGETS_END, 2), (Until.USERS_START, 2), (Until.USERS_END, 3)]
)
def test_durations(until, turns):
    table = Table(red("L7", attack(conditions=(Condition.SLOWED,), until=until)), blue("L8"))
    table.do("1", "L8", HIT, 1)
    for _ in range(turns):
        assert table.b.has(Condition.SLOWED)
        table.end()
    assert not table.b.effects


def test_a_stunned_fighters_turn_passes_by_itself():
    table = Table(red("L4"), blue("L8", effects=having(Condition.STUNNED)), red("L6")).end()
    assert table.state.active.name == "C"


def test_being_knocked_down_again_drops_what_was_picked_up_while_prone():
    crawler = blue("L9", is_prone=True, items=(Item.HAMMER,))
    shot = attack(reach=Reach.RANGED, range=9, conditions=(Condition.UNCONSCIOUS,))
    assert Table(red("L4", shot), crawler).do("1", "L9", HIT).b.items == ()


def test_the_log_names_whose_turn_ends_a_condition():
    table = Table(red("L4", attack(conditions=(Condition.DAZED,))), blue("L5")).do("1", "L5", HIT)
    assert "B: dazed (until the end of A’s next turn)" in table.log


@pytest.mark.parametrize(("first", "second", "saves"), [(2, 3, 2), (3, 3, 1)])
def test_ongoing_damage_is_of_one_type_however_it_is_spelt(first, second, saves):
    def chill(amount, damage_type):
        return Power("Chill", ActionType.MINOR, ongoing=amount, damage_type=damage_type)

    table = Table(red("L7", chill(first, "Cold"), chill(second, "cold")), blue("L8"))
    table.do("1", "L8").do("2", "L8").end()
    assert (table.b.hp, len(table.b.effects)) == (27, saves)


def test_a_hit_leaves_the_dashes_in_a_name_alone():
    table = Table(red("L7", replace(attack(), name="Hit -n- Run")), blue("L8", hp=1))
    table.do("1", "L8", HIT, 3)
    assert "A’s Hit -n- Run hits B: 3 damage, leaving −2 HP." in table.log
