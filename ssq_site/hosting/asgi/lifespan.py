"""Stops a worker promptly. granian waits for every open request before `lifespan.shutdown`."""

import asyncio
import signal
from types import FrameType

from .request_body import expire_pending_reads
from .types import Receive, Send


async def serve_lifespan(receive: Receive, send: Send) -> None:
    await receive()  # granian has set its signal handlers by this event
    for signal_number in (signal.SIGINT, signal.SIGTERM):
        _expire_reads_on_signal(signal_number)
    await send({"type": "lifespan.startup.complete"})
    await receive()
    await send({"type": "lifespan.shutdown.complete"})


def _expire_reads_on_signal(signal_number: int) -> None:
    """`loop.add_signal_handler` would replace granian's handler, and Windows does not have it."""
    loop, previous_handler = asyncio.get_running_loop(), signal.getsignal(signal_number)

    def handle_signal(number: int, frame: FrameType | None) -> None:
        loop.call_soon_threadsafe(expire_pending_reads)
        if callable(previous_handler):
            previous_handler(number, frame)

    signal.signal(signal_number, handle_signal)
