"""Full pages of the most expensive posts, journal entries and notes that the limits accept."""

import asyncio
from itertools import cycle
from urllib.parse import urlencode
from uuid import uuid4

from django.urls import reverse

from battles.missions.limits import PARTS, SCENES, WRITING
from battles.missions.models import Mission, Part
from battles.missions.services import journal
from battles.missions.views.journal import RECAPS_PER_PAGE
from battles.rooms import reading
from battles.rooms.models import Post
from battles.rooms.services import talking
from characters.rules.limits import TEXT
from ssq_site.core.markdown import validate_document

from . import tables
from .server import Connection
from .worst_case import Timings, measure_worst_case

TABLE = "|a" * 10 + "|\n" + "|-" * 10 + "|\n" + ("|*a*" * 10 + "|\n") * 499 + "\n"
# Each is repeated up to the length limit.
MARKUP = {
    "plain text": "word ",
    "brackets": "![",
    "emphasis": "****a ",
    "paragraphs": "a\n\n",
    "quotes": "> a\n\n",
    "nested quotes": ">" * 10 + " a\n" + "b\n" * 99 + "\n",
    "addresses": "http://a.b/(",
    "nested links": "[a](" * 2 + "é" * 1_500 + ")) ",
    "table cells": TABLE.ljust(WRITING, "x"),
}
ROLLS = {"pools": "q100 " * 10, "exploding dice": "100d2!kh1 " * 10}
# These were accepted by release 0.2.0, so a database may hold them.
PAST_THE_LIMITS = {
    "stored quotes": ">" * 99 + " a\n" + "b\n" * 1940,
    "stored tables": "|a" * 250 + "|\n" + "|-" * 250 + "|\n" + "x\n" * 250 + "\n",
}


def run() -> None:
    with measure_worst_case("The worst text") as timings:
        for name, unit in (MARKUP | ROLLS | PAST_THE_LIMITS).items():
            cookie, requests = _store_texts(name, unit)
            asyncio.run(_time_requests(timings, name, cookie, requests))
        cookie, requests = _store_run_sheet()
        asyncio.run(_time_requests(timings, "run-sheet", cookie, requests))


def _fill(unit: str, length: int) -> str:
    """Return a text that ends uniquely, so that no cache answers for it."""
    return f"{(unit * (length // len(unit) + 1))[: length - 10]}\n\n{uuid4().hex[:8]}"


def _store_texts(name: str, unit: str) -> tuple[str, list[tuple[str, str]]]:
    """Fill a room and a journal. Return the GM's cookie, and each request's path and form."""
    room, (gm, *_) = tables.open_room(players=1)
    is_accepted = name not in PAST_THE_LIMITS
    line = unit if name in ROLLS else _fill(unit, TEXT)
    for _ in range(reading.PAGE):
        post = talking.say(room, gm, line if is_accepted else "Hello", uuid4(), tables.DICE)
        if name not in ROLLS:
            Post.objects.filter(pk=post.pk).update(text=_fill(unit, TEXT))
    document = _fill(unit, WRITING)
    if is_accepted:
        validate_document(document)
    Mission.objects.filter(pk=room.mission_id).update(briefing=document, secret_notes=document)
    for _ in range(RECAPS_PER_PAGE):
        recap = journal.write(
            room.campaign, tables.sender(), title=name, text=document, mission=room.mission
        )
    paths = [
        room.get_absolute_url(),
        reverse("rooms:poll", args=[room.pk], query={"version": 0}),
        reverse("rooms:posts", args=[room.pk], query={"search": "a" * 79 + "z"}),
        reverse("missions:journal", args=[room.campaign_id]),
        recap.get_absolute_url(),
        reverse("missions:download", args=[recap.pk]),
        room.mission.get_absolute_url(),
        reverse("missions:chapter", args=[room.mission_id]),
    ]
    say = reverse("rooms:say", args=[room.pk]), urlencode({"text": line, "key": uuid4()})
    return tables.session_cookie(gm), [*((path, "") for path in paths), say]


def _store_run_sheet() -> tuple[str, list[tuple[str, str]]]:
    """Fill every part of every scene with notes: each scene has one kind of `MARKUP`."""
    room, (gm, *_) = tables.open_room(players=6)
    assert room.mission
    Mission.objects.filter(pk=room.mission_id).update(secret_notes=_fill(TABLE, 25_000))
    queries = []
    for index, unit in zip(range(SCENES), cycle(MARKUP.values()), strict=False):
        scene = room.mission.scenes.create(title="Scene", position=index, key=uuid4())
        text = _fill(unit, WRITING)
        Part.objects.bulk_create(
            Part(scene=scene, position=position, kind=Part.Kind.NOTES, text=text, key=uuid4())
            for position in range(PARTS)
        )
        queries.append({"scene": scene.pk})
    paths = [
        reverse(route, args=[room.mission_id], query=query)
        for route in ("missions:run_sheet", "missions:scenes_in_play", "missions:notes")
        for query in queries[: len(MARKUP)]
    ]
    paths.append(reverse("mission_files:share", args=[room.mission_id]))
    return tables.session_cookie(gm), [(path, "") for path in paths]


async def _time_requests(
    timings: Timings, name: str, cookie: str, requests: list[tuple[str, str]]
) -> None:
    async with Connection(timings.server.port, cookie) as connection:
        for path, form in requests:
            await timings.time_request(name, connection, path, form)
