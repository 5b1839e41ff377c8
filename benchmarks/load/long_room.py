"""What a post, its poll and the room's page cost at post 50,000, against post 50. In CPU time."""

import time
from copy import copy
from functools import partial
from itertools import cycle, islice
from uuid import uuid4

from django.db import transaction
from django.test import Client

from battles.missions.services import calls
from battles.missions.terms import Terms
from battles.rooms.models import Post, Room
from battles.rooms.services import posts, talking
from characters.rules.abilities import Ability
from ssq_site.campaigns.models import Member

from . import tables
from .long_log import compare
from .talk import LINES

LENGTHS = (50, 50_000)
PLAYED, SCENE = 50, 1000  # of each scene's posts, the first are played and the rest are copies
SCRIPT = (*LINES, *LINES[:3], "/w gm I pocket the key.", *LINES[:3], "@gm is it locked?")


def run() -> None:
    compare(*(partial(_measure, *_filled_to(length)) for length in LENGTHS))


@transaction.atomic
def _filled_to(length: int) -> tuple[Room, Client, Client]:
    """Each ends with a played stretch, so that both pages have the same to draw."""
    room, members = tables.open_room(players=6)
    talk = play(room, members)
    while (missing := length - room.posts.count()) > 0:
        repeat(room, talk, min(missing, SCENE) - PLAYED)
        play(room, members)
    # Players, as their posts are sifted for whispers and the GM's are not.
    return room, tables.signed_in(members[1]), tables.signed_in(members[2])


def play(room: Room, members: list[Member]) -> list[Post]:
    """A scene's title, talk and a test. Gives the talk."""
    gm = members[0].user
    posts.append(room, posts.by_gm(gm, Post.Kind.SCENE, uuid4(), "The bridge"))
    lines = islice(zip(cycle(members), cycle(SCRIPT)), PLAYED - 2)
    said = [talking.say(room, member, line, uuid4(), tables.DICE) for member, line in lines]
    test = calls.call(room, gm, list(room.party), Terms(Ability.DEFENSE), uuid4(), tables.DICE)
    calls.roll_for_the_rest(test, gm, tables.DICE)
    room.refresh_from_db()
    for member in members:
        posts.mark_read(room, member, room.version)
    return [post for post in said if isinstance(post, Post)]


def repeat(room: Room, talk: list[Post], count: int) -> None:
    originals = list(islice(cycle(talk), count))
    copies = [copy(post) for post in originals]
    for post in copies:
        room.version += 1
        post.pk, post.key = None, uuid4()
        post.number = post.position = post.version = room.version
    Post.objects.bulk_create(copies)
    room.save(update_fields=["version"])
    for name in ("hearers", "mentioned"):
        rows = getattr(Post, name).through
        listed = rows.objects.filter(post__in=talk).values_list("post", "user")
        rows.objects.bulk_create(
            rows(post_id=post.pk, user_id=user_id)
            for post_id, user_id in listed
            for original, post in zip(originals, copies, strict=True)
            if original.pk == post_id
        )


def _measure(room: Room, writer: Client, reader: Client) -> dict[str, float]:
    url, times = f"/rooms/{room.pk}/", {}
    for what, text in (("post", "I look for another way round"), ("roll", "q5 I jump")):
        room.refresh_from_db()
        key = uuid4()
        sent = {"text": f"{text} {key}", "key": key}  # no two alike, as drawn words are cached
        start = time.process_time()
        assert "Room-Next-Key" in writer.post(f"{url}say/", sent, headers={"HX-Request": "true"})
        posted = time.process_time()
        assert str(key) in reader.get(f"{url}poll/?version={room.version}").text
        times |= {what: posted - start, f"{what}’s poll": time.process_time() - posted}
    start = time.process_time()
    assert reader.get(room.get_absolute_url()).status_code == 200
    times["page"] = time.process_time() - start
    assert reader.post(f"{url}here/", {"read": room.version + 1}).status_code == 204  # keeps up
    return times
