"""The slowest request of each kind, and the peak memory, of a worker under a memory cap."""

import resource
import time
from collections import defaultdict
from collections.abc import Generator
from contextlib import contextmanager
from dataclasses import dataclass, field

from .server import Connection, Server, serving

MAX_SECONDS = 1.0
MAX_MEGABYTES = 200
# It counts each thread's whole stack, which is reserved but mostly untouched.
MEMORY_CAP_BYTES = 768 * 2**20


@dataclass
class Timings:
    server: Server
    seconds: dict[str, float] = field(default_factory=lambda: defaultdict(float))

    async def time_request(
        self, label: str, connection: Connection, path: str, form: str = ""
    ) -> dict[str, str]:
        """Send a request, keep its time if it is the slowest for `label`, and return headers."""
        started = time.perf_counter()
        status, headers = await connection.request(path, form)
        self.seconds[label] = max(self.seconds[label], time.perf_counter() - started)
        assert status < 400, f"{label}: {path} answered {status}"
        return headers


@contextmanager
def measure_worst_case(title: str) -> Generator[Timings]:
    """Serve under `MEMORY_CAP_BYTES`, then print the figures and whether they meet the aims."""
    with serving() as server:
        for pid in server.list_worker_pids():
            resource.prlimit(pid, resource.RLIMIT_DATA, (MEMORY_CAP_BYTES, MEMORY_CAP_BYTES))
        yield (timings := Timings(server))
        megabytes = server.workers_peak_megabytes()
    figures = ", ".join(f"{label} {seconds:.2f} s" for label, seconds in timings.seconds.items())
    is_met = max(timings.seconds.values()) <= MAX_SECONDS and megabytes <= MAX_MEGABYTES
    verdict = f"{'within' if is_met else 'MISSES'} {MAX_SECONDS:g} s and {MAX_MEGABYTES} MB"
    print(f"{title}: {figures}; worker {megabytes:.0f} MB: {verdict}")
