"""Reading and writing rows exactly as they are, on either database."""

from collections.abc import Generator, Iterable, Iterator
from contextlib import contextmanager
from datetime import date, datetime, timedelta
from decimal import Decimal
from typing import Annotated, Any
from uuid import UUID

import msgspec
from django.db import connection, connections, models, transaction
from django.db.models import Field, Model, QuerySet

from ssq_site.core.bulk_sql import execute, inserts

Row = dict[str, Any]  # by each field's `attname`

BATCH = 200
BATCH_BYTES = 2**19
_SHAPES: dict[type[Field[Any, Any]], Any] = {
    models.BinaryField: bytes,
    models.BooleanField: bool,
    models.DateTimeField: Annotated[datetime, msgspec.Meta(tz=True)],
    models.DateField: date,
    models.DecimalField: Decimal,
    models.DurationField: timedelta,
    models.FloatField: float,
    models.IntegerField: int,
    models.JSONField: Any,
    models.UUIDField: UUID,
}


def columns(model: type[Model]) -> list[Field[Any, Any]]:
    return list(model._meta.concrete_fields)


def shape_of(field: Field[Any, Any]) -> Any:
    while isinstance(field, models.ForeignKey):
        field = field.target_field
    return next((shape for kind, shape in _SHAPES.items() if isinstance(field, kind)), str)


@contextmanager
def snapshot() -> Generator[None]:
    """Reads inside see the database at one moment, and hold up no writer."""
    if connection.in_atomic_block:
        yield
        return
    database: Any = connections["default"]
    database.ensure_connection()
    if database.vendor == "postgresql":
        with transaction.atomic(), database.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
            yield
        return
    usual, database.transaction_mode = database.transaction_mode, "DEFERRED"
    try:
        with transaction.atomic():
            yield
    finally:
        database.transaction_mode = usual


def each[T](rows: QuerySet[Any, T]) -> Iterator[T]:
    """A few at a time, as a row may hold megabytes. Only PostgreSQL pays for each fetch."""
    has_pictures = any(isinstance(field, models.BinaryField) for field in columns(rows.model))
    return rows.iterator(2 if has_pictures or connection.vendor == "sqlite" else 50)


def insert(model: type[Model], rows: Iterable[Row]) -> None:
    for batch in batches(rows):
        execute(inserts(model, batch))


def batches(rows: Iterable[Row]) -> Iterator[list[Row]]:
    batch, size = [], 0
    for row in rows:
        batch.append(row)
        size += len(msgspec.json.encode(row))
        if len(batch) == BATCH or size > BATCH_BYTES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
