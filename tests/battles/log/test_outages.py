"""A player does not lose a turn to the time that the site was unavailable."""

from datetime import timedelta

import pytest
from django.db.models import F
from django.utils import timezone

from battles.log.waiting import GM_SECONDS
from ssq_site.jobs import runner
from ssq_site.jobs.models import Job
from ssq_site.jobs.queue import run_due
from tests.battles.ticks.table import Table
from tests.factories import fresh


def advance_clock(table, seconds):
    elapsed = timedelta(seconds=seconds)
    table.battle.entries.update(created_at=F("created_at") - elapsed)
    Job.objects.update(due_at=F("due_at") - elapsed)
    if runner.started_at:
        runner.started_at -= elapsed
    run_due()


@pytest.mark.parametrize(
    ("turn_seconds", "elapsed_seconds", "restart_after_seconds", "is_restarted"),
    [
        (60, 61, -5, False),
        (60, 600, -5, True),  # the computer slept
        (60, 62, 61, True),  # the deadline passed just before the start
        (60, 61, 58, True),  # it passed just after the start
        (86400, 86401, 86000, True),
        (86400, 86401, 3600, False),
    ],
)
def test_a_timer_restarts_once_if_an_outage_took_its_end(
    cast, monkeypatch, turn_seconds, elapsed_seconds, restart_after_seconds, is_restarted
):
    table = Table(cast)
    table.post(cast.gm, "set_timer", seconds=turn_seconds)
    restarted_at = timezone.now() + timedelta(seconds=restart_after_seconds)
    monkeypatch.setattr(runner, "started_at", restarted_at)
    advance_clock(table, elapsed_seconds)
    log = table.log(cast.spectator)
    assert ("timer starts again" in log, "Time is up." in log) == (is_restarted, not is_restarted)
    if is_restarted:
        remaining = fresh(table.battle).deadline - timezone.now()
        assert remaining > timedelta(seconds=turn_seconds - 20)
        advance_clock(table, turn_seconds)
        assert "Time is up.\nBrick is Idle." in table.log(cast.spectator)


def test_the_wait_for_style_restarts_after_an_outage(cast):
    table = Table(cast)
    table.do(cast.gm, "style-setting", is_on="true")
    table.attack(cast.owner, words="A flying kick")
    advance_clock(table, 600)
    assert table.state.described
    advance_clock(table, GM_SECONDS)
    assert not table.state.described
