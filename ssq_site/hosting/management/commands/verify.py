from collections.abc import Iterator
from itertools import chain
from typing import Any

from django.core.management import CommandError
from django.db import connection

from characters.rules.words import counted
from ssq_site.hosting.backups import saving
from ssq_site.hosting.backups.console import ConsoleProgress, DataCommand
from ssq_site.hosting.database_record import describe_database
from ssq_site.transfer import verify
from ssq_site.transfer.archives import schema, tables


class Command(DataCommand):
    help = "Check every ledger, and replay every battle against its stored state."

    def handle(self, *args: Any, **options: Any) -> None:
        self.stdout.write(f"Checking {describe_database()}.")
        with tables.snapshot():
            if saving.migrations_in_use() != schema.latest():
                raise CommandError("The database is from an older release. Run ssq serve first.")
            faults = list(chain(_faults_of_the_file(), verify.faults(ConsoleProgress(self.stdout))))
        for fault in faults:
            self.stdout.write(fault)
        if faults:
            raise CommandError(f"Found {counted(len(faults), 'fault', 'faults')}.")
        self.stdout.write("Everything adds up.")


def _faults_of_the_file() -> Iterator[str]:
    if connection.vendor != "sqlite":
        return
    with connection.cursor() as cursor:
        for (finding,) in cursor.execute("PRAGMA integrity_check").fetchall():
            if finding != "ok":
                yield f"The database file is damaged: {finding}"
        for table, row, other, _ in cursor.execute("PRAGMA foreign_key_check").fetchall():
            yield f"Row {row} of {table} points at a missing row of {other}."
