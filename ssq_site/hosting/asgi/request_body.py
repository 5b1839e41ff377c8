"""Buffers a whole request body before Django runs, within limits on time, memory and disk.

The module's state belongs to the event loop's thread, so it needs no lock.
"""

import asyncio
import errno
import shutil
from collections import Counter
from collections.abc import AsyncGenerator, Generator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager, suppress
from http import HTTPStatus
from io import BytesIO
from tempfile import TemporaryFile
from typing import IO
from wsgiref.types import WSGIEnvironment

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.db import Error
from django.http import parse_cookie

from ssq_site.accounts.sessions import SessionStore
from ssq_site.hosting import thread_pools
from ssq_site.hosting.body_limits import (
    SMALL_BODY_BYTES,
    BodyError,
    check_body_size,
    get_content_length,
)
from ssq_site.hosting.outages import Outage
from ssq_site.transfer.limits import SPARE_DISK_BYTES

from .types import Receive

READ_TIMEOUT_SECONDS = 30.0
MIN_BYTES_PER_SECOND = 1024
DRAIN_TIMEOUT_SECONDS = 30.0
DRAIN_READ_TIMEOUT_SECONDS = 3.0
MAX_PENDING_READS = 128  # each holds at most SMALL_BODY_BYTES in memory
MAX_TEMP_FILES_PER_USER = 24
MAX_ANONYMOUS_TEMP_FILES = 16  # shared by all signed-out clients

_pending_reads: set[asyncio.Timeout] = set()
_temp_file_counts: Counter[str | None] = Counter()  # by user id


class ClientDisconnected(Exception):
    """The connection closed before the end of the body."""


class _BodyReader:
    """Waiting spends `seconds_left`, and each byte refills it, up to READ_TIMEOUT_SECONDS.

    So a slow upload has no overall deadline, but one that stalls or trickles times out.
    """

    def __init__(self, receive: Receive) -> None:
        self._receive = receive
        self.seconds_left = READ_TIMEOUT_SECONDS
        self.byte_count = 0
        self.has_more = True

    async def read_chunk(self) -> bytes:
        loop = asyncio.get_running_loop()
        deadline = loop.time() + self.seconds_left
        async with asyncio.timeout_at(deadline) as timeout:
            with _register_read(timeout):
                message = await self._receive()
                # A chunk that had already arrived wins the race against `_expire_read`.
                if timeout not in _pending_reads and message.get("more_body"):
                    raise TimeoutError
        if message["type"] == "http.disconnect":
            raise ClientDisconnected
        chunk: bytes = message.get("body", b"")
        self.has_more = message.get("more_body", False)
        self.byte_count += len(chunk)
        deadline += len(chunk) / MIN_BYTES_PER_SECOND
        self.seconds_left = min(READ_TIMEOUT_SECONDS, deadline - loop.time())
        return chunk

    async def drain(self) -> None:
        """Discard the rest. A browser that is cut off while sending hides the response."""
        with suppress(TimeoutError):
            async with asyncio.timeout(DRAIN_TIMEOUT_SECONDS):
                while self.has_more:
                    self.seconds_left = DRAIN_READ_TIMEOUT_SECONDS
                    await self.read_chunk()


@contextmanager
def _register_read(timeout: asyncio.Timeout) -> Generator[None]:
    """At MAX_PENDING_READS, expire the read that is nearest to its deadline.

    Refusing the newest instead would let stalled connections lock everyone else out.
    """
    if len(_pending_reads) >= MAX_PENDING_READS:
        _expire_read(min(_pending_reads, key=lambda each: each.when() or 0))
    _pending_reads.add(timeout)
    try:
        yield
    finally:
        _pending_reads.discard(timeout)


def expire_pending_reads() -> None:
    for timeout in list(_pending_reads):
        _expire_read(timeout)


def _expire_read(timeout: asyncio.Timeout) -> None:
    _pending_reads.remove(timeout)
    if not timeout.expired():
        timeout.reschedule(0)


@asynccontextmanager
async def buffer_body(environ: WSGIEnvironment, receive: Receive) -> AsyncGenerator[None]:
    """Set `wsgi.input` and `CONTENT_LENGTH` in `environ`.

    Raise `BodyError` past a limit, `TimeoutError` if the body stalls, or `ClientDisconnected`.
    """
    async with AsyncExitStack() as stack:
        if get_content_length(environ) or "HTTP_TRANSFER_ENCODING" in environ:
            reader = _BodyReader(receive)
            try:
                environ["wsgi.input"] = await stack.enter_async_context(_read_body(environ, reader))
            except BodyError:
                environ["CONTENT_LENGTH"] = "0"
                await reader.drain()
                raise
            environ["CONTENT_LENGTH"] = str(reader.byte_count)
        yield


@asynccontextmanager
async def _read_body(environ: WSGIEnvironment, reader: _BodyReader) -> AsyncGenerator[IO[bytes]]:
    buffer, user_id = BytesIO(), None

    def check_size() -> None:
        byte_count = max(get_content_length(environ), reader.byte_count)
        check_body_size(environ, byte_count, is_signed_in=bool(user_id))

    if not 0 < get_content_length(environ) <= SMALL_BODY_BYTES:  # large, or chunked
        user_id = await thread_pools.DEFAULT.run(_get_session_user_id, environ)
        check_size()
    while reader.has_more and reader.byte_count <= SMALL_BODY_BYTES:
        buffer.write(await reader.read_chunk())
    if reader.byte_count <= SMALL_BODY_BYTES:
        buffer.seek(0)
        yield buffer
        return
    check_size()
    with _open_temp_file(user_id) as file:
        await asyncio.to_thread(_write_chunk, file, buffer.getvalue())
        buffer.close()
        while reader.has_more:
            chunk = await reader.read_chunk()
            check_size()
            await asyncio.to_thread(_write_chunk, file, chunk)
        file.seek(0)
        yield file


@contextmanager
def _open_temp_file(user_id: str | None) -> Generator[IO[bytes]]:
    max_count = MAX_TEMP_FILES_PER_USER if user_id else MAX_ANONYMOUS_TEMP_FILES
    if _temp_file_counts[user_id] >= max_count:
        raise BodyError(
            HTTPStatus.SERVICE_UNAVAILABLE,
            f"The site receives at most {max_count} large forms at once. Try again in a moment.",
        )
    with _report_disk_errors():
        file = TemporaryFile(dir=settings.DATA_DIR)  # noqa: SIM115
    _temp_file_counts[user_id] += 1
    try:
        yield file
    finally:
        _temp_file_counts[user_id] -= 1
        with suppress(OSError):  # after a failed write, `close` retries the flush
            file.close()


def _write_chunk(file: IO[bytes], chunk: bytes) -> None:
    with _report_disk_errors():
        if shutil.disk_usage(settings.DATA_DIR).free < SPARE_DISK_BYTES:
            raise OSError(errno.ENOSPC, "The remaining disk space is reserved for the database")
        file.write(chunk)
        file.flush()


@contextmanager
def _report_disk_errors() -> Generator[None]:
    try:
        yield
    except OSError as error:
        raise BodyError(HTTPStatus.SERVICE_UNAVAILABLE, Outage.FULL.value) from error


def _get_session_user_id(environ: WSGIEnvironment) -> str | None:
    cookies = parse_cookie(environ.get("HTTP_COOKIE", ""))
    try:
        return SessionStore(cookies.get(settings.SESSION_COOKIE_NAME)).get(SESSION_KEY)
    except Error:
        return None  # Django hits the same error next, and `OutageMiddleware` reports it
