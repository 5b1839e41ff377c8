"""What the commands that use the database share."""

from argparse import ArgumentParser
from collections.abc import Generator
from contextlib import contextmanager
from typing import Any

from django.core.management.base import BaseCommand, CommandError, OutputWrapper
from django.db import Error, connection

from characters.rules.refusal import Refusal
from ssq_site.hosting import database_record
from ssq_site.hosting.outages import Outage, outage_behind
from ssq_site.transfer.archives.progress import Progress

from .failures import describe_error

LINE_EVERY = 10_000


class ConsoleProgress(Progress):
    """A line that counts up on a terminal, and now and then a new line anywhere else."""

    def __init__(self, out: OutputWrapper) -> None:
        self._out, self._is_terminal = out, out.isatty()
        self._what, self._done, self._total = "", 0, 0

    def say(self, text: str, ending: str = "\n") -> None:
        self._out.write(text, ending=ending)
        self._out.flush()

    def start(self, what: str, total: int) -> None:
        self._what, self._done, self._total = what, 0, total

    def advance(self) -> None:
        self._done += 1
        if self._done == self._total or (not self._is_terminal and self._done % LINE_EVERY == 0):
            self.say(self._count())
        elif self._is_terminal and self._done % (self._total // 100 + 1) == 0:
            self.say(self._count(), ending="\r")

    def _count(self) -> str:
        percent = 100 * self._done // max(self._total, 1)
        return f"{self._what}: {self._done:,} of {self._total:,} ({percent}%)"


@contextmanager
def in_one_line() -> Generator[None]:
    """Trouble that the host can mend is a sentence, not a traceback."""
    try:
        yield
    except Refusal as refusal:
        raise CommandError(refusal) from refusal
    except Error as error:
        why = f"Cannot use the database: {' '.join(str(error).split())}"
        if outage_behind(error) is Outage.LOST:
            why += f". {connection.settings_dict['NAME']} is damaged: see `ssq restore`."
        raise CommandError(why) from error
    except OSError as error:
        raise CommandError(describe_error(error)) from error


class DataCommand(BaseCommand):
    requires_system_checks = []
    switches_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        # `ssq` takes this flag off before the settings load; it is here for --help.
        parser.add_argument("--demo", action="store_true", help="use the demo's database instead")

    def execute(self, *args: Any, **options: Any) -> Any:
        with in_one_line():
            if not self.switches_database:
                database_record.check_database()
            return super().execute(*args, **options)
