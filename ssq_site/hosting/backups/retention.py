"""Which of a site's daily backups are kept."""

from collections.abc import Mapping
from datetime import datetime

DAILY_COUNT = 7
WEEKLY_COUNT = 5
MONTHLY_COUNT = 12


def select_retained[T](creation_times: Mapping[T, datetime]) -> set[T]:
    """Return the newest backups, and the first of each of the latest weeks and months.

    Only periods that have a backup count, so time with the site stopped expires nothing.
    """
    newest_first = sorted(creation_times, key=creation_times.__getitem__, reverse=True)
    retained = set(newest_first[:DAILY_COUNT])
    for period_format, count in (("%G-%V", WEEKLY_COUNT), ("%Y-%m", MONTHLY_COUNT)):
        first_by_period = {creation_times[key].strftime(period_format): key for key in newest_first}
        retained.update(list(first_by_period.values())[:count])
    return retained
