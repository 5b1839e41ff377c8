"""Long work shares a process and a database with live tables, and must let them go first."""

import time

from .archives.progress import Progress

TURN_SECONDS = 0.005


class Paced(Progress):
    """Works and rests by turns.

    Beside a thread that never rests, a request waits 5 ms for the GIL after each row that it reads.
    """

    def __init__(self) -> None:
        self._rested_at = time.perf_counter()

    def advance(self) -> None:
        self.give_way()

    def give_way(self) -> None:
        if time.perf_counter() - self._rested_at > TURN_SECONDS:
            time.sleep(TURN_SECONDS)
            self._rested_at = time.perf_counter()
