"""Jobs falling due, and whom the front page calls on."""

from django.utils import timezone

from ssq_site.jobs.models import Job
from ssq_site.jobs.queue import run_due
from tests.cast import text


def time_passes():
    Job.objects.update(due_at=timezone.now())
    return run_due()


def is_awaited(person):
    return "Waiting for you" in text(person.get("home:front"))
