from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError
from django.template.defaultfilters import filesizeformat

from ssq_site.hosting.backups import identity, saving, shelf
from ssq_site.hosting.backups.console import ConsoleProgress, DataCommand
from ssq_site.hosting.database_record import describe_database


class Command(DataCommand):
    help = "Save the whole site in one file. It may be running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="or a folder, to put a dated file in")
        super().add_arguments(parser)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if file.is_dir():
            file /= f"ssq-{shelf.stamp()}.zip"
        if not file.parent.is_dir():
            raise CommandError(f"There is no folder {file.parent}.")
        saving.migrations_in_use()
        if file.exists():
            _require_replaceable(file)
        self.stdout.write(f"Backing up {describe_database()}.")
        saving.save(file, ConsoleProgress(self.stdout))
        self.stdout.write(f"Saved {file} ({filesizeformat(file.stat().st_size)}).")


def _require_replaceable(path: Path) -> None:
    """Raise `CommandError` unless `path` is empty, or a backup of this site or of no account."""
    if path.is_file() and path.stat().st_size == 0:
        return
    if not (header := path.is_file() and identity.read_header(path)):
        raise CommandError(
            f"{path} exists, and is not a backup that this release can read. Pick another name."
        )
    if header.site_id not in (None, identity.get_site_id()):
        raise CommandError(
            f"{path} is a backup of another site than the one in {describe_database()}. "
            "Pick another name, or check SSQ_DATA_DIR and DATABASE_URL."
        )
