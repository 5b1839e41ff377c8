"""An edit carries the version that it started from, so that it overwrites nothing unseen."""

from typing import Any

from django.db.models import Count, Max, QuerySet, Sum

from characters.rules.refusal import Refusal


def require_unchanged(now: object, started_from: object, what: str = "this") -> None:
    if now != started_from:
        raise Refusal(f"Someone changed {what} while you were editing. Save again to overwrite it.")


def summarize_versions(rows: QuerySet[Any]) -> tuple[int | None, ...]:
    """Return a value that changes when a row is added, deleted or gets a new `version`."""
    summary = rows.aggregate(count=Count("pk"), last=Max("pk"), versions=Sum("version"))
    return tuple(summary.values())
