"""From a post to every screen in a room, whose members also report that they are there."""

import asyncio
import re
import time
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import cycle
from math import inf

from . import tables
from .game_night import Audience, Night, Screen
from .server import Connection

REPORT_SECONDS, MARK_AFTER_SECONDS = 20, 3  # as in presence.js and unread.js
TYPING_SECONDS = 1
LINES = (
    "I hold the torch up, and look for another way round.",
    "/me leans on the door, which **does not** move.",
    "Did anyone else hear that? It came from under the bridge.",
    "I jump for the ledge q5",  # a roll also redraws the party
    "(back in a minute)",
)


class RoomScreen(Screen):
    HEADERS = "room"


@dataclass
class MemberScreen(RoomScreen):
    company: int = -1
    state: str = "here"
    report_at: float = 0  # as soon as the page opens
    mark_at: float = inf
    posted: asyncio.Event = field(default_factory=asyncio.Event)
    has_news: asyncio.Event = field(default_factory=asyncio.Event)  # for `keep_reporting`

    def query(self) -> str:
        return f"{super().query()}&company={self.company}"

    async def poll(self, connection: Connection) -> int:
        if self.posted.is_set():
            self.posted.clear()
            self.ticket = ""  # the page skips the short path after its own post
        had = self.version
        status = await super().poll(connection)
        if self.version != had:
            self.mark_at = min(self.mark_at, time.monotonic() + MARK_AFTER_SECONDS)
            self.has_news.set()
        elif status == 200:  # only who is here has changed
            found = re.search(r'data-version="(\d+)"', connection.text())
            assert found
            self.company = int(found[1])
        return status

    async def rest(self, seconds: float) -> None:
        await _wait(self.posted, seconds)

    def report(self, state: str) -> None:
        self.state, self.report_at = state, 0
        self.has_news.set()


class RoomNight(Night):
    async def act(self, audience: Audience) -> None:
        members = [screen for screen in audience.screens if isinstance(screen, MemberScreen)]
        await asyncio.gather(self.talk(audience, members), *map(self.keep_reporting, members))

    async def talk(self, audience: Audience, members: list[MemberScreen]) -> None:
        for due, member, line in zip(self.timetable(), cycle(members), cycle(LINES)):
            await asyncio.sleep(due - TYPING_SECONDS - time.monotonic())
            if not line.startswith("/"):  # the page keeps quiet about what may be a whisper
                member.report("typing")
            async with Connection(self.port, member.cookie) as connection:
                await asyncio.sleep(due - time.monotonic())
                audience.sent.append(due)
                if member.state == "typing":
                    member.report("here")  # beside the post, so that the two vie for the room
                # No two are alike, as drawn words are cached.
                await self.say(connection, member, line.replace(" ", f" {len(audience.sent)} ", 1))
            member.posted.set()

    async def keep_reporting(self, member: MemberScreen) -> None:
        async with Connection(self.port, member.cookie) as connection:
            while (now := time.monotonic()) < self.end:
                member.has_news.clear()
                if now < (due := min(member.report_at, member.mark_at)):
                    await _wait(member.has_news, min(due, self.end) - now)
                    continue
                member.report_at = now + REPORT_SECONDS
                if member.mark_at <= now:
                    member.mark_at = inf
                form = f"state={member.state}&read={member.version}&tab=1"
                status, _ = await connection.request(f"{member.url}here/", form)
                self.errors += status != 204


def run(*, players: int, spectators: int, post_every: float, workers: int) -> None:
    room, members = tables.open_room(players)
    url = f"/rooms/{room.pk}/"
    screens = [
        *(MemberScreen(url, tables.session_cookie(member), room.version) for member in members),
        *(RoomScreen(room.spectator_url, "", room.version) for _ in range(spectators)),
    ]
    RoomNight(post_every).measure([Audience(room.version, screens)], workers)


async def _wait(event: asyncio.Event, seconds: float) -> None:
    with suppress(TimeoutError):
        await asyncio.wait_for(event.wait(), seconds)
