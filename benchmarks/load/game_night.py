"""From an action to every screen, with viewers that poll as the page does."""

import asyncio
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from random import Random
from statistics import median, quantiles
from typing import ClassVar
from urllib.parse import urlencode
from uuid import uuid4

from . import tables
from .server import Connection, serving

POLL_SECONDS = 0.5
WARM_UP, SECONDS, WIND_DOWN = 5, 40, 5


@dataclass
class Screen:
    """One open page."""

    HEADERS: ClassVar[str] = "battle"

    url: str
    cookie: str
    version: int
    ticket: str = ""

    def query(self) -> str:
        return f"version={self.version}&ticket={self.ticket}"

    async def poll(self, connection: Connection) -> int:
        status, headers = await connection.request(f"{self.url}poll/?{self.query()}")
        self.ticket = headers.get(f"{self.HEADERS}-ticket", self.ticket)
        self.version = int(headers.get(f"{self.HEADERS}-version", self.version))
        return status

    async def rest(self, seconds: float) -> None:
        await asyncio.sleep(seconds)


@dataclass
class Audience:
    """Of one battle or room. Each action must raise its version by one."""

    first_version: int
    screens: Sequence[Screen]  # the GM's first
    sent: list[float] = field(default_factory=list)  # when each action left


@dataclass
class Night:
    act_every: float
    seconds: float = SECONDS
    delays: list[float] = field(default_factory=list)
    errors: int = 0
    random: Random = field(default_factory=lambda: Random(1))

    def measure(self, audiences: list[Audience], workers: int) -> None:
        with serving(workers) as server:
            self.port = server.port
            asyncio.run(self.play(audiences))
            memory = server.workers_peak_megabytes()
        print(
            f"{sum(len(each.screens) for each in audiences)} viewers, "
            f"{sum(len(each.sent) for each in audiences)} actions: "
            f"median {median(self.delays):.2f} s, p95 {quantiles(self.delays, n=20)[-1]:.2f} s, "
            f"{self.errors} errors, {memory:.0f} MB"
        )

    async def play(self, audiences: list[Audience]) -> None:
        self.end = time.monotonic() + WARM_UP + self.seconds
        watching = [self.watch(each, screen) for each in audiences for screen in each.screens]
        await asyncio.gather(*watching, *map(self.act, audiences))

    def timetable(self) -> Iterator[float]:
        due = time.monotonic() + WARM_UP + self.random.uniform(0, self.act_every)
        while due < self.end:
            yield due
            due += self.act_every

    async def act(self, audience: Audience) -> None:
        gm = audience.screens[0]
        async with Connection(self.port, gm.cookie) as connection:
            for due in self.timetable():
                await asyncio.sleep(due - time.monotonic())
                audience.sent.append(due)  # when it was meant to leave, so that a backlog counts
                await self.say(connection, gm, "/use normal")

    async def say(self, connection: Connection, screen: Screen, text: str) -> None:
        form = urlencode({"text": text, "key": uuid4()})
        _, headers = await connection.request(f"{screen.url}say/", form)
        self.errors += f"{screen.HEADERS}-next-key" not in headers

    async def watch(self, audience: Audience, screen: Screen) -> None:
        first = audience.first_version
        await asyncio.sleep(self.random.uniform(0, WARM_UP))
        async with Connection(self.port, screen.cookie) as connection:
            while (asked := time.monotonic()) < self.end + WIND_DOWN:
                had = screen.version
                status = await screen.poll(connection)
                self.errors += status not in (200, 204)
                news = audience.sent[had - first : screen.version - first]
                self.delays += [time.monotonic() - sent for sent in news]
                await screen.rest(max(0.1, asked + POLL_SECONDS - time.monotonic()))
        self.errors += screen.version != first + len(audience.sent)  # an action never arrived


def run(*, battles: int, players: int, spectators: int, act_every: float, workers: int) -> None:
    Night(act_every).measure([audience(players, spectators) for _ in range(battles)], workers)


def audience(players: int, spectators: int) -> Audience:
    table = tables.seat(players)
    battle, url = table.battle, table.battle.get_absolute_url()
    viewers = [(url, tables.session_cookie(member)) for member in (table.gm, *table.players)]
    viewers += [(battle.spectator_url, "")] * spectators
    return Audience(battle.version, [Screen(*viewer, battle.version) for viewer in viewers])
