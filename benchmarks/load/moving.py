"""The old campaign is downloaded and imported through `ssq serve`, while a table plays."""

import asyncio
import time
from collections.abc import Callable
from http.client import HTTPConnection, HTTPResponse
from statistics import quantiles
from uuid import uuid4

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart
from django.urls import reverse

from ssq_site.campaigns.models import Campaign
from ssq_site.hosting.backups import shelf

from . import game_night, old_campaign, tables
from .server import CSRF, HOST, Server, serving

LONGEST = 30 * 60


class Mover:
    """The campaign's GM, at a browser."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign, self.port, self.file = campaign, 0, b""
        self.cookie = tables.session_cookie(campaign.members.get(is_gm=True))

    def download(self) -> None:
        self.file = self._ask(reverse("transfer:export", args=[self.campaign.pk])).read()

    def bring_in(self) -> None:
        form = {"key": uuid4(), "file": SimpleUploadedFile("old.zip", self.file)}
        sent = self._ask(reverse("transfer:import"), encode_multipart(BOUNDARY, form))
        assert sent.status == 302, sent.read().decode()
        deadline = time.monotonic() + LONGEST
        while (page := self._ask(sent.headers["Location"])).status != 302:
            assert "Importing…" in (text := page.read().decode()), text
            assert time.monotonic() < deadline
            time.sleep(1)

    def _ask(self, path: str, body: bytes | None = None) -> HTTPResponse:
        headers = {
            "Cookie": f"csrftoken={CSRF}; {self.cookie}",
            "X-CSRFToken": CSRF,
            "Content-Type": MULTIPART_CONTENT,
        }
        connection = HTTPConnection(HOST, self.port, timeout=60)
        connection.request("POST" if body else "GET", path, body, headers)
        return connection.getresponse()


class NightBeside(game_night.Night):
    """It lasts as long as some other work does."""

    async def play_beside(self, work: Callable[[], None], table: game_night.Audience) -> float:
        playing = asyncio.create_task(self.play([table]))
        await asyncio.sleep(game_night.WARM_UP)
        began = time.monotonic()
        self.end = began + LONGEST
        await asyncio.to_thread(work)
        self.end = ended = time.monotonic()
        await playing
        return ended - began


def run() -> None:
    mover = Mover(old_campaign.build())
    audiences = [game_night.audience(players=6, spectators=5) for _ in range(2)]
    shelf.keep(shelf.Occasion.DAILY)  # or else the server would begin by making one
    with serving() as server:
        mover.port = server.port
        _measure("Export", mover.download, audiences[0], server)
        print(f"The file is {len(mover.file) / 1e6:.0f} MB.")
        _measure("Import", mover.bring_in, audiences[1], server)


def _measure(
    what: str, work: Callable[[], None], table: game_night.Audience, server: Server
) -> None:
    night = NightBeside(act_every=1.3)
    night.port = server.port
    seconds = asyncio.run(night.play_beside(work, table))
    print(
        f"{what}: {seconds:.0f} s, the worker's peak {server.workers_peak_megabytes():.0f} MB. "
        f"The table: {len(table.sent)} actions, p95 {quantiles(night.delays, n=20)[-1]:.2f} s, "
        f"worst {max(night.delays):.2f} s, {night.errors} errors"
    )
