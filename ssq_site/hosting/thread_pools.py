"""The threads that run Django. Slow routes have pools of their own, so play never waits for them.

A queued request is a suspended coroutine, and holds no thread.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from wsgiref.types import WSGIEnvironment

from django.db import close_old_connections

from .body_limits import BODY_ERROR, SMALL_BODY_BYTES, get_content_length, get_route_name

FULL_POOL = "ssq.full_pool"  # environ key: the description of the pool that had no capacity
RETRY_AFTER_SECONDS = 5


class ThreadPool:
    """A FIFO queue with `thread_count` threads. Use it only from the event loop's thread."""

    def __init__(self, description: str, *, capacity: int, thread_count: int = 1) -> None:
        self.description = description
        self.capacity = capacity  # of running and queued calls together
        self._call_count = 0
        self._executor = ThreadPoolExecutor(thread_count, description)

    @property
    def is_full(self) -> bool:
        return self._call_count >= self.capacity

    async def run[*Args, Result](self, function: Callable[[*Args], Result], *args: *Args) -> Result:
        def call_and_release_connection() -> Result:
            try:
                return function(*args)
            finally:
                close_old_connections()  # Django's own call comes when the response is closed

        self._call_count += 1
        try:
            return await asyncio.wrap_future(self._executor.submit(call_and_release_connection))
        finally:
            self._call_count -= 1


# More threads only contend for the GIL and the database.
DEFAULT = ThreadPool("requests", capacity=1024, thread_count=4)
# One thread each, which also bounds their memory.
PASSWORDS = ThreadPool("sign-ins", capacity=64)
UPLOADS = ThreadPool("uploads", capacity=24)
EXPORTS = ThreadPool("exports and imports", capacity=16)
ODDS = ThreadPool("odds and simulations", capacity=24)
# Reads the chunks of streamed responses, which may block on an export that is being written.
STREAMS = ThreadPool("downloads", capacity=1024, thread_count=16)

# A multipart or large body goes to UPLOADS unless its route is listed.
SLOW_POSTS = {
    "accounts:sign_in": PASSWORDS,
    "accounts:first_run": PASSWORDS,
    "accounts:account": PASSWORDS,
    "accounts:reset": PASSWORDS,
    "campaigns:join": PASSWORDS,
    "transfer:claim": PASSWORDS,
    "home:delete_account": PASSWORDS,
    "hosting:backup": PASSWORDS,
    "hosting:back_up": EXPORTS,
    "transfer:import": EXPORTS,
    "mission_files:copy": EXPORTS,
    "mission_files:introduce": EXPORTS,
    "battles:delete": EXPORTS,
    "characters:lab": ODDS,
    "ticks:try_move": ODDS,
    "ticks:move_test": ODDS,
    "ticks:forecast": ODDS,
    "ticks:practise": ODDS,
}
# These are slow even to look at.
SLOW_PAGES = {
    "characters:odds": ODDS,
    "transfer:export": EXPORTS,
    "shop:export": EXPORTS,
    "shop:preview": EXPORTS,
    "mission_files:share": EXPORTS,
    "mission_files:export": EXPORTS,
    "mission_files:preview": EXPORTS,
    "hosting:overview": EXPORTS,
}


def select_pool(environ: WSGIEnvironment) -> ThreadPool:
    if BODY_ERROR in environ or not (route := get_route_name(environ)):
        return DEFAULT
    if route in SLOW_PAGES or environ["REQUEST_METHOD"] in ("GET", "HEAD"):
        return SLOW_PAGES.get(route, DEFAULT)
    is_multipart = environ.get("CONTENT_TYPE", "").lower().startswith("multipart/")
    is_upload = is_multipart or get_content_length(environ) > SMALL_BODY_BYTES
    return SLOW_POSTS.get(route, UPLOADS if is_upload else DEFAULT)
