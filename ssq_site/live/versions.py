"""The versions of all that is being watched, as this process last read them."""

import time
from collections import defaultdict
from typing import NamedTuple

from django.apps import apps

from .models import Watched

FRESH_SECONDS = 0.1
_WATCHED_SECONDS = 3


class Key(NamedTuple):
    label: str  # the model's
    pk: int
    field: str = "version"

    def __str__(self) -> str:
        return f"{self.label}-{self.pk}"

    @classmethod
    def of(cls, watched: Watched) -> Key:
        return cls(watched._meta.label_lower, watched.pk)


_asked_at: dict[Key, float] = {}
_last_read: tuple[float, dict[Key, int]] = (0.0, {})  # when, and each version


def remembered(key: Key) -> int | None:
    """None unless it was read just now. This never touches the database."""
    now = _asked_at[key] = time.monotonic()
    read_at, versions = _last_read
    return versions.get(key) if now - read_at < FRESH_SECONDS else None


def current(key: Key) -> int | None:
    version = remembered(key)
    return _read_all().get(key) if version is None else version


def _read_all() -> dict[Key, int]:
    """In one query for each model."""
    global _last_read
    now, watched = time.monotonic(), defaultdict(set)
    for key, asked_at in _asked_at.copy().items():
        if now - asked_at < _WATCHED_SECONDS:
            watched[key.label].add(key.pk)
        else:
            _asked_at.pop(key, None)
    versions: dict[Key, int] = {}
    for label, ids in watched.items():
        rows = apps.get_model(label)._base_manager.filter(pk__in=ids)
        for pk, version, company in rows.values_list("pk", "version", "company"):
            versions |= {Key(label, pk): version, Key(label, pk, "company"): company}
    _last_read = now, versions
    return versions
