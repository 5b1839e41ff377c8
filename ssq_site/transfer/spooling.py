"""Sending a download while it is being made, with a file in between.

So a slow or paused browser holds no snapshot open, and keeps no other export waiting.
"""

from collections.abc import Generator, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from io import SEEK_END
from queue import SimpleQueue
from tempfile import TemporaryFile
from threading import Lock

from django.conf import settings
from django.db import connection

_maker = ThreadPoolExecutor(1, "exports")  # one at a time, which bounds their memory


def spooled(pieces: Generator[bytes]) -> Iterator[bytes]:
    if connection.in_atomic_block:  # another thread would not see what this one has written
        yield from pieces
        return
    places: SimpleQueue[tuple[int, int] | None] = SimpleQueue()
    turn = Lock()

    def make() -> None:
        try:
            with closing(pieces):
                for piece in pieces:
                    with turn:  # Once the browser has gone, the file is closed, and this raises.
                        places.put((file.seek(0, SEEK_END), file.write(piece)))
        finally:
            places.put(None)
            connection.close()

    with TemporaryFile(dir=settings.DATA_DIR) as file:
        made = _maker.submit(make)
        for start, size in iter(places.get, None):
            with turn:
                file.seek(start)
                piece = file.read(size)
            yield piece
        made.result()
