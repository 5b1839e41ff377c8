import os
import shutil
import zlib
from pathlib import Path
from tempfile import TemporaryFile, mkstemp
from typing import IO

from django.conf import settings
from filelock import FileLock

from characters.rules.refusal import Refusal
from ssq_site.hosting.database_record import describe_database
from ssq_site.transfer.archives import files, schema, tables
from ssq_site.transfer.archives.progress import QUIET, Progress

UNFINISHED = ".unfinished"


def refuse_newer(migrations: schema.Migrations) -> None:
    if schema.is_newer(migrations):
        raise Refusal(
            "This database was last used by a newer release, and this one could damage it. "
            "Upgrade again, or go back with ssq restore and a backup from before the upgrade."
        )


def migrations_in_use() -> schema.Migrations:
    if not (migrations := schema.applied()):
        raise Refusal(
            f"There is no site here yet: {describe_database()} is empty. "
            "Check SSQ_DATA_DIR and DATABASE_URL."
        )
    refuse_newer(migrations)
    return migrations


def dump(file: IO[bytes], progress: Progress = QUIET) -> files.Manifest:
    """Every table as it is at one moment, even if this release has not migrated it yet."""
    with tables.snapshot():
        migrations = migrations_in_use()
        contents = {
            label: model._base_manager.values()
            for label, model in schema.models_at(migrations).items()
        }
        return files.write(file, files.Kind.BACKUP, migrations, contents, progress=progress)


def save(path: Path, progress: Progress = QUIET) -> files.Manifest:
    """The file appears whole or not at all, and only its owner can read it."""
    # The slow part goes to a file with no name, which the system deletes if the process is killed.
    # It is beside `path`, so a site on a full disk can be backed up to another.
    with TemporaryFile(dir=path.parent) as file:
        manifest = dump(file, progress)
        file.seek(0)
        write_atomically(file, path)
    return manifest


def write_atomically(source: IO[bytes], path: Path) -> None:
    """Copy `source` to `path` with mode 600, and delete what a killed copy left beside it."""
    # Other sites may write to the same directory, and the lock excludes only this one's processes.
    prefix = f".{zlib.crc32(os.fsencode(settings.DATA_DIR)):08x}-"
    with FileLock(settings.DATA_DIR / "backup.lock"):
        for abandoned in path.parent.glob(f"{prefix}*{UNFINISHED}"):
            abandoned.unlink(missing_ok=True)
        descriptor, temporary_name = mkstemp(UNFINISHED, prefix, path.parent)
        try:
            with os.fdopen(descriptor, "wb") as output:
                shutil.copyfileobj(source, output)
                output.flush()
                os.fsync(output.fileno())
            Path(temporary_name).replace(path)
        finally:
            Path(temporary_name).unlink(missing_ok=True)
