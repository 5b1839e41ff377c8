"""Adding jobs, and running those that are due. Any number of processes may share the work."""

import logging
from collections.abc import Callable
from datetime import timedelta
from typing import Any

from django.db.models import Exists, F, OuterRef, Q
from django.utils import timezone

from .models import Job

# Short, so that play goes on soon after a kill. A job that takes longer has it renewed.
LEASE = timedelta(seconds=4)
MOST_ATTEMPTS = 6
# Seconds before each retry. A remote service can be down for hours, so its jobs back off longer.
RETRY_DELAYS = tuple(2**attempt for attempt in range(1, MOST_ATTEMPTS))
OUTBOUND_RETRY_DELAYS = (5, 15, 60, 300, 900, 1800, 3600, 3600, 3600)

_handlers: dict[str, Callable[..., None]] = {}
_long_kinds: set[str] = set()
_outbound_kinds: set[str] = set()
_running: set[int] = set()  # the ids of the jobs that this process has in hand
_log = logging.getLogger(__name__)


class TryAgain(Exception):
    """Raised by a handler that cannot finish yet."""

    def __init__(self, seconds: float | None = None) -> None:
        self.seconds = seconds


def handler[Handler: Callable[..., None]](
    kind: str, *, is_long: bool = False, is_outbound: bool = False
) -> Callable[[Handler], Handler]:
    """Register a function in an app's `jobs.py`. After a crash it may run again.

    One that can take minutes `is_long`, and one that calls a remote service `is_outbound`.
    Each of these has its own threads, so neither delays a turn timer.
    """

    def register(function: Handler) -> Handler:
        _handlers[kind] = function
        if is_long:
            _long_kinds.add(kind)
        if is_outbound:
            _outbound_kinds.add(kind)
        return function

    return register


def add(kind: str, subject: str, *, after: float = 0, **arguments: Any) -> Job:
    due_at = timezone.now() + timedelta(seconds=after)
    return Job.objects.create(kind=kind, subject=subject, arguments=arguments, due_at=due_at)


def cancel(subject: str) -> None:
    Job.objects.filter(subject=subject).delete()


def run_due(*, long: bool | None = None, outbound: bool | None = None) -> int:
    """Run the due jobs and return their count. `long` and `outbound` filter them, unless None."""
    ran = 0
    while job := _claim(long, outbound):
        _running.add(job.pk)
        try:
            _run(job)
        finally:
            _running.discard(job.pk)
        ran += 1
    return ran


def renew_leases() -> None:
    if in_hand := _running.copy():
        leased = Job.objects.filter(pk__in=in_hand, leased_until__isnull=False)
        leased.update(leased_until=timezone.now() + LEASE)


def _claim(long: bool | None, outbound: bool | None) -> Job | None:
    now = timezone.now()
    due = Job.objects.filter(due_at__lte=now)
    for is_included, kinds in ((long, _long_kinds), (outbound, _outbound_kinds)):
        if is_included is not None:
            due = due.filter(kind__in=kinds) if is_included else due.exclude(kind__in=kinds)
    if not due.exists():
        return None
    free = due.filter(Q(leased_until=None) | Q(leased_until__lt=now))
    # A lease also runs out while a laptop sleeps.
    free = free.exclude(pk__in=_running.copy())
    earlier = Job.objects.filter(subject=OuterRef("subject"), pk__lt=OuterRef("pk"))
    while job := free.filter(~Exists(earlier)).order_by("due_at", "pk").first():
        if free.filter(pk=job.pk).update(leased_until=now + LEASE, attempts=F("attempts") + 1):
            job.attempts += 1
            return job
    return None


def _run(job: Job) -> None:
    row, wait = Job.objects.filter(pk=job.pk), None
    delays = OUTBOUND_RETRY_DELAYS if job.kind in _outbound_kinds else RETRY_DELAYS
    delay = delays[min(job.attempts, len(delays)) - 1]
    try:
        _handlers[job.kind](**job.arguments)
    except TryAgain as again:
        wait = delay if again.seconds is None else again.seconds
    except Exception:
        _log.exception("The job %s failed.", job)
        wait = delay
    if wait is None or job.attempts > len(delays):
        row.delete()
    else:
        row.update(due_at=timezone.now() + timedelta(seconds=wait), leased_until=None)
