"""A PostgreSQL advisory lock that excludes a restore from every other use of its database.

Each connection takes it shared before its first query, and a restore takes it exclusively. So it
reaches servers with other data directories, and returns by itself after PostgreSQL restarts.
"""

import time
from collections.abc import Generator
from contextlib import contextmanager, suppress
from typing import Any
from weakref import WeakSet

from django.db import Error, OperationalError, connection
from django.db.backends.base.base import BaseDatabaseWrapper

from characters.rules.refusal import Refusal

from .database_record import describe_database

_LOCK_ID = int.from_bytes(b"ssqinuse")
# PostgreSQL takes a moment to close the connections of a server that has just stopped.
_TIMEOUT_SECONDS = 1
_RETRY_SECONDS = 0.1
_lock_holders: WeakSet[Any] = WeakSet()  # psycopg connections, which the pool lends many times


def acquire_shared_lock(connection: BaseDatabaseWrapper, **kwargs: Any) -> None:
    """Receive `connection_created`. Raise `OperationalError` during a restore."""
    if connection.vendor != "postgresql" or connection.connection in _lock_holders:
        return
    if not _call_lock_function(connection, "pg_try_advisory_lock_shared"):
        connection.close()
        raise OperationalError("A backup is being restored into it. Try again when that is done.")
    _lock_holders.add(connection.connection)


@contextmanager
def hold_exclusive_lock() -> Generator[None]:
    """Raise `Refusal` if another process is connected. SQLite needs only the directory's lock."""
    if connection.vendor != "postgresql":
        yield
        return
    connection.ensure_connection()
    deadline = time.monotonic() + _TIMEOUT_SECONDS
    while not _call_lock_function(connection, "pg_try_advisory_lock"):
        if time.monotonic() > deadline:
            raise Refusal(
                f"A server or another ssq command is using {describe_database()}, perhaps from "
                "another data directory. Stop it, and try again. Nothing was changed."
            )
        time.sleep(_RETRY_SECONDS)
    try:
        yield
    finally:
        with suppress(Error):  # a lost connection has released it
            _call_lock_function(connection, "pg_advisory_unlock")


def _call_lock_function(database: BaseDatabaseWrapper, function_name: str) -> bool:
    with database.wrap_database_errors:
        cursor = database.connection.execute(f"SELECT {function_name}(%s)", [_LOCK_ID])
        return bool(cursor.fetchone()[0])
