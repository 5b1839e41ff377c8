"""A clear page when the disk is full or the database is gone. Neither page needs the database."""

import errno
import logging
import sqlite3
import sys
from collections.abc import Callable
from enum import Enum
from pathlib import Path
from time import monotonic
from typing import Any

from django.conf import settings
from django.core.signals import got_request_exception
from django.db import InterfaceError, OperationalError, connection
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.csp import build_policy

# Finding that a database is out of reach takes seconds, so not every request tries.
REST_SECONDS = 3

_POSTGRES_DISK_FULL = "53100"
_log = logging.getLogger(__name__)


class Outage(Enum):
    FULL = (
        "The server’s disk is full or cannot be written to, so that was not saved. "
        "Everything from before is safe. Ask the host to make room, and then try again."
    )
    AWAY = (
        "The database is not answering. The site carries on by itself once it is back, "
        "so try again in a moment. If this goes on, tell the host."
    )
    BUSY = "The database is busy, so that was not saved. Try again in a moment."
    LOST = (
        "The database file is missing, damaged or has been swapped. Tell the host, who can put it "
        "back or bring back a backup with ssq restore, and then restart the site."
    )


_SQLITE = {
    sqlite3.SQLITE_FULL: Outage.FULL,
    sqlite3.SQLITE_IOERR: Outage.FULL,
    sqlite3.SQLITE_READONLY: Outage.FULL,
    sqlite3.SQLITE_BUSY: Outage.BUSY,
    sqlite3.SQLITE_CANTOPEN: Outage.AWAY,
    sqlite3.SQLITE_CORRUPT: Outage.LOST,
    sqlite3.SQLITE_NOTADB: Outage.LOST,
}


def outage_behind(error: BaseException | None) -> Outage | None:
    """None for an ordinary bug."""
    if error is None:
        return None
    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
        return Outage.FULL
    if code := getattr(error, "sqlite_errorcode", None):
        return _SQLITE.get(code & 0xFF)
    if connection.vendor == "postgresql" and isinstance(error, OperationalError | InterfaceError):
        state = getattr(error.__cause__, "sqlstate", None) or ""
        if state == _POSTGRES_DISK_FULL:
            return Outage.FULL
        return Outage.BUSY if state.startswith(("40", "55")) else Outage.AWAY
    # Saving a session wraps the database's own error in two others.
    return outage_behind(error.__cause__ or error.__context__)


@receiver(got_request_exception)
def _note_the_cause(request: Any, **kwargs: Any) -> None:
    # By the time that a middleware sees it, an error in another middleware is only a 500.
    if request is not None:
        request.outage = outage_behind(sys.exception())


class OutageMiddleware:
    """Goes first, so that nothing reaches for a database that is known to be gone."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response
        is_sqlite = connection.vendor == "sqlite"
        self._file = Path(connection.settings_dict["NAME"]) if is_sqlite else None
        self._inode: int | None = None
        self._was_lost = False
        self._rest_until = 0.0

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if request.path_info.startswith(settings.STATIC_URL):
            return self.get_response(request)
        if monotonic() < self._rest_until:
            return _page(request, Outage.AWAY)
        if self._is_file_lost():
            return _page(request, Outage.LOST)
        response = self.get_response(request)
        if not (outage := getattr(request, "outage", None)):
            return response
        if outage is Outage.AWAY:
            self._rest_until = monotonic() + REST_SECONDS
        return _page(request, outage)

    def process_exception(self, request: Any, error: Exception) -> HttpResponse | None:
        """One line on the host's console, in place of a traceback for every request."""
        if not (outage := outage_behind(error)):
            return None
        _log.error("%s %s failed: %s", request.method, request.resolver_match.view_name, error)
        request.outage = outage
        return HttpResponse(status=503)

    def _is_file_lost(self) -> bool:
        """SQLite would go on writing to a deleted file, or start an empty one in its place."""
        if not self._file:
            return False
        try:
            inode = self._file.stat().st_ino
        except OSError:
            inode = None
        if self._inode is None:
            self._inode = inode
        is_lost = inode != self._inode
        if is_lost and not self._was_lost:
            _log.error("%s is gone. Put it back, or stop the site and run ssq restore.", self._file)
        self._was_lost = is_lost
        return is_lost


def _page(request: HttpRequest, outage: Outage) -> HttpResponse:
    headers = {
        "Retry-After": str(REST_SECONDS),
        "Cache-Control": "no-store",
        "Content-Security-Policy": build_policy(settings.SECURE_CSP),
    }
    if "HX-Request" in request.headers or request.path_info == "/healthz":
        return HttpResponse(outage.value, "text/plain; charset=utf-8", 503, headers=headers)
    context = {"why": outage.value, "was_sent": request.method == "POST"}
    page = render_to_string("hosting/outage.html", context)
    return HttpResponse(page, status=503, headers=headers)
