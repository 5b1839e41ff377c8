import pytest
from hypothesis import given
from hypothesis import strategies as st

from battles.log.lines import GM, SPECTATOR
from battles.ticks.engine import commands
from battles.ticks.engine.picture import picture
from characters.rules import Refusal
from tests.battles.ticks.fights import Fight, fighter


def manual_example():
    fight = Fight(
        *(fighter(name, initiative=6) for name in ("Mario", "Bowser", "Pichu")), start=False
    )
    return fight.do(commands.CallInitiative()).do(commands.RollForAll(), (6, 5), (6, 2), (6, 6))


def trio():
    return Fight(fighter("A", lives=1), fighter("B"), fighter("C"))


def test_the_best_roll_starts_on_tick_0_and_the_rest_on_best_minus_own():
    assert manual_example().order == [("Pichu", 0), ("Mario", 1), ("Bowser", 4)]


def test_the_lowest_tick_acts_and_rises_by_its_speed():
    fight, turns = manual_example(), []
    for speed in (3, 5, 6, 5):
        name = fight.active
        turns.append((name, fight.end(speed)[name].tick))
    assert turns == [("Pichu", 3), ("Mario", 6), ("Pichu", 9), ("Bowser", 9)]
    assert fight.order == [("Mario", 6), ("Pichu", 9), ("Bowser", 9)]


def test_an_opening_tie_goes_to_the_higher_initiative_level():
    fight = Fight(fighter("Slow", initiative=2), fighter("Quick", initiative=4), start=False)
    fight.do(commands.CallInitiative()).do(commands.RollForAll(), (2, 1), (4, 1))
    assert fight.active == "Quick"


def test_then_to_a_roll_off_which_is_rolled_again_on_a_tie():
    fight = Fight(start=False).do(commands.CallInitiative())
    fight.do(commands.RollForAll(), faces=[1, 1, 4, 4, 2, 9])
    assert fight.active == "Bowser"
    assert "Mario (4), Bowser (4), Mario (2) and Bowser (9)" in fight.log()


def test_the_track_waits_for_every_initiative_roll_and_takes_one_each():
    fight = Fight(start=False).do(commands.CallInitiative()).on("Mario", commands.RollInitiative)
    assert picture(fight.state, SPECTATOR).headline == "Waiting for Bowser"
    with pytest.raises(Refusal, match="already rolled"):
        fight.on("Mario", commands.RollInitiative)
    assert fight.on("Bowser", commands.RollInitiative, rolls=[(1, 1)]).active == "Bowser"


def test_a_battle_needs_two_sides():
    with pytest.raises(Refusal, match="two sides"):
        Fight(fighter("A", "Red"), fighter("B", "Red"))


@pytest.mark.parametrize(("rolled", "tick"), [(2, 5), (6, 1), (9, 1)])
def test_a_late_arrival_starts_as_far_behind_as_it_rolled_and_never_in_the_past(rolled, tick):
    fight = manual_example().end(3)
    fight.do(commands.Join((fighter("Wario", initiative=6),)), (6, rolled))
    assert fight["Wario"].tick == tick
    assert fight.active == "Mario"


def test_adding_an_enemy_in_the_middle_of_a_turn_changes_nothing_else():
    fight = trio().act().end().act()
    turn, before = fight.state.turn, [(f.tick, f.place, f.dv) for f in fight.state.order]
    fight.do(commands.Join((fighter("Late", enemy=True),)))
    assert fight.state.turn == turn
    assert [(f.tick, f.place, f.dv) for f in fight.state.order if f.name != "Late"] == before


def test_knocking_out_someone_who_has_acted_skips_nobody():
    fight = trio().end(4).on("A", commands.Override, health=1).act(on="A").end()
    assert fight["A"].lives == 0
    assert fight.active == "C"


def test_removing_the_active_fighter_hands_the_turn_to_the_lowest_tick():
    fight = trio().asks("B").act(on="B").on("A", commands.Remove)
    assert (fight.active, fight.state.prompts, fight["B"].damage) == ("B", (), 0)


def test_removing_everyone_is_a_draw():
    fight = trio()
    for name in "ABC":
        fight.on(name, commands.Remove)
    assert picture(fight.state, GM).headline == "It is a draw."


def test_the_gm_may_swap_tied_fighters():
    fight = trio()
    assert fight.on("A", commands.Swap, fight["C"].id).active == "C"
    with pytest.raises(Refusal, match="same tick"):
        fight.end(3).on("A", commands.Swap, fight["C"].id)


def test_a_typed_end_reports_the_order_and_cannot_undercut_the_combo():
    fight = Fight().act("smash")
    with pytest.raises(Refusal, match="can be 6 to 30"):
        fight.end(4)
    assert "The order is now: | Bowser (0), Mario (7)" in fight.end(7).log()


def test_a_command_for_a_turn_that_is_over_does_nothing():
    fight = Fight()
    late = commands.EndTurn(4, fighter=fight["Mario"].id, turn=fight.state.turn.id)
    fight.do(late).end(30)
    assert fight.active == "Mario"
    with pytest.raises(Refusal, match="That turn is over"):
        fight.do(late)


def test_enemies_of_one_kind_are_numbered():
    goomba = fighter("Goomba", "Enemies", enemy=True)
    fight = Fight(fighter("Mario"), goomba, goomba, goomba).do(commands.Join((goomba,)))
    assert [f.name for f in fight.state.fighters.values()][1:] == [
        f"Goomba {n}" for n in (1, 2, 3, 4)
    ]


def test_a_battle_holds_sixty_fighters():
    fight = Fight(*[fighter("Goomba")] * 60, start=False)
    with pytest.raises(Refusal, match="at most 60 fighters"):
        fight.do(commands.Join((fighter("One more"),)))


@given(st.integers(2, 5), st.lists(st.integers(1, 10), max_size=25))
def test_the_order_is_always_that_of_a_queue_sorted_by_tick(fighters, speeds):
    fight = Fight(*(fighter(name) for name in "ABCDE"[:fighters]))
    queue = [(name, 0) for name in "ABCDE"[:fighters]]
    for speed in speeds:
        name, tick = queue.pop(0)
        assert fight.active == name
        queue = sorted([*queue, (name, tick + speed)], key=lambda pair: pair[1])  # a stable sort
        assert fight.end(speed).order == queue
