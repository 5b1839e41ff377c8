from datetime import timedelta

import pytest
from django.utils import timezone

from ssq_site.jobs import queue
from ssq_site.jobs.models import Job
from tests.races import race

pytestmark = pytest.mark.django_db


@pytest.fixture
def done(monkeypatch):
    done = []
    monkeypatch.setitem(queue._handlers, "note", lambda n: done.append(10 // n))
    return done


def test_a_job_waits_until_it_is_due(done):
    queue.add("note", "a", after=60, n=1)
    queue.add("note", "b", n=2)
    assert (queue.run_due(), done) == (1, [5])


def test_a_job_that_fails_is_kept_for_later_and_holds_up_only_its_own_subject(done):
    for subject, n in [("a", 0), ("a", 1), ("b", 2)]:
        queue.add("note", subject, n=n)
    queue.run_due()
    assert (done, Job.objects.count()) == ([5], 2)


def test_a_job_whose_runner_died_runs_again_when_its_lease_ends(done):
    queue.add("note", "a", n=1)
    for seconds, ran in [(30, 0), (-1, 1)]:
        Job.objects.update(leased_until=timezone.now() + timedelta(seconds=seconds))
        assert queue.run_due() == ran


def test_a_kill_holds_a_job_up_for_seconds_but_a_long_job_keeps_its_lease(monkeypatch):
    def take_an_hour():
        assert Job.objects.get().leased_until < timezone.now() + timedelta(seconds=5)
        Job.objects.update(leased_until=timezone.now() - timedelta(hours=1))
        seen.append(queue.run_due())
        queue.renew_leases()
        seen.append(Job.objects.get().leased_until > timezone.now())

    seen = []
    monkeypatch.setitem(queue._handlers, "long", take_an_hour)
    queue.add("long", "a")
    queue.run_due()
    assert seen == [0, True]


@pytest.mark.django_db(transaction=True)
def test_racing_runners_run_each_job_once(done):
    for subject in range(30):
        queue.add("note", str(subject), n=1)
    race(*[queue.run_due] * 4)
    assert len(done) == 30


def test_long_jobs_and_short_ones_are_run_apart(done, monkeypatch):
    monkeypatch.setitem(queue._handlers, "essay", queue._handlers["note"])
    monkeypatch.setattr(queue, "_long_kinds", {"essay"})
    queue.add("essay", "a", n=1)
    queue.add("note", "b", n=2)
    assert (queue.run_due(long=False), done) == (1, [5])
    queue.add("note", "b", n=5)
    assert (queue.run_due(long=True), done) == (1, [5, 10])
