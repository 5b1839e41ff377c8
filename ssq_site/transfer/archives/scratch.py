"""Opening a file in a database of its own, where it can do no harm."""

from collections.abc import Generator
from contextlib import closing, contextmanager
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.core.management.color import no_style
from django.db import DataError, IntegrityError, connection, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.utils import ConnectionHandler

from . import schema, tables
from .files import Archive, Damaged
from .progress import QUIET, Progress

PREFIX = "scratch-"


@contextmanager
def folder() -> Generator[Path]:
    """In the data folder, since the system's own may be small or shared."""
    with TemporaryDirectory(prefix=PREFIX, dir=settings.DATA_DIR) as name:
        yield Path(name)


@contextmanager
def database(path: Path) -> Generator[None]:
    """For this thread alone, every query goes to that SQLite file.

    It stands in for the default database, so no migration or check can reach the real one.
    """
    options = {"init_command": "PRAGMA synchronous=OFF; PRAGMA journal_mode=TRUNCATE;"}
    config = {"ENGINE": "django.db.backends.sqlite3", "NAME": path, "OPTIONS": options}
    with closing(ConnectionHandler({"default": config})["default"]) as aside, as_default(aside):
        yield


@contextmanager
def as_default(database: BaseDatabaseWrapper) -> Generator[None]:
    usual, connections["default"] = connections["default"], database
    try:
        yield
    finally:
        connections["default"] = usual


@contextmanager
def unpacked(archive: Archive, path: Path, progress: Progress = QUIET) -> Generator[None]:
    """Work in a new database that holds the file, loaded as it was made and then migrated."""
    progress.start("Checking rows", archive.row_count)
    path.write_bytes(_empty_database(archive.manifest.migrations))
    with database(path):
        try:
            load(archive, progress)
        except (DataError, IntegrityError, OverflowError, RecursionError) as error:
            raise Damaged(f"its rows do not fit together ({str(error)[:300]})") from error
        if archive.manifest.migrations != schema.latest():
            progress.say(f"Bringing it up to date from release {archive.manifest.release}.")
            schema.migrate_to(schema.latest())
        yield


@transaction.atomic
def load(archive: Archive, progress: Progress = QUIET) -> None:
    """Fill new tables that have had the file's migrations. Every row keeps its id."""
    models = {label: archive.models[label] for label in archive.manifest.rows}
    with connection.cursor() as cursor:
        for label, model in models.items():
            # A migration may have put rows there, which the file has too.
            cursor.execute(f"DELETE FROM {connection.ops.quote_name(model._meta.db_table)}")
            tables.insert(model, progress.through(archive.rows(label)))
        connection.check_constraints()
        for sql in connection.ops.sequence_reset_sql(no_style(), list(models.values())):
            cursor.execute(sql)


@lru_cache(maxsize=2)
def _empty_database(migrations: schema.Migrations) -> bytes:
    with folder() as place:
        with database(place / "empty.sqlite3"):
            schema.migrate_to(migrations)
        return (place / "empty.sqlite3").read_bytes()
