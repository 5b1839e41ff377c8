"""Playing a forecast's battles in a process of their own, so that live ones never wait for them.

This file is both ends: `play` starts it again as a program. It loads no Django.
"""

import os
import subprocess
import sys
import time
from pathlib import Path
from random import Random

import msgspec

from .engine.forecast import Setup, Trial, trial

TIMEOUT_SECONDS = 40
_LONGEST_SECONDS = 8  # on a busy machine, where it gets little CPU time
_NICENESS = 10
_LOW_PRIORITY = getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0)  # Windows has no niceness


class Order(msgspec.Struct, frozen=True):
    setup: Setup
    seeds: list[int]  # one battle for each
    seconds: float  # of CPU time, after which no more are begun


def play(order: Order) -> list[Trial]:
    """At least one battle. Raises `subprocess.SubprocessError` if that takes too long."""
    done = subprocess.run(
        [sys.executable, "-m", __name__],
        input=msgspec.json.encode(order),
        stdout=subprocess.PIPE,
        cwd=Path(__file__).parents[2],
        timeout=TIMEOUT_SECONDS,
        check=True,
        creationflags=_LOW_PRIORITY,
    )
    return msgspec.json.decode(done.stdout, type=list[Trial])


def _main() -> None:
    if sys.platform != "win32":
        os.nice(_NICENESS)
    order = msgspec.json.decode(sys.stdin.buffer.read(), type=Order)
    cpu_limit, limit = time.process_time() + order.seconds, time.monotonic() + _LONGEST_SECONDS
    trials = []
    for seed in order.seeds:
        trials.append(trial(order.setup, Random(seed)))
        if time.process_time() >= cpu_limit or time.monotonic() >= limit:
            break
    sys.stdout.buffer.write(msgspec.json.encode(trials))


if __name__ == "__main__":
    _main()
