"""Getting ready to serve, safely even when several servers start at once."""

import gc
from collections.abc import Generator
from contextlib import ExitStack, contextmanager
from hashlib import sha256
from pathlib import Path

import psycopg
from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.management import call_command
from django.db import connection
from django.urls import get_resolver
from filelock import FileLock

_ADVISORY_LOCK = int.from_bytes(b"ssqstart")  # any number that every server agrees on


@contextmanager
def one_at_a_time() -> Generator[None]:
    """Wait for any other server on this data folder or database. A crash frees both locks."""
    with ExitStack() as held:
        held.enter_context(FileLock(settings.DATA_DIR / "start.lock"))
        if connection.vendor == "postgresql":
            # Outside the pool, which would only time out, and not say why it cannot connect.
            with connection.wrap_database_errors:
                options = {"connect_timeout": 10, **connection.get_connection_params()}
                own = held.enter_context(psycopg.connect(autocommit=True, **options))
                own.execute("SELECT pg_advisory_lock(%s)", [_ADVISORY_LOCK])
        yield


def collect_static() -> None:
    """Only if the files changed: collecting rewrites them under any server that is running."""
    digest = sha256()
    found = {storage.path(name): name for f in get_finders() for name, storage in f.list([])}
    for path, name in sorted(found.items()):
        digest.update(name.encode() + Path(path).read_bytes())
    stamp = Path(settings.STATIC_ROOT) / "collected"
    if not stamp.exists() or stamp.read_text() != digest.hexdigest():
        # Cleared, since Django goes by dates, and an installed file may be older than its copy.
        call_command("collectstatic", verbosity=0, interactive=False, clear=True)
        stamp.write_text(digest.hexdigest())


def settle_memory() -> None:
    """What is loaded by now lives as long as the process, so the collector need not walk it."""
    get_resolver().url_patterns  # noqa: B018 (reading it imports every view)
    gc.freeze()
    gc.set_threshold(10_000, 1, 1)  # seldom, but thoroughly: old forms and pages hold circles


def first_line(error: Exception) -> str:
    return " ".join(str(error).strip().partition("\n")[0].split())
