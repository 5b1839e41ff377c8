from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from ssq_site.hosting.backups.console import ConsoleProgress, DataCommand
from ssq_site.hosting.backups.restoring import restore
from ssq_site.hosting.database_record import describe_database


class Command(DataCommand):
    help = "Replace the whole site with a backup, keeping what was there. Stop the site first."
    switches_database = True

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        super().add_arguments(parser)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        self.stdout.write(f"Restoring into {describe_database()}.")
        manifest = restore(file, ConsoleProgress(self.stdout))
        self.stdout.write(f"The site is as it was on {manifest.made_at:%Y-%m-%d at %H:%M} UTC.")
        self.stdout.write("Start it with ssq serve.")
