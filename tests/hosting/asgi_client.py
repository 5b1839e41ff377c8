"""Drives the ASGI front in this process, on an event loop in a background thread."""

import asyncio
from contextlib import contextmanager
from dataclasses import dataclass
from queue import Queue
from threading import Event, Thread, get_ident

from ssq_site.hosting.asgi.front import create_application

TIMEOUT_SECONDS = 60
FORM = "application/x-www-form-urlencoded"
MULTIPART = "multipart/form-data; boundary=x"


@dataclass
class Response:
    status: int
    headers: list[tuple[bytes, bytes]]
    body: bytes

    @property
    def text(self):
        return self.body.decode()


class Request:
    """One request in progress. The test decides when each chunk of its body arrives."""

    def __init__(self, loop, wsgi_application, scope, *, is_reading):
        self._loop, self._incoming = loop, asyncio.Queue()
        self._is_reading = asyncio.Event()
        if is_reading:
            self._is_reading.set()
        self.messages, self.receive_calls, self.has_sent_chunk = [], Queue(), Event()
        coroutine = create_application(wsgi_application)(scope, self._receive, self._send)
        self.future = asyncio.run_coroutine_threadsafe(coroutine, loop)

    async def _receive(self):
        self.receive_calls.put(None)
        return await self._incoming.get()

    async def _send(self, message):
        self.messages.append(message)
        if message["type"] == "http.response.body":
            self.has_sent_chunk.set()
            await self._is_reading.wait()

    def write(self, chunk, *, more_body=False):
        message = {"type": "http.request", "body": chunk, "more_body": more_body}
        self._loop.call_soon_threadsafe(self._incoming.put_nowait, message)
        return self

    def disconnect(self):
        self._loop.call_soon_threadsafe(self._incoming.put_nowait, {"type": "http.disconnect"})
        self._loop.call_soon_threadsafe(self._is_reading.set)

    def wait_for_receive_calls(self, call_count=1):
        for _ in range(call_count):
            self.receive_calls.get(timeout=TIMEOUT_SECONDS)
        return self

    def get_response(self):
        """Wait for the application to return. Return None if it sent nothing."""
        self.future.result(TIMEOUT_SECONDS)
        if not self.messages:
            return None
        start, *chunks = self.messages
        return Response(start["status"], start["headers"], b"".join(c["body"] for c in chunks))


class Client:
    def __init__(self, loop):
        self._loop, self.requests = loop, []

    def start(self, application, method, url, *, headers=(), is_reading=True):
        path, _, query_string = url.partition("?")
        scope = {
            "type": "http",
            "method": method,
            "raw_path": path.encode(),
            "query_string": query_string.encode(),
            "http_version": "1.1",
            "scheme": "http",
            "server": ("127.0.0.1", 8000),
            "client": ("127.0.0.1", 50000),
            "headers": [(n.encode(), v.encode()) for n, v in [("host", "testserver"), *headers]],
        }
        self.requests.append(Request(self._loop, application, scope, is_reading=is_reading))
        return self.requests[-1]

    def get(self, application, url, **options):
        return self.start(application, "GET", url, **options)

    def start_post(self, application, url, content_length, *, content_type=FORM, cookie=""):
        """Send only the headers. With `content_length=None`, the body is chunked."""
        framing = ("content-length", str(content_length))
        if content_length is None:
            framing = ("transfer-encoding", "chunked")
        headers = [framing, ("content-type", content_type), ("cookie", cookie)]
        return self.start(application, "POST", url, headers=headers)

    def post(self, application, url, body=b"a=b", **options):
        return self.start_post(application, url, len(body), **options).write(body)


@contextmanager
def open_client():
    # Not the main thread: Playwright may be running an event loop there.
    loop = asyncio.new_event_loop()
    thread = Thread(target=loop.run_forever)
    thread.start()
    client = Client(loop)
    try:
        yield client
        for request in client.requests:
            request.disconnect()
            request.future.exception(TIMEOUT_SECONDS)
    finally:
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.close()


def echo_body(environ, start_response):
    """A WSGI application. Responds with the body, or with the error that the front recorded."""
    if error := environ.get("ssq.body_error"):
        start_response(f"{error.status} Error", [])
        return [str(error).encode()]
    start_response("200 OK", [])
    return [environ["wsgi.input"].read(int(environ.get("CONTENT_LENGTH", 0)))]


class BlockingApplication:
    """A WSGI application that blocks until `release` is set, then returns its thread's id."""

    def __init__(self):
        self.environs, self.release = Queue(), Event()

    def __call__(self, environ, start_response):
        self.environs.put(environ)
        assert self.release.wait(TIMEOUT_SECONDS)
        start_response("200 OK", [])
        return [b"%d" % get_ident()]

    def wait_for_call(self):
        return self.environs.get(timeout=TIMEOUT_SECONDS)


def get_cookie_header(person):
    return person.client.cookies.output(attrs=[], header="", sep=";")
