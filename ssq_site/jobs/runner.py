"""The threads that drain the queue while the site is served."""

import logging
import time
from collections.abc import Callable
from datetime import datetime
from functools import partial
from threading import Thread

from django.db import Error, close_old_connections
from django.utils import timezone

from .queue import LEASE, renew_leases, run_due

PAUSE = 0.25
# With two, a batch of simulated battles does not hold up a turn timer.
THREADS = 2
OUTBOUND_THREAD_COUNT = 2
OUTBOUND_POLL_SECONDS = 1

started_at: datetime | None = None  # when this process began to run jobs


def start() -> None:
    global started_at
    started_at = timezone.now()
    short, long = partial(run_due, long=False, outbound=False), partial(run_due, long=True)
    outbound = partial(run_due, outbound=True), OUTBOUND_POLL_SECONDS
    for _ in range(OUTBOUND_THREAD_COUNT):
        Thread(target=_repeat, args=outbound, name="outbound jobs", daemon=True).start()
    for _ in range(THREADS):
        Thread(target=_repeat, args=(short, PAUSE), name="jobs", daemon=True).start()
    Thread(target=_repeat, args=(long, PAUSE), name="long jobs", daemon=True).start()
    well_in_time = LEASE.total_seconds() / 4
    Thread(target=_repeat, args=(renew_leases, well_in_time), name="leases", daemon=True).start()


def _repeat(work: Callable[[], object], pause: float) -> None:
    while True:
        try:
            work()
        except Error as error:
            logging.getLogger(__name__).error("Jobs are waiting for the database: %s", error)
            time.sleep(5)
        close_old_connections()
        time.sleep(pause)
