from typing import Any

from django.conf import settings

from ssq_site.hosting import database_record, folder_lock, starting
from ssq_site.hosting.backups import saving
from ssq_site.hosting.backups.console import DataCommand
from ssq_site.transfer.archives import schema


class Command(DataCommand):
    help = "Switch to the database that DATABASE_URL names, or to SQLite, without moving any data."
    switches_database = True

    def handle(self, *args: Any, **options: Any) -> None:
        with folder_lock.restoring(), starting.one_at_a_time():
            migrations = schema.applied()
            saving.refuse_newer(migrations)
            database_record.record_database()
        self.stdout.write(f"{settings.DATA_DIR} uses {database_record.describe_database()}.")
        if not migrations:
            self.stdout.write("It is empty, so ssq serve will start a new site.")
