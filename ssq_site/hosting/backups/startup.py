"""What is done to the database before anyone is let in."""

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import OutputWrapper
from django.db import connection

from characters.rules.refusal import Refusal
from ssq_site.hosting import database_record, jobs
from ssq_site.transfer.archives import schema

from . import saving, shelf
from .console import ConsoleProgress, in_one_line


def prepare_database(out: OutputWrapper) -> None:
    """Refuse a switched or newer database, back up an older one, and migrate."""
    progress = ConsoleProgress(out)
    with in_one_line():
        migrations = _get_checked_migrations()
        if not migrations and not settings.DEMO and (newest := shelf.newest()):
            progress.say(
                "The database is empty, but there are backups. To go back to the newest, "
                f'stop the site and run:\n  ssq restore "{newest}"'
            )
        if migrations and migrations != schema.latest():
            progress.say("The database needs upgrading, so it is backed up first.")
            progress.say(f"The backup is {shelf.keep(shelf.Occasion.UPGRADE, progress)}")
        call_command("migrate", verbosity=0, interactive=False)
        _adopt_database()


def require_prepared_database() -> None:
    """Raise `CommandError` where `prepare_database` would refuse or migrate.

    It runs inside a request, which a WSGI server could time out in the middle of a migration.
    """
    try:
        with in_one_line():
            if _get_checked_migrations() != schema.latest():
                name = database_record.describe_database()
                raise Refusal(f"Run ssq migrate: {name} is empty or from an older release.")
            _adopt_database()
    finally:
        connection.close()  # a restore may replace the database before the next request


def _get_checked_migrations() -> schema.Migrations:
    database_record.check_database()
    migrations = schema.applied()
    saving.refuse_newer(migrations)
    return migrations


def _adopt_database() -> None:
    database_record.record_database()
    jobs.schedule_backup(after=0)
