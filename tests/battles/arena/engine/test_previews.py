from battles.arena.engine.items import Item
from battles.arena.engine.land import Scenery, Terrain
from battles.arena.engine.previews import of_ending
from battles.arena.engine.squares import square
from battles.arena.engine.stage import STANDARD
from battles.arena.engine.state import Loot
from tests.battles.arena.table import Table, blue, red


def test_a_move_shows_its_path_who_it_provokes_and_the_fall_that_it_would_end_in():
    seen = Table(red("L8"), blue("L9")).preview("move", "H8")
    assert seen.facts == ["L8 → K8 → J8 → I8 → H8."]
    assert seen.warnings == [
        "Provokes an opportunity attack from B (55% to hit).",
        "If the turn ends on H8: a fall to L8, for 2d10 damage and prone.",
    ]


def test_a_move_warns_of_pits_and_lava():
    assert "pit, for 100" in Table(red("L3"), blue("L9")).preview("move", "L2").warnings[0]
    table = Table(red("H6"), blue("L9"), terrain=Terrain.ZEBES)
    assert table.preview("move", "I7").warnings == [
        "The lava deals 10 fire damage.",
        "Planet Zebes ends with this round: a fall from I7 to L7, for 1d10 damage.",
    ]


def test_an_attack_shows_its_chance_and_each_way_that_the_push_could_end():
    assert Table(red("L11"), blue("L12", hp=18)).preview("basic", "L12").facts == [
        "B: 55% to hit, 1–6 damage.",
        "If left unbloodied: pushed to L13.",
        "If left bloodied: pushed to L14, then a fall into the pit, for 100 damage "
        "(it can save to hang on at L13).",
    ]


def test_a_drop_onto_someone_says_where_the_faller_would_end_up():
    assert Table(red("H10"), blue("H12")).preview("move", "G12").warnings[-1] == (
        "If the turn ends on G12: a drop to H12; H12 is taken by B, so A would end up on H11."
    )
    crowd = Table(red("F7"), blue("D7"), blue("D8"), blue("D9"))
    assert "end up on B5 (a respawn platform)." in crowd.preview("move", "C7").warnings[-1]


def test_a_fall_onto_someone_hurts_both_and_may_end_on_either_side():
    assert Table(red("L5"), blue("L8")).preview("move", "J8").warnings[-1] == (
        "If the turn ends on J8: a fall to L8, for 1d10 damage and prone; "
        "L8 is taken by B, who would take the same, so A would end up on L7 or L9."
    )


def test_a_drop_back_to_ones_own_square_is_harmless():
    seen = Table(red("H12"), blue("L5")).preview("move", "G12")
    assert (seen.facts[-1], seen.warnings) == (
        "If the turn ends on G12: a harmless drop to H12.",
        [],
    )


def test_a_push_over_someone_says_where_the_target_would_end_up():
    seen = Table(red("H11"), blue("H12"), blue("L13")).preview("basic", "H12")
    assert "L13 is taken by C, who would take the same, so B would end up on L12" in seen.facts[1]


def test_a_drop_or_a_push_into_lava_names_its_damage():
    burns = "in the lava, which deals 10 fire damage to whoever starts a turn in it"
    table = Table(red("H11"), blue("H12"), terrain=Terrain.ZEBES)
    assert f"pushed to H13, then a drop to I13, {burns}" in table.preview("basic", "H12").facts[1]
    assert table.preview("move", "H9").warnings[1].endswith(f"a drop to I9, {burns}.")
    wading = Table(red("I7"), blue("I8"), terrain=Terrain.ZEBES)
    assert wading.preview("basic", "I8").facts[1] == f"On a hit: pushed to I9, {burns}."


def test_an_opportunity_attacks_chance_counts_flanking():
    assert Table(red("L8"), blue("L7"), blue("L9")).preview("move", "K8").warnings[0] == (
        "Provokes an opportunity attack from B (65% to hit) and C (65% to hit)."
    )


def test_a_path_does_not_swerve_from_an_enemy_that_it_has_already_provoked():
    seen = Table(red("H11"), blue("H12")).preview("move", "G14")
    assert seen.facts[0] == "H11 → G12 → G13 → G14."


def ending_on(place, **state):
    table = Table(red(place), blue("L9"), **state)
    return of_ending(table.state, table.a).warnings


def test_ending_a_turn_warns_of_ground_that_goes_with_the_terrain():
    sky = Scenery(Terrain.SECTOR_Z, jets=STANDARD.jets)
    assert ending_on("F7", scenery=sky) == [
        "Sector Z ends with this round: a fall from F7 to L7, for 3d10 damage."
    ]
    assert ending_on("H5", scenery=sky) == []
    assert "into the pit, for 100" in ending_on("I1", terrain=Terrain.ZEBES)[0]


def test_ending_a_turn_warns_of_a_respawn_platform():
    assert ending_on("E3") == ["E3 is a respawn platform: anyone who spawns there kills you."]


def test_an_item_says_what_it_does_before_it_is_picked_up():
    table = Table(red("L7"), blue("H5"), loot=(Loot(Item.HAMMER, square("L8")),))
    name, card = table.preview("pick-up", "L8").facts
    assert name == "Hammer."
    assert card.startswith("You are dazed and cannot fly")


def test_a_push_that_can_go_nowhere_offers_no_choice_of_length():
    assert Table(red("L7"), blue("L8"), blue("L9")).preview("basic", "L8").longest_push == 0
    assert Table(red("L7"), blue("L8")).preview("basic", "L8").longest_push == 1


def test_a_charge_that_must_end_in_the_air_suggests_the_least_fall():
    seen = Table(red("E13"), blue("D9"), blue("D8")).preview("charge", "D9")
    assert list(map(str, seen.ends)) == ["E10", "C10", "D10"]


def test_a_charge_does_not_suggest_a_needless_last_step_past_its_target():
    seen = Table(red("D9"), blue("H11")).preview("charge", "H11")
    assert (str(seen.path[-1]), seen.warnings) == ("G10", [])


def test_a_poke_ball_names_whom_snorlax_and_starmie_could_reach_too():
    table = Table(red("G3", items=(Item.POKE_BALL,)), blue("J5"), blue("G10"), blue("L12"))
    assert table.preview("throw", "G5").facts == [
        "A d4 picks the Pokémon. It could hit: A, B and C."
    ]
