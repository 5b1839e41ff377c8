from battles.log.jobs import MOST_TIMEOUTS
from battles.ticks.engine import commands
from battles.ticks.engine.fighters import Way
from ssq_site.jobs.models import Job
from ssq_site.jobs.queue import run_due
from tests.battles.ticks.table import Table
from tests.battles.waiting import is_awaited, time_passes
from tests.factories import QuesterFactory, fresh


def test_the_front_page_lists_the_battles_that_wait_for_each_person(cast):
    table = Table(cast)
    assert [is_awaited(person) for person in (cast.owner, cast.fellow, cast.gm)] == [
        True,
        False,
        False,
    ]
    table.say(cast.owner, "/inactive")
    assert [is_awaited(person) for person in (cast.owner, cast.gm)] == [False, True]


def test_a_paused_battle_waits_for_nobody_and_takes_no_players_command(cast, dice):
    table = Table(cast)
    table.post(cast.gm, "set_timer", seconds=30)
    table.post(cast.gm, "pause", is_paused="true")
    assert "paused" in table.attack(cast.owner)
    assert (is_awaited(cast.owner), time_passes(), table.say(cast.owner, "Night all")) == (
        False,
        0,
        "",
    )
    table.post(cast.gm, "pause", is_paused="false")
    assert table.attack(cast.owner) == ""


def test_the_timer_makes_an_absent_player_idle_and_never_hurries_the_gm(cast):
    table = Table(cast)
    table.post(cast.gm, "set_timer", seconds=60)
    assert (run_due(), time_passes(), time_passes()) == (0, 1, 0)
    assert "Time is up.\nBrick is Idle." in table.log(cast.spectator)


def test_the_timer_answers_a_defence(cast, dice):
    table = Table(cast, first="Goomba")
    table.send(commands.SetStanding(Way.ASK, fighter=table["Brick"].id))
    table.post(cast.gm, "set_timer", seconds=30)
    table.attack(cast.gm, on="Brick")
    time_passes()
    assert (table["Brick"].damage, table.state.prompts) == (5, ())


def test_a_timer_that_fires_after_the_player_has_acted_does_nothing(cast, dice):
    table = Table(cast)
    table.post(cast.gm, "set_timer", seconds=30)
    overtaken = Job.objects.get()
    table.attack(cast.owner)
    Job.objects.update(arguments=overtaken.arguments)
    time_passes()
    assert fresh(table.battle).version == table.battle.version


def test_an_empty_table_pauses_itself(cast):
    table = Table(
        cast, party=[cast.quester, QuesterFactory(member=cast.fellow.member)], free_for_all=True
    )
    table.do(cast.gm, "remove", fighter=table["Goomba"].id)
    table.post(cast.gm, "set_timer", seconds=30)
    assert sum(time_passes() for _ in range(20)) == MOST_TIMEOUTS + 1
    assert fresh(table.battle).is_paused


def test_the_timer_answers_an_ignored_test_and_leaves_the_enemys_turn_to_the_gm(cast, dice):
    table = Table(cast, first="Goomba")
    table.post(cast.gm, "set_timer", seconds=30)
    table.do(cast.gm, "call-test", fighter=table["Brick"].id, ability="athletics", needs=1)
    assert (time_passes(), time_passes()) == (1, 0)
    assert (table.state.prompts, table.state.active.name) == ((), "Goomba")
    assert "Time is up.\nBrick’s Athletics test" in table.log(cast.owner)


def test_the_timer_never_rules_for_the_gm(cast, dice):
    table = Table(cast)
    table.post(cast.gm, "set_timer", seconds=30)
    table.do(cast.gm, "call-test", fighter=table["Brick"].id, ability="athletics", needs=1)
    table.turn(cast.owner, "custom", name="Chandelier", damage=0, speed=5, rate=2)
    assert (time_passes(), time_passes()) == (1, 0)
    assert [prompt.action.name for prompt in table.state.prompts] == ["Chandelier"]
