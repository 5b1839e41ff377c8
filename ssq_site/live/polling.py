"""The short path for "nothing has changed", which is nearly every request on game night.

It skips sessions and access checks, so it can only ever answer 204. Content, and each new
ticket, comes from the page's own view, after the full checks. Its address ends in "/poll/".
"""

import time
from collections.abc import Callable, Iterable
from threading import Lock
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.core import signing
from django.db import Error
from django.http import HttpRequest, HttpResponse, QueryDict

from . import presence, tickets, versions
from .models import Watched
from .versions import Key

PATIENCE_SECONDS = 0.25  # so that one stuck poll does not hold up the rest
UNCHANGED_HEADERS = {"Cache-Control": "no-store"}


def unchanged() -> HttpResponse:
    return HttpResponse(status=204, headers=UNCHANGED_HEADERS)


def only_company(watched: Watched, asked: QueryDict, user_id: int | None) -> HttpResponse:
    """For a poll that has the current version. Spectators are never told who is here."""
    region = presence.update(watched, asked, user_id) if user_id else None
    return HttpResponse(region) if region else unchanged()


def is_cached_as_unchanged(environ: WSGIEnvironment) -> bool:
    """Return whether this is a poll for the cached versions. Never blocks: it runs no query."""
    return _is_poll(environ) and _is_quiet(environ, versions.remembered)


def with_quiet_polls(site: WSGIApplication) -> WSGIApplication:
    """Quiet polls take the short path, and the others take turns.

    A table's screens all ask at once, and side by side they would fight over the GIL, a third
    slower, and each draw what one can draw for all.
    """
    floor = Lock()

    def application(environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        if not _is_poll(environ):
            return site(environ, start)
        if is_cached_as_unchanged(environ):  # the cache may have been refreshed while it was queued
            start("204 No Content", list(UNCHANGED_HEADERS.items()))
            return []
        has_floor = floor.acquire(timeout=PATIENCE_SECONDS)
        try:
            return site(environ, start)
        finally:
            if has_floor:
                floor.release()

    return application


def quiet_poll_middleware(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """Reads the versions. That is done inside Django, which looks after the connection."""

    def middleware(request: HttpRequest) -> HttpResponse:
        is_quiet = _is_poll(request.META) and _is_quiet(request.META, versions.current)
        return unchanged() if is_quiet else get_response(request)

    return middleware


def _is_poll(environ: WSGIEnvironment) -> bool:
    return bool(environ.get("PATH_INFO", "").endswith("/poll/"))


def _is_quiet(environ: WSGIEnvironment, version_of: Callable[[Key], int | None]) -> bool:
    try:
        expires, seen = tickets.read(environ.get("QUERY_STRING", ""))
        return time.time() < expires and all(version_of(key) == seen[key] for key in seen)
    except ValueError, signing.BadSignature, Error:
        return False
