"""Detecting that the site was unavailable while a player's timer ran."""

from datetime import datetime, timedelta

from django.utils import timezone

from . import runner

# A job that runs later than this was held up by a stop, a sleeping computer or a lost database.
MAX_LATENESS = timedelta(seconds=15)
# A timer that spans a restart expires only after this much uptime, or its duration if shorter.
MIN_UPTIME = timedelta(minutes=15)


def was_interrupted(started_at: datetime, duration: timedelta) -> bool:
    """Return whether an outage took the end of a timer of `duration` that is now due."""
    now = timezone.now()
    if now > started_at + duration + MAX_LATENESS:
        return True
    if runner.started_at is None or runner.started_at <= started_at:
        return False
    return now - runner.started_at < min(duration, MIN_UPTIME)
