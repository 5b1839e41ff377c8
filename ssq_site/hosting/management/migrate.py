"""`ssq migrate`. It is not in `commands/`, where it would replace Django's for `call_command`."""

from argparse import ArgumentParser
from typing import Any

from django.core.management import call_command

from ssq_site.hosting import database_record, folder_lock, starting
from ssq_site.hosting.backups.console import DataCommand
from ssq_site.hosting.backups.startup import prepare_database


class Command(DataCommand):
    help = "Back up and upgrade the database, as serve does, without serving."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--plan", action="store_true", help="only list the pending migrations")
        parser.add_argument("--check", action="store_true", help="only exit with 1 if any is")
        parser.add_argument("--noinput", "--no-input", action="store_true", help="it never prompts")
        super().add_arguments(parser)

    def handle(self, *args: Any, plan: bool, check: bool, verbosity: int, **options: Any) -> None:
        if plan or check:
            call_command("migrate", plan=plan, check_unapplied=check, stdout=self.stdout)
            return
        with folder_lock.serving(), starting.one_at_a_time():
            prepare_database(self.stdout)
            starting.collect_static()
        if verbosity:
            self.stdout.write(f"Up to date: {database_record.describe_database()}.")
