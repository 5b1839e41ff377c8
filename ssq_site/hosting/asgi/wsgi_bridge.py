"""Translation between ASGI and WSGI.

asgiref's `WsgiToAsgi` runs every request on one thread, and holds it until the client has read
the response.
"""

import asyncio
import sys
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from io import BytesIO
from typing import Any
from urllib.parse import unquote_to_bytes
from wsgiref.headers import Headers
from wsgiref.types import WSGIApplication, WSGIEnvironment

from django.http import HttpResponse

from ssq_site.hosting import thread_pools

from .types import Receive, Scope, Send

MAX_BUFFERED_FILE_BYTES = 2**19  # covers every static file
SEND_TIMEOUT_SECONDS = 600  # for each chunk. Socket buffers make a slow client look idle


@dataclass(frozen=True)
class Response:
    status: int
    headers: list[tuple[str, str]]
    body: bytes | Iterable[bytes] = b""


def build_environ(scope: Scope) -> WSGIEnvironment:
    """Return the environ of an HTTP request, with an empty `wsgi.input`."""
    server_name, server_port = scope["server"]
    environ: WSGIEnvironment = {
        "REQUEST_METHOD": scope["method"],
        "SCRIPT_NAME": "",
        "PATH_INFO": unquote_to_bytes(scope["raw_path"]).decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "SERVER_NAME": server_name,
        "SERVER_PORT": str(server_port),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "REMOTE_ADDR": scope["client"][0],
        "wsgi.version": (1, 0),
        "wsgi.url_scheme": scope["scheme"],
        "wsgi.input": BytesIO(),
        "wsgi.errors": sys.stderr,
        "wsgi.multithread": True,
        "wsgi.multiprocess": True,
        "wsgi.run_once": False,
    }
    for name, raw_value in scope["headers"]:
        # In an environ, a client's X_Forwarded_For would merge with the proxy's X-Forwarded-For.
        if b"_" in name:
            continue
        key = name.decode("latin-1").upper().replace("-", "_")
        if key not in ("CONTENT_TYPE", "CONTENT_LENGTH"):
            key = f"HTTP_{key}"
        value = raw_value.decode("latin-1")
        separator = "; " if key == "HTTP_COOKIE" else ","
        environ[key] = environ[key] + separator + value if key in environ else value
    return environ


def call_wsgi(application: WSGIApplication, environ: WSGIEnvironment) -> Response:
    """Call Django on the current thread. A streamed body is returned unread and open."""
    status_code, headers = 0, []

    def start_response(status: str, response_headers: list[tuple[str, str]], *_: Any) -> Any:
        nonlocal status_code, headers
        status_code, headers = int(status[:3]), response_headers

    body = application(environ, start_response)
    content_length = Headers(headers).get("Content-Length")
    is_small_file = content_length and int(content_length) <= MAX_BUFFERED_FILE_BYTES
    is_head = environ["REQUEST_METHOD"] == "HEAD"
    if not (is_head or is_small_file or isinstance(body, HttpResponse | list)):
        return Response(status_code, headers, body)
    try:
        return Response(status_code, headers, b"" if is_head else b"".join(body))
    finally:
        _close_body(body)


async def send_response(response: Response, receive: Receive, send: Send) -> None:
    headers = [
        (name.lower().encode("latin-1"), value.encode("latin-1"))
        for name, value in response.headers
    ]
    await send({"type": "http.response.start", "status": response.status, "headers": headers})
    if isinstance(response.body, bytes):
        await send({"type": "http.response.body", "body": response.body})
    else:
        with suppress(TimeoutError):
            await _send_stream(response.body, receive, send)


async def _send_stream(body: Iterable[bytes], receive: Receive, send: Send) -> None:
    """Read each chunk only after the previous one is sent. Stop if the client disconnects."""
    # granian's `send` does not raise on a closed connection.
    disconnect = asyncio.create_task(_wait_for_disconnect(receive))
    chunks = iter(body)
    try:
        while not disconnect.done():
            chunk = await thread_pools.STREAMS.run(lambda: next(chunks, None))
            message = {"body": chunk or b"", "more_body": chunk is not None}
            async with asyncio.timeout(SEND_TIMEOUT_SECONDS):
                await send({"type": "http.response.body", **message})
            if chunk is None:
                return
    finally:
        disconnect.cancel()
        await thread_pools.STREAMS.run(_close_body, body)


async def _wait_for_disconnect(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass


def _close_body(body: Iterable[bytes]) -> None:
    if close := getattr(body, "close", None):
        close()
