"""Queries whose SQL is built once. The ORM takes longer to build a lookup than to run it."""

from collections.abc import Callable, Sequence
from datetime import datetime
from functools import cache, wraps
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Expression, Model, QuerySet


def prepared[**P, M: Model](build: Callable[P, QuerySet[M]]) -> Callable[P, list[M]]:
    """For the few queries that every poll makes. It gives a list of models.

    `build` runs once, with stand-ins for its arguments, so it may only hand them to lookups.
    They are positional, and never None. It may annotate and defer, but not `select_related`.
    """

    @cache
    def statement(arguments: int, vendor: str) -> _Statement[M]:
        return _Statement(build(*map(_Argument, range(arguments))))  # type: ignore[call-arg, arg-type]

    @wraps(build)
    def run(*arguments: Any) -> list[M]:
        # On a PostgreSQL site, a file that is being checked is still in SQLite.
        return statement(len(arguments), connections[DEFAULT_DB_ALIAS].vendor).run(arguments)

    return run  # type: ignore[return-value]


def first[M: Model](rows: list[M]) -> M | None:
    return rows[0] if rows else None


class _Argument(Expression):
    def __init__(self, place: int) -> None:
        super().__init__()
        self.place = place

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, tuple[Any, ...]]:
        return "%s", (self,)


class _Statement[M: Model]:
    """What a QuerySet does when it is read, less all that is the same each time."""

    def __init__(self, rows: QuerySet[M]) -> None:
        assert not rows.query.select_related
        self.model = rows.model
        self.compiler: Any = rows.query.get_compiler(DEFAULT_DB_ALIAS)
        self.sql, self.params = self.compiler.as_sql()
        columns = [column for column, *_ in self.compiler.select]
        self.converters = self.compiler.get_converters(columns)
        places = self.compiler.klass_info["select_fields"]
        self.fields = [columns[place].target.attname for place in places]

    def run(self, arguments: Sequence[Any]) -> list[M]:
        connection = connections[DEFAULT_DB_ALIAS]
        values = [_adapted(connection, each) for each in arguments]
        with connection.cursor() as cursor:
            cursor.execute(
                self.sql, [values[p.place] if isinstance(p, _Argument) else p for p in self.params]
            )
            rows = cursor.fetchall()
        return [self._model(row) for row in self.compiler.apply_converters(rows, self.converters)]

    def _model(self, row: Sequence[Any]) -> M:
        found = self.model.from_db(DEFAULT_DB_ALIAS, self.fields, row[: len(self.fields)])
        for name, place in self.compiler.annotation_col_map.items():
            setattr(found, name, row[place])
        return found


def _adapted(connection: Any, value: Any) -> Any:
    if isinstance(value, datetime):
        return connection.ops.adapt_datetimefield_value(value)
    return value
