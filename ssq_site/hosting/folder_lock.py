"""The lock on the data folder. Servers share it, a restore has it alone, and a kill frees it."""

from collections.abc import Generator
from contextlib import contextmanager

from django.conf import settings
from filelock import ReadWriteLock, Timeout

from characters.rules.refusal import Refusal


@contextmanager
def serving() -> Generator[None]:
    try:
        held = _lock().acquire_read(blocking=False)
    except Timeout:
        raise Refusal("A backup is being restored. Start the site when that is done.") from None
    with held:
        yield


def wait_to_serve() -> ReadWriteLock:
    """For a server that is already taking requests. The lock lasts as long as it is kept."""
    lock = _lock()
    lock.acquire_read()
    return lock


@contextmanager
def restoring() -> Generator[None]:
    try:
        held = _lock().acquire_write(blocking=False)
    except Timeout:
        raise Refusal(
            f"The site in {settings.DATA_DIR} is running, or is being restored already. "
            "Stop it, and try again. Nothing was changed."
        ) from None
    with held:
        yield


def _lock() -> ReadWriteLock:
    return ReadWriteLock(settings.DATA_DIR / "site.lock", is_singleton=False)
