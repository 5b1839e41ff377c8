from django.apps import AppConfig
from django.db.backends.signals import connection_created

from . import database_lock


class HostingConfig(AppConfig):
    name = "ssq_site.hosting"

    def ready(self) -> None:
        connection_created.connect(database_lock.acquire_shared_lock)
