"""Bulk writes whose SQL is built before the transaction, so that the write lock is held briefly."""

from array import array
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from typing import Any

from django.db import connection, connections
from django.db.models import Model

type Statement = tuple[str, list[Any]]

_IDS_PER_QUERY = 10_000


def inserts(
    model: type[Model], rows: Iterable[Mapping[str, Any]], *, omit_pk: bool = False
) -> list[Statement]:
    """Plain SQL, as the ORM would stamp each row with today's date. A gap gets its default.

    Many rows go in each statement: between two, a thread may wait for the GIL with the write lock.
    """
    database = connections["default"]
    fields = [f for f in model._meta.concrete_fields if not (omit_pk and f.primary_key)]
    quote = database.ops.quote_name
    names = ", ".join(quote(field.column or "") for field in fields)
    start = f"INSERT INTO {quote(model._meta.db_table)} ({names}) VALUES "
    marks = f"({', '.join(['%s'] * len(fields))})"
    values = [
        [
            f.get_db_prep_save(row[f.attname] if f.attname in row else f.get_default(), database)
            for f in fields
        ]
        for row in rows
    ]
    most = database.ops.bulk_batch_size(fields, values) or 1
    parts = (values[first : first + most] for first in range(0, len(values), most))
    return [(start + ", ".join([marks] * len(part)), list(chain(*part))) for part in parts]


def build_upserts(
    instances: Sequence[Model], *, unique_columns: Sequence[str], update_columns: Sequence[str]
) -> list[Statement]:
    """Insert `instances` of one model. On a conflict, set only `update_columns`."""
    if not instances:
        return []
    quote = connection.ops.quote_name
    target = ", ".join(map(quote, unique_columns))
    assignments = ", ".join(f"{name} = EXCLUDED.{name}" for name in map(quote, update_columns))
    statements = inserts(type(instances[0]), map(vars, instances), omit_pk=instances[0].pk is None)
    return [
        (f"{sql} ON CONFLICT ({target}) DO UPDATE SET {assignments}", parameters)
        for sql, parameters in statements
    ]


def execute(statements: Iterable[Statement]) -> None:
    with connection.cursor() as cursor:
        for sql, values in statements:
            cursor.execute(sql, values)


def reserve_ids(model: type[Model], count: int) -> Sequence[int]:
    """In rising order. No other row will be given one of them. Call it inside a transaction."""
    table = model._meta.db_table
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            ids = array("q")
            while missing := count - len(ids):
                cursor.execute(
                    "SELECT nextval(pg_get_serial_sequence(%s, %s)) FROM generate_series(1, %s)",
                    [table, model._meta.pk.column, min(missing, _IDS_PER_QUERY)],
                )
                ids.extend(sorted(row[0] for row in cursor.fetchall()))
            return ids
        cursor.execute("SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = %s", [table])
        last = cursor.fetchone()[0]
        cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
        cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, last + count])
    return range(last + 1, last + 1 + count)
