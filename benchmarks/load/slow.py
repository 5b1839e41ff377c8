"""A live table, beside four slow requests at once, each sent again as soon as it is answered."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from functools import partial
from io import BytesIO
from random import Random
from statistics import median
from urllib.parse import urlencode

from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart
from django.urls import reverse
from PIL import Image

from characters.rules import limits
from ssq_site.accounts.services import sign_up

from . import game_night, long_room, tables
from .game_night import WARM_UP, Audience, Night
from .server import Connection

AT_ONCE, SECONDS = 4, 12
POSTS = 20_000  # in the campaign that is exported
PASSWORD = "correct horse battery"

Send = Callable[[Connection], Awaitable[bool]]  # says whether the work was done


@dataclass(kw_only=True)
class BusyNight(Night):
    send: Send
    cookie: str
    waits: list[float] = field(default_factory=list)

    async def play(self, audiences: list[Audience]) -> None:
        await asyncio.gather(super().play(audiences), *(self.repeat() for _ in range(AT_ONCE)))

    async def repeat(self) -> None:
        await asyncio.sleep(WARM_UP)
        async with Connection(self.port, self.cookie) as connection:
            while (sent := time.monotonic()) < self.end:
                is_done = await self.send(connection)
                self.errors += not is_done
                self.waits.append(time.monotonic() - sent)


def run(workers: int) -> None:
    sign_up("Ness", PASSWORD)
    room, members = tables.open_room(players=6)
    long_room.repeat(room, long_room.play(room, members), POSTS)
    gm = tables.session_cookie(members[0])
    portrait = reverse("characters:set_portrait", args=[room.campaign.questers.all()[0].pk])
    kinds: dict[str, tuple[Send, str]] = {
        "Sign-ins": (_sign_in, ""),
        "Uploads of 64 megapixels": (partial(_upload, portrait, _largest_picture()), gm),
        f"Exports of {POSTS:,} posts": (partial(_export, room.campaign_id), gm),
        "Odds of 100 dice": (partial(_odds, Random(1)), ""),
    }
    for name, (send, cookie) in kinds.items():
        print(f"{name}, {AT_ONCE} at once", flush=True)
        night = BusyNight(act_every=1.3, seconds=SECONDS, send=send, cookie=cookie)
        night.measure([game_night.audience(players=6, spectators=5)], workers)
        print(f"{len(night.waits)} were answered, in a median {median(night.waits):.2f} s\n")


async def _sign_in(connection: Connection) -> bool:
    form = urlencode({"username": "Ness", "password": PASSWORD})
    status, _ = await connection.request(reverse("accounts:sign_in"), form)
    return status == 302


def _largest_picture() -> bytes:
    """As a form sends it. A PNG is the worst: unlike a JPEG, it is decoded at its full size."""
    side, picture = int(limits.PORTRAIT_PIXELS**0.5), BytesIO()
    Image.radial_gradient("L").resize((side, side)).convert("RGB").save(picture, "PNG")
    picture.seek(0)
    return encode_multipart(BOUNDARY, {"picture": picture})


async def _upload(path: str, form: bytes, connection: Connection) -> bool:
    status, _ = await connection.request(path, form, MULTIPART_CONTENT)
    return status == 200 and "/portraits/" in connection.text()


async def _export(campaign_id: int, connection: Connection) -> bool:
    status, headers = await connection.request(reverse("transfer:export", args=[campaign_id]))
    return status == 200 and headers["content-type"] == "application/zip"


async def _odds(random: Random, connection: Connection) -> bool:
    """Against many pools, as the latest figures are cached."""
    roll = {"kind": "pool", "dice": limits.POOL, "against": random.randint(1, limits.POOL)}
    status, _ = await connection.request(reverse("characters:odds", query=roll))
    return status == 200
