import errno
import os
import signal
import socket
import sys
from argparse import ArgumentParser
from collections.abc import Callable
from typing import Any

import segno
from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError, connection
from django.urls import reverse
from granian import Granian
from granian.constants import HTTPModes, Interfaces
from granian.http import HTTP1Settings
from granian.log import LogLevels

from ssq_site.accounts.services import first_run_token, host_exists
from ssq_site.core import addresses
from ssq_site.environment import unusable
from ssq_site.hosting import demo, folder_lock, starting
from ssq_site.hosting.backups.console import in_one_line
from ssq_site.hosting.backups.startup import prepare_database
from ssq_site.hosting.database_record import describe_database

MOST_WORKERS = 32
MAX_HEADER_BYTES = 2**14  # also the size of each connection's read buffer
MAX_OPEN_FILES = 10_240  # the most that macOS allows


class Command(BaseCommand):
    help = "Bring the database up to date and serve the site."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets other devices in")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--workers", type=int, default=1, help="how many processes serve")
        # `ssq` reads these two before the settings load; they are here for --help.
        parser.add_argument(
            "--tunnel", action="store_true", help="let an HTTPS tunnel on this computer in"
        )
        parser.add_argument("--demo", action="store_true", help="serve a sample campaign instead")

    def handle(self, *args: Any, host: str, port: int, workers: int, **options: Any) -> None:
        if not 1 <= workers <= MOST_WORKERS:
            raise CommandError(
                f"Pick from 1 to {MOST_WORKERS} workers. One for each core is plenty."
            )
        address = os.environ[addresses.LISTENING] = _free_address(host, port)
        os.environ[addresses.PORT] = str(port)
        with in_one_line(), folder_lock.serving():
            self._prepare()
            self._greet(address, port)
            _serve(address, port, workers)

    def _prepare(self) -> None:
        try:
            with starting.one_at_a_time():
                addresses.tunnel_file().unlink(missing_ok=True)  # most get a new one each time
                prepare_database(self.stdout)
                starting.collect_static()
                if settings.DEMO:
                    demo.set_up()
        except DatabaseError as error:
            raise CommandError(f"Cannot use the database: {starting.first_line(error)}") from error
        except OSError as error:
            raise CommandError(unusable(error.filename or settings.DATA_DIR, error)) from error

    def _greet(self, host: str, port: int) -> None:
        everywhere = addresses.is_everywhere(host)
        shown = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
        here = addresses.plain_url(shown, port)
        site = settings.SITE_URL or here
        self.stdout.write(f"Data is kept in {settings.DATA_DIR}")
        if connection.vendor != "sqlite":
            self.stdout.write(f"The site is in {describe_database()}.")
        if settings.DEMO:
            self.stdout.write(f"The demo is at {site}{reverse('hosting:demo')}")
            if settings.TUNNEL or everywhere or not addresses.is_local(site):
                self.stdout.write(
                    "Anyone who can reach the demo can be its GM, with no password, and read all "
                    "of it. For a real campaign, leave out --demo."
                )
        elif host_exists():
            self.stdout.write(f"The site is at {site}/")
        else:
            link = reverse("accounts:first_run", args=[first_run_token()])
            self.stdout.write(f"Make the host's account with this one-time link:\n  {site}{link}")
        if settings.TUNNEL:
            self.stdout.write(f"Point the tunnel at {here}")
            if not (settings.SITE_URL or settings.DEMO):
                self.stdout.write("Then sign in at its https:// address, so that links can use it.")
        elif settings.SITE_URL:
            self.stdout.write(f"Listening on {host}, port {port}.")
        elif everywhere:
            self._tell_phones(port)
        elif addresses.is_local(here):
            self.stdout.write("Only this computer can reach it. For phones, add --host 0.0.0.0.")
            self.stdout.write("To play over the internet, add --tunnel: see docs/hosting.md.")
        self.stdout.write("Press Ctrl+C to stop.")
        self.stdout.flush()

    def _tell_phones(self, port: int) -> None:
        page = reverse("hosting:demo") if settings.DEMO else "/"
        links = [f"http://{address}:{port}{page}" for address in addresses.lan_addresses()]
        if not links:
            self.stdout.write("This computer is on no network, so phones cannot reach it yet.")
            return
        self.stdout.write(f"Phones on the same Wi-Fi can open {' or '.join(links)}")
        if self.stdout.isatty():
            segno.make_qr(links[0]).terminal(compact=True, border=2)


def _serve(address: str, port: int, workers: int) -> None:
    # The server may fork, and a connection must not be shared between processes.
    connection.close()
    if close_pool := getattr(connection, "close_pool", None):
        close_pool()
    _raise_open_file_limit()
    server = Granian(
        "ssq_site.hosting.worker:application",
        address=address,
        port=port,
        workers=workers,
        interface=Interfaces.ASGI,
        # Browsers and proxies use HTTP/2 only over TLS, and it would bypass MAX_HEADER_BYTES.
        http=HTTPModes.http1,
        http1_settings=HTTP1Settings(max_buffer_size=MAX_HEADER_BYTES),
        backpressure=1024,
        websockets=False,
        log_level=LogLevels.error,
        workers_kill_timeout=5,
    )
    server.on_startup(_ways_to_stop())
    server.serve()


def _raise_open_file_limit() -> None:
    """Each connection takes a file descriptor, and the default limit on macOS is 256."""
    if sys.platform != "win32":
        import resource

        soft_limit, hard_limit = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft_limit < MAX_OPEN_FILES:
            is_unlimited = hard_limit == resource.RLIM_INFINITY
            soft_limit = MAX_OPEN_FILES if is_unlimited else min(MAX_OPEN_FILES, hard_limit)
            resource.setrlimit(resource.RLIMIT_NOFILE, (soft_limit, hard_limit))


def _ways_to_stop() -> Callable[[], object]:
    """A hook, to mend the signal handlers that granian sets as it starts."""
    if sys.platform == "win32":
        # There, a handler cannot wake granian from its wait, so Ctrl+C would do nothing.
        return lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    # A closing terminal sends SIGHUP, which granian would take for "start new workers".
    if signal.getsignal(signal.SIGHUP) == signal.SIG_IGN:  # under nohup
        return lambda: signal.signal(signal.SIGHUP, signal.SIG_IGN)
    return lambda: signal.signal(signal.SIGHUP, signal.getsignal(signal.SIGTERM))


def _free_address(host: str, port: int) -> str:
    """Try the port first: granian would share one that is in use, without a word."""
    if not 1 <= port <= 65535:
        raise CommandError(f"There is no port {port}. Pick one from 1 to 65535.")
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        with socket.create_server((host, port), family=family) as probe:
            return str(probe.getsockname()[0])
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CommandError(f"Port {port} is in use. Pick another with --port.") from None
        raise CommandError(f"Cannot listen on {host}:{port}: {error.strerror}") from None
