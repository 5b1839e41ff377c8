"""Closing the terminal, and what a running or a killed site lets a restore do."""

import os
import shutil
import signal
import socket
import sys

import psutil
import pytest
from django.core.management import CommandError
from django.utils import timezone

from ssq_site.campaigns.models import Campaign
from ssq_site.hosting import folder_lock
from ssq_site.jobs.models import Job
from ssq_site.jobs.queue import LEASE
from tests.battles.ticks.table import Table
from tests.factories import CampaignFactory, fresh
from tests.hosting.servers import Server, eventually, family_of, free_port, have_ended, started_by
from tests.hosting.sites import resume_battles, ssq

needs_a_hang_up = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGHUP")

pytestmark = pytest.mark.slow


@needs_a_hang_up
@pytest.mark.parametrize("send", ["kill", "killpg"], ids=["to it alone", "to its workers too"])
def test_closing_the_terminal_stops_the_site_and_its_workers(tmp_path, send):
    # Not ignored, whatever started the tests.
    usual = signal.signal(signal.SIGHUP, signal.SIG_DFL)
    server = Server(tmp_path / "data", "--workers", "2")
    signal.signal(signal.SIGHUP, usual)
    with server:
        server.browser()
        family = family_of(server.process)
        getattr(os, send)(server.process.pid, signal.SIGHUP)
        server.process.wait(30)
        assert have_ended(family)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows ends the process without a signal")
def test_stopping_answers_a_stalled_body_instead_of_waiting_for_it(tmp_path):
    with Server(tmp_path / "data") as server:
        server.browser()
        with socket.create_connection(("127.0.0.1", server.port), timeout=20) as connection:
            connection.sendall(
                b"POST /sign-in/ HTTP/1.1\r\nHost: 127.0.0.1\r\n"
                b"Expect: 100-continue\r\nContent-Length: 99\r\n\r\n"
            )
            assert connection.recv(99).startswith(b"HTTP/1.1 100")  # the read is pending
            server.process.terminate()
            assert connection.recv(99).startswith(b"HTTP/1.1 408")


@needs_a_hang_up
def test_under_nohup_the_site_carries_on(tmp_path):
    with Server(tmp_path / "data", command=[shutil.which("nohup"), *started_by("spawn")]) as server:
        server.browser()
        workers = psutil.Process(server.process.pid).children()
        os.killpg(server.process.pid, signal.SIGHUP)
        assert not psutil.wait_procs(workers, timeout=1)[0]
        assert server.browser().get("/healthz").text == "ok\n"


@pytest.mark.parametrize("command", ["serve", "runserver"])
def test_a_running_site_plays_the_computers_turns_and_can_be_backed_up_but_not_restored(
    cast, site, tmp_path, command
):
    table, start = Table(cast, first="Goomba"), tmp_path / "start.zip"
    table.post(cast.gm, "hand_over", fighters=table["Goomba"].id, is_computer="1")
    ssq("backup", start)
    with site.here():
        ssq("restore", start)
        resume_battles()
        table.battle = fresh(table.battle)
        # As a kill in the middle of the move leaves it.
        assert Job.objects.filter(kind="computer_move").update(leased_until=timezone.now() + LEASE)
        CampaignFactory(name="Since then")
        with site.serving(command):
            assert eventually(lambda: fresh(table.battle).version > table.battle.version)
            assert "Saved" in ssq("backup", tmp_path / "live.zip")
            with pytest.raises(CommandError, match=r"is running.*Stop it"):
                ssq("restore", start)
            assert Campaign.objects.count() == 2
        ssq("restore", start)
        assert Campaign.objects.count() == 1


def test_the_site_does_not_start_during_a_restore(site):
    with site.here(), folder_lock.restoring():
        refused = site.run("serve", "--port", free_port())
    assert refused.returncode == 1
    assert "A backup is being restored" in refused.stderr
