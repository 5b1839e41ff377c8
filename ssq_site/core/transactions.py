"""Transactions for long work, which must leave the database free for live tables."""

import time
from collections.abc import Generator
from contextlib import contextmanager

from django.db import connection, transaction


@contextmanager
def short_transaction() -> Generator[None]:
    """One of many. SQLite keeps no queue of writers, so each leaves a gap as long as itself."""
    is_outermost = not connection.in_atomic_block
    with transaction.atomic():
        began = time.perf_counter()
        yield
    if is_outermost:
        time.sleep(time.perf_counter() - began)
