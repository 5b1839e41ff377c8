"""A backup is rebuilt and migrated on the side. Only then does it replace the site, in one step."""

import gc
import sqlite3
from contextlib import closing
from pathlib import Path

from django.db import DatabaseError, connection, transaction

from characters.rules.refusal import Refusal
from ssq_site.file_modes import create_private_file
from ssq_site.hosting import database_lock, database_record, folder_lock
from ssq_site.transfer.archives import schema, scratch
from ssq_site.transfer.archives.files import Archive, Damaged, Kind, Manifest
from ssq_site.transfer.archives.progress import QUIET, Progress

from . import saving, shelf
from .suspension import suspend_activity


def restore(path: Path, progress: Progress = QUIET) -> Manifest:
    with (
        folder_lock.restoring(),
        database_lock.hold_exclusive_lock(),
        path.open("rb") as file,
        scratch.folder() as place,
    ):
        previous_database = database_record.get_previous_database()
        archive = Archive(file, Kind.BACKUP)
        if missing := archive.models.keys() - archive.manifest.rows.keys():
            raise Damaged(f"it has no table {min(missing)}")
        rebuilt, current = place / "site.sqlite3", place / "site.zip"
        is_sqlite = connection.vendor == "sqlite"
        with scratch.unpacked(archive, rebuilt, progress):
            suspension_report = suspend_activity()
            if not is_sqlite:
                with current.open("wb") as output:
                    saving.dump(output)
        is_kept = _back_up_the_old(progress)
        if is_sqlite:
            _replace_sqlite(rebuilt, progress, set_aside=not is_kept)
        else:
            _replace_postgres(current, progress, set_aside=not is_kept)
        database_record.record_database()
    if previous_database:
        progress.say(
            f"The site has moved from {previous_database}, which is unchanged. "
            "If you did not mean to move it, set DATABASE_URL as before and run ssq use_database."
        )
    for line in suspension_report:
        progress.say(line)
    return archive.manifest


def _back_up_the_old(progress: Progress) -> bool:
    """False if this release cannot read it: it is damaged, or newer."""
    try:
        if schema.applied():
            kept = shelf.keep(shelf.Occasion.RESTORE, progress)
            progress.say(f"What was here before is kept in {kept}")
    except Refusal, DatabaseError, ValueError:
        return False
    return True


def _replace_sqlite(rebuilt: Path, progress: Progress, *, set_aside: bool) -> None:
    if set_aside:
        connection.close()
        # A connection that failed halfway is still open, and Windows moves no open file.
        gc.collect()
        live = Path(connection.settings_dict["NAME"])
        kept = shelf.new_path(shelf.Occasion.RESTORE).with_suffix("")
        kept.mkdir(mode=0o700)
        for part in live.parent.glob(f"{live.name}*"):
            part.rename(kept / part.name)
        create_private_file(live)
        progress.say(f"This release cannot read the old database, so it is moved to {kept}")
    progress.say("Replacing the database.")
    connection.ensure_connection()
    with closing(sqlite3.connect(rebuilt)) as source, connection.wrap_database_errors:
        source.backup(connection.connection)


def _replace_postgres(current: Path, progress: Progress, *, set_aside: bool) -> None:
    quote = connection.ops.quote_name
    kept = f"before_restore_{shelf.stamp().replace('-', '_')}"
    with transaction.atomic(), connection.cursor() as cursor, current.open("rb") as file:
        if set_aside:
            cursor.execute(f"CREATE SCHEMA {kept}")
        for table in _our_tables():
            if set_aside:
                cursor.execute(f"ALTER TABLE {quote(table)} SET SCHEMA {kept}")
            else:
                cursor.execute(f"DROP TABLE {quote(table)} CASCADE")
        schema.migrate_to(schema.latest())
        cursor.execute("SET CONSTRAINTS ALL DEFERRED")  # a migration makes its own immediate
        archive = Archive(file, Kind.BACKUP)
        progress.start("Replacing the database", archive.row_count)
        scratch.load(archive, progress)
    if set_aside:
        progress.say(f"This release cannot read the old tables, so they are in the schema {kept}.")


def _our_tables() -> list[str]:
    """Only those of apps that have been migrated here: the database may be shared."""
    migrations = schema.applied()
    known = schema.models_at(migrations).values() if migrations & schema.latest() else ()
    names = {"django_migrations", *(model._meta.db_table for model in known)}
    # A newer release's tables can only be told by their names.
    apps = tuple({f"{name.split('.')[0]}_" for name in migrations - schema.latest()})
    present = connection.introspection.table_names()
    return [table for table in present if table in names or table.startswith(apps)]
