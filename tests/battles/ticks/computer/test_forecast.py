"""How hard is this?"""

from uuid import uuid4

import pytest

from battles.ticks import forecasts, trials
from battles.ticks.engine import commands
from battles.ticks.engine.forecast import interval, summary
from battles.ticks.models import Forecast
from ssq_site.jobs.models import Job
from ssq_site.jobs.queue import run_due
from tests.battles.ticks.fights import fighter, move
from tests.battles.ticks.table import Table
from tests.cast import text
from tests.factories import fresh
from tests.races import race


@pytest.fixture(autouse=True)
def _few_battles(monkeypatch):
    monkeypatch.setattr(forecasts, "BATTLES", 30)


@pytest.fixture
def one_at_a_time(monkeypatch):
    monkeypatch.setattr(forecasts, "BATCH_SECONDS", 0)


def ask(table, **data):
    return text(table.cast.gm.post("ticks:forecast", table.battle.pk, follow=True, **data))


def page(table):
    return text(table.cast.gm.get("ticks:forecast", table.battle.pk))


def next_batch():
    job = Job.objects.earliest("pk")
    forecasts.play_batch(**job.arguments)
    job.delete()


def test_wilsons_interval():
    assert interval(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)  # Newcombe, 1998
    assert interval(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)
    assert interval(20, 20) == pytest.approx((0.8389, 1), abs=1e-4)


def test_fodder_is_easy_and_the_real_battle_is_untouched(cast):
    table = Table(cast, start=False)
    assert "0 of 30 battles" in ask(table, with_items="on")
    run_due()
    for words in ("Easy: Questers win 100%", "89% to 100%", "0.0 of 3", "1.0 of 1", "their items"):
        assert words in page(table)
    assert fresh(table.battle).version == table.battle.version
    assert fresh(cast.quester).holdings.items[0].uses == 3
    table.send(commands.Join((fighter("Koopa", "Enemies", enemy=True),)))
    assert "has changed since" in page(table)


def test_a_hidden_giant_is_deadly_from_the_middle_of_a_battle(cast):
    giant = fighter("Giant", "E", hidden=True, hp=900, melee=12, moves=(move("Stamp", damage=200),))
    table = Table(cast, giant)
    ask(table)
    run_due()
    forecast = Forecast.objects.get()
    found = summary(forecast.setup.state, forecast.trials)
    assert (found.verdict, found.party.lives_lost, found.played) == ("Deadly", 3, 30)
    assert 0 < found.ticks.short <= found.ticks.usual <= found.ticks.long


def test_it_shows_progress_and_a_cancel_keeps_what_was_played(cast, one_at_a_time):
    table = Table(cast)
    ask(table)
    next_batch()
    assert "1 of 30 battles" in page(table)
    for _ in range(2):
        cast.gm.post("ticks:cancel_forecast", table.battle.pk, forecast=Forecast.objects.get().pk)
    assert run_due() == 1
    assert "Cancelled after 1 battle." in page(table)
    assert "Too early to say" in page(table)


def test_a_long_battle_stops_when_its_time_is_used_up(cast, one_at_a_time, monkeypatch):
    monkeypatch.setattr(forecasts, "MOST_BATCHES", 2)
    table = Table(cast)
    ask(table)
    assert run_due() == 2
    assert "time ran out after 2 of 30" in page(table)


def test_a_subprocess_that_hangs_is_ended_and_reported(cast, monkeypatch):
    monkeypatch.setattr(trials, "TIMEOUT_SECONDS", 0.001)
    table = Table(cast)
    ask(table)
    run_due()
    assert "The simulation stopped" in page(table)


def test_a_repeat_starts_nothing_more_and_a_campaign_runs_one_at_a_time(cast):
    table, key = Table(cast), uuid4()
    for _ in range(2):
        ask(table, key=key)
    assert "a campaign runs one at a time" in ask(Table(cast))
    assert (Forecast.objects.count(), Job.objects.count()) == (1, 1)


def test_it_needs_two_sides_and_an_open_battle(cast):
    table = Table(cast, fighter("Luigi", "Questers"), start=False)
    assert "needs two sides" in ask(table)
    table.send(commands.CallOff())
    assert "This battle is over." in ask(table)


@pytest.mark.django_db(transaction=True)
def test_a_batch_that_runs_twice_counts_once(cast, one_at_a_time):
    ask(Table(cast))
    arguments = Job.objects.get().arguments
    race(*[lambda: forecasts.play_batch(**arguments)] * 2)
    assert (len(Forecast.objects.get().trials), Job.objects.count()) == (1, 2)
