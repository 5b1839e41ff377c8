"""Another installation of the site, with a data folder and a database of its own."""

import os
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from io import StringIO
from pathlib import Path
from urllib.parse import urlsplit
from uuid import uuid4

import httpx
import psycopg
from django.conf import settings
from django.core.management import call_command
from django.db import connections
from django.db.utils import ConnectionHandler
from django.test import override_settings
from django.urls import reverse
from django.utils import timezone

from battles.log import writer
from battles.log.models import Battle
from ssq_site import environment
from ssq_site.accounts.models import User
from ssq_site.transfer.archives import schema
from tests.factories import sender
from tests.hosting.servers import family_of, free_port, kill

POSTGRES = os.environ.get("SSQ_TEST_DATABASE_URL", "")
MANAGE = [sys.executable, str(Path(__file__).parents[2] / "manage.py")]
CSRF = "a" * 32


def ssq(*arguments):
    """Run a command in this process, and give what it printed."""
    out = StringIO()
    call_command(*map(str, arguments), stdout=out)
    return out.getvalue()


def resume_battles():
    """Resume the battles that a restore has paused."""
    for battle in Battle.real.filter(is_paused=True):
        writer.set_paused(battle, sender(), is_paused=False)


def become_another_site():
    """Give the accounts the creation time that they would have on a site started just now."""
    User.objects.update(joined_at=timezone.now())


def every_row():
    return {
        label: list(model._base_manager.order_by("pk").values())
        for label, model in schema.models_at(schema.applied()).items()
    }


def administer(sql):
    with psycopg.connect(POSTGRES, autocommit=True) as cluster:
        cluster.execute(sql)


@contextmanager
def next_release():
    def forget():
        schema._loader.cache_clear()
        schema.models_at.cache_clear()

    try:
        with override_settings(MIGRATION_MODULES={"home": "tests.hosting.next_release"}):
            forget()
            yield
    finally:
        forget()


class Site:
    def __init__(self, folder, *, postgres=False):
        self.folder, self.file, self.url = folder, folder / "ssq.sqlite3", ""
        folder.mkdir()
        # With the same key, the cast is signed in here too.
        (folder / "secret_key").write_text(settings.SECRET_KEY)
        if postgres:
            self.name = f"site_{uuid4().hex}"
            self.url = urlsplit(POSTGRES)._replace(path=f"/{self.name}").geturl()
            administer(f"CREATE DATABASE {self.name}")

    def remove(self):
        if self.url:
            administer(f"DROP DATABASE {self.name} WITH (FORCE)")

    @contextmanager
    def here(self):
        """This thread works in that site."""
        config = environment.postgres(self.url) if self.url else environment.sqlite(self.file)
        config["OPTIONS"].pop("pool", None)
        usual = connections["default"]
        connections["default"] = own = ConnectionHandler({"default": config})["default"]
        try:
            with override_settings(DATA_DIR=self.folder):
                yield
        finally:
            connections["default"] = usual
            own.close()

    @property
    def environment(self):
        own = {"SSQ_DATA_DIR": str(self.folder), "DATABASE_URL": self.url}
        return os.environ | own | {"DJANGO_SETTINGS_MODULE": "ssq_site.settings"}

    def run(self, *arguments):
        command = [*MANAGE, *map(str, arguments)]
        return subprocess.run(
            command, env=self.environment, capture_output=True, text=True, timeout=120
        )

    @contextmanager
    def serving(self, command="serve"):
        """Gives a real server on loopback, and at the end kills it and its workers outright."""
        port = free_port()
        flags = ["--port", str(port)] if command == "serve" else ["--noreload", str(port)]
        process = subprocess.Popen(
            [*MANAGE, command, *flags],
            env=self.environment,
            stdout=subprocess.DEVNULL,
            start_new_session=True,
        )
        try:
            server = Server(f"http://127.0.0.1:{port}")
            server.wait_until_healthy()
            yield server
        finally:
            kill(family_of(process))
            process.wait()


class Server:
    def __init__(self, address):
        self.address = address

    def browser(self, person=None):
        cookies = (
            {name: each.value for name, each in person.client.cookies.items()} if person else {}
        )
        return httpx.Client(
            base_url=self.address,
            cookies=cookies | {"csrftoken": CSRF},
            headers={"X-CSRFToken": CSRF},
            timeout=60,
            trust_env=False,
        )

    def wait_until_healthy(self):
        with self.browser() as browser:
            for _ in range(600):
                with suppress(httpx.TransportError):
                    if browser.get(reverse("hosting:healthz")).status_code == 200:
                        return
                time.sleep(0.1)
        raise AssertionError("The server did not come up.")
