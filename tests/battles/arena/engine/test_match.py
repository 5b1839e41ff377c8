"""Initiative, respawning, Killing Spree, the clock and the score."""

import pytest
from msgspec.structs import replace

from battles.arena.engine import commands
from battles.arena.engine.dungeoneers import Standing
from battles.arena.engine.items import Item
from battles.arena.engine.land import Terrain
from battles.arena.engine.powers import ActionType, Condition, Reach, Until, Use
from battles.arena.engine.state import Options
from characters.rules.refusal import Refusal
from tests.battles.arena.table import HIT, PLAIN, Table, attack, blue, having, red

SWEEP = attack(reach=Reach.CLOSE, burst=1, action=ActionType.FREE)


def test_the_lowest_initiative_goes_first_and_spawns_on_a_random_platform():
    quick = replace(PLAIN, initiative=5)
    table = Table(red(None, sheet=quick), blue(None), round=0).send(commands.Start(), 6, 10, 3)
    assert (table.state.order, table.places, table.b.hp) == ((2, 1), "- B11", 30)
    assert table.state.deaths == (0, 0)


def test_a_match_needs_two_teams():
    with pytest.raises(Refusal, match="Each team"):
        Table(red(None), round=0).send(commands.Start())


def test_the_dying_die_and_respawn_with_everything_but_dailies_and_action_points():
    powers = attack(use=Use.ENCOUNTER), attack(use=Use.DAILY)
    worn = {"spent": ("1", "2", "second-wind"), "surges": 0, "points": 0, "action_points": 0}
    worn |= {"failed_saves": 2, "is_prone": True, "effects": having(Condition.SLOWED)}
    dying = blue("L8", *powers, sheet=replace(PLAIN, points=2), hp=-3, **worn)
    table = Table(red("L4"), dying).end(4)
    b = table.b
    assert (table.places, table.state.deaths) == ("L4 E13", (0, 1))
    assert (b.hp, b.surges, b.points, b.spent, b.action_points) == (30, 4, 2, ("2",), 0)
    assert (b.failed_saves, b.labels) == (0, [])


@pytest.mark.parametrize("spawner", [red, blue])
def test_whoever_stands_on_the_platform_dies_friend_or_foe(spawner):
    table = Table(red("E3"), spawner(None), blue("L8")).end(1)
    assert (table.places, table.state.deaths) == ("- E3 L8", (1, 0))


def test_a_removed_dungeoneer_blocks_no_square_and_dies_to_no_respawn():
    table = Table(red("H4"), blue(None), red("E3")).send(commands.Remove(3))
    assert "E3" in table.aims("move")
    assert (table.end(1).places, table.state.deaths) == ("H4 E3", (0, 0))


def test_removing_the_active_dungeoneer_passes_the_turn_on():
    table = Table(red("L4"), blue("L6"), red("L8")).send(commands.Remove(1))
    assert (table.state.active.name, table.state.round) == ("B", 1)


@pytest.mark.parametrize(("round", "name"), [(0, "Plain"), (1, "Plain 2")])
def test_a_removed_dungeoneers_name_is_free_again_only_in_the_lobby(round, name):
    table = Table(red("L4"), blue("L8"), round=round).send(commands.Join(PLAIN, 0))
    table.send(commands.Remove(max(table.state.fighters))).send(commands.Join(PLAIN, 0))
    assert [fighter.name for fighter in table.state.team(0)] == ["A", name]


def test_a_turn_starts_with_respawn_and_then_the_terrain():
    table = Table(red("L4"), blue(None), terrain=Terrain.SECTOR_Z).end(1, HIT, 2, 2)
    assert (table.places, table.b.hp) == ("L4 E3", 26)


def test_a_turn_ends_with_saves_and_then_gravity():
    table = Table(red("J8", effects=having(Condition.SLOWED, until=Until.SAVE)), blue("L4"))
    assert (table.end(10, 3).a.effects, table.a.hp) == ((), 27)


def test_felling_two_enemies_in_a_turn_gives_one_action_point():
    table = Table(red("L8", SWEEP), blue("L7", hp=1), blue("L9", hp=1), blue("K8", hp=2))
    table.do("1", "L8", 1, HIT, HIT, HIT).do("1", "L8", 1, HIT, HIT, HIT)
    assert (table.d.is_dying, table.a.action_points) == (True, 2)


def test_those_already_dying_do_not_count_for_a_spree():
    table = Table(red("L8", SWEEP), blue("L7", hp=1), blue("L9", hp=0))
    assert table.do("1", "L8", 1, HIT, HIT).a.action_points == 1


def test_a_fall_that_it_caused_counts_for_a_spree():
    jab = attack(action=ActionType.FREE)
    table = Table(red("L12", jab, items=(Item.BAT,)), blue("L13"), blue("L11", hp=1))
    table.do("1", "L13", HIT, 1).do("1", "L11", HIT, 1).end()
    assert table.a.action_points == 2


def test_its_pokemon_counts_for_a_spree():
    table = Table(red("L3", items=(Item.POKE_BALL,)), blue("L7", hp=1), blue("L9", hp=1))
    assert table.do("throw", "L8", 3, 1, 1, HIT, HIT).a.action_points == 2


def test_after_twelve_rounds_the_team_with_fewer_deaths_wins_and_the_dying_count():
    table = Table(red("H4", hp=1), blue("H5"), round=12, deaths=(2, 2)).end()
    table.do("basic", "H4", HIT, 1, most=0).end()
    assert table.state.result == "Blue wins, with 2 deaths to 3."
    with pytest.raises(Refusal, match="over"):
        table.send(commands.CallOff())


def test_when_the_clock_runs_out_the_round_is_finished():
    table = Table(red("L4"), blue("L8"), deaths=(0, 1), seconds=3590, clock=1000).end(now=1020)
    assert not table.state.result
    assert table.end(now=1021).state.result.startswith("Red wins")


def test_a_long_break_costs_the_clock_only_five_minutes():
    assert Table(red("L4"), blue("L8"), clock=1).end(now=90_000).state.seconds == 300


def test_a_match_may_have_no_clock():
    table = Table(red("L4"), blue("L8"), deaths=(0, 1), seconds=9999, options=Options(minutes=0))
    assert not table.end().end().state.result


def test_a_tie_rerolls_initiative_and_the_next_death_decides():
    table = Table(red("H4"), blue("H5"), round=12).end().end(1, 18, 3)
    assert (table.state.is_sudden_death, table.state.order) == (True, (2, 1))
    table.send(commands.ChangeHp(1, -99))
    assert table.state.result == "Blue wins in sudden death, with 0 deaths to 1."


def test_in_sudden_death_an_effect_finishes_before_the_scores_are_compared():
    table = Table(red("L1"), blue("L15"), red("L8"), round=13, is_sudden_death=True).end()
    assert (table.state.deaths, table.state.result) == ((1, 1), "")


def test_a_pit_is_a_kill_for_whoever_pushed_and_overkill_is_not_counted():
    table = Table(red("L12", items=(Item.BAT,)), blue("L13")).do("basic", "L13", HIT, 1).end()
    assert (table.a.kills, table.a.dealt, table.b.deaths) == (1, 30, 1)


def test_the_computer_can_play_out_just_one_turn():
    table = Table(red("E3"), blue("L13"))
    assert table.send(commands.Autopilot(1, table.state.turn.id)).state.active.name == "B"
    assert str(table.a.square) != "E3"


def test_the_computer_answers_a_question_and_leaves_the_turn_to_its_player():
    table = Table(red("L13", catching=Standing.ASK), blue("L12")).do("move", "K13", HIT, 1)
    assert table.state.question.fighter == 1
    table.send(commands.Autopilot(1, table.state.turn.id))
    assert "hangs on at L13" in table.log
    assert (table.state.question, table.state.active.name, table.state.turn.done) == (None, "A", 1)


def test_a_late_command_changes_nothing():
    table = Table(red("L4"), blue("L8"))
    late = commands.EndTurn(1, table.state.turn.id)
    with pytest.raises(Refusal, match="That turn is over"):
        table.end().send(late)
