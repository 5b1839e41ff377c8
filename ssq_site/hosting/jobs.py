"""The daily backup."""

import logging

from django.db import transaction

from characters.rules.refusal import Refusal
from ssq_site.accounts.models import User
from ssq_site.jobs import queue

from .backups import failures, shelf

BACK_UP = "back_up"
# Looking every hour suits a laptop that sleeps, and retries a backup that failed.
LOOK_EVERY = 60 * 60


@transaction.atomic
def schedule_backup(*, after: float) -> None:
    queue.cancel(BACK_UP)
    queue.add(BACK_UP, BACK_UP, after=after)


@queue.handler(BACK_UP, is_long=True)
def back_up() -> None:
    # First, so that a failure does not disturb the next.
    schedule_backup(after=LOOK_EVERY)
    try:
        with failures.record_outcome():
            shelf.sweep()
            if User.objects.exists() and shelf.is_daily_due():
                shelf.keep(shelf.Occasion.DAILY)
            shelf.copy_to_secondary_directory()
    except (OSError, Refusal) as error:
        logging.getLogger(__name__).error("A backup failed. %s", failures.describe_error(error))
