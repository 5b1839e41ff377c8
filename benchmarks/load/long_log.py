"""What an action, a poll and a page load cost at entry 5,000, against entry 50."""

import time
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from statistics import median
from uuid import uuid4

from django.test import Client

from battles.live import chat
from battles.live.onlookers import Onlooker

from . import tables

LENGTHS, SAMPLES = (50, 5000), 40
ATTACK = "/use normal"


def run() -> None:
    seated = [_played_to(length) for length in LENGTHS]
    compare(*(partial(_measure, table, tables.signed_in(table.gm)) for table in seated))


def compare(*early_and_late: Callable[[], dict[str, float]]) -> None:
    """Each takes one sample: the seconds for each thing that it did."""
    times: dict[str, tuple[list[float], list[float]]] = defaultdict(lambda: ([], []))
    for _ in range(SAMPLES):  # taking turns, so that both meet the same noise
        for side, measure in enumerate(early_and_late):
            for what, seconds in measure().items():
                times[what][side].append(seconds)
    for what, sides in times.items():
        early, late = (median(side) * 1000 for side in sides)
        print(f"{what}: {early:.1f} ms early, {late:.1f} ms late, {late / early:.2f}×")


def _played_to(length: int) -> tables.Table:
    table = tables.seat(players=4)
    while table.battle.version < length:
        onlooker = Onlooker(table.battle, table.gm)
        chat.type_in(onlooker, ATTACK, tables.sender(), tables.DICE, state_version=None)
        table.battle.refresh_from_db()
    return table


def _measure(table: tables.Table, client: Client) -> dict[str, float]:
    table.battle.refresh_from_db()
    url, sent = table.battle.get_absolute_url(), {"text": ATTACK, "key": str(uuid4())}
    marks = [time.perf_counter()]
    assert "Battle-Next-Key" in client.post(f"{url}say/", sent, headers={"HX-Request": "true"})
    marks.append(time.perf_counter())
    assert client.get(f"{url}poll/?version={table.battle.version}").status_code == 200
    marks.append(time.perf_counter())
    assert client.get(url).status_code == 200
    marks.append(time.perf_counter())
    return {what: marks[n + 1] - marks[n] for n, what in enumerate(("action", "poll", "page"))}
