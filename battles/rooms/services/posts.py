"""The one writer of a room. A room is locked last: after a battle, a mission and Questers."""

import secrets
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import F

from battles.log.lines import THE_GM
from battles.rooms import mentions
from battles.rooms.models import Bookmark, Post, Room
from battles.rooms.speakers import require_no_whisper
from characters.models import Quester
from characters.rules.refusal import Refusal
from characters.rules.words import listed
from ssq_site.accounts.models import User
from ssq_site.campaigns.models import Member

from . import handouts

PRIVATE_NUMBERS = range(10**8, 10**9)  # `http.number_in` parses at most 9 digits


@dataclass(frozen=True)
class Audience:
    """Those who may read a private post, beside its author and the GMs."""

    users: frozenset[int]
    names: str

    @classmethod
    def players_of(cls, questers: Collection[Quester]) -> Audience:
        return cls(frozenset(q.owner_id for q in questers), listed(map(str, questers)))


def lock(room: Room) -> Room:
    now = Room.objects.select_for_update(no_key=True).filter(pk=room.pk).first()
    if not now:
        raise Refusal("This room has been deleted.")
    return now


def sent_before(room: Room, key: UUID) -> Post | None:
    """Locks the room, so that the answer holds until the transaction ends."""
    return lock(room).posts.filter(key=key).first()


def by_gm(gm: User, kind: Post.Kind, key: UUID, text: str, **more: Any) -> Post:
    """A post for `append`."""
    return Post(kind=kind, key=key, author=gm, name=THE_GM, text=text, **more)


@transaction.atomic
def append(
    room: Room, post: Post, *, to: Audience | None = None, mentioned: Iterable[int] = ()
) -> Post:
    """Give a new post its place. A repeat gets the first one back."""
    room = lock(room)
    if earlier := room.posts.filter(key=post.key).first():
        return earlier
    if post.is_talk and not to:
        require_no_whisper(room.campaign_id, post.text)  # a scene's narration is not a typed line
    _advance(room, is_talk=post.is_talk and not post.rolls_data)
    post.room, post.position, post.version = room, room.version, room.version
    post.number = _allocate_number(room, is_private=bool(to))
    post.is_private, post.told_to = bool(to), to.names if to else ""
    post.save()
    author = {post.author_id} if post.author_id else set()
    called = set(to.users if to else mentioned) - author
    if called:
        post.mentioned.add(*called)
    if to:
        post.hearers.add(*to.users, *author)
    else:
        mentions.tell_discord(post, called)
        # It takes the GM to begin a mission, and more than table talk.
        if post.kind != Post.Kind.OUT_OF_CHARACTER and (room.played_at or not post.quester):
            if room.mission_id and not room.played_at:
                # Those who wait in the Stadium are shown the way. One room is locked at a time.
                transaction.on_commit(lambda: nudge(campaign=room.campaign_id, mission=None))
            room.played_at = post.created_at
    room.save(update_fields=["version", "state_version", "played_at"])
    return post


@transaction.atomic
def redraw(post: Post, **changes: Any) -> None:
    """Change a post, or only what it shows, and tell the open pages."""
    room = lock(post.room)
    _advance(room, is_talk=post.is_talk)
    room.save(update_fields=["version", "state_version"])
    Post.objects.filter(pk=post.pk).update(version=room.version, **changes)


def nudge(**which: Any) -> None:
    """Tell these rooms' open pages that something beside the posts has changed."""
    Room.objects.filter(**which).update(version=F("version") + 1, state_version=F("version") + 1)


@transaction.atomic
def edit(post: Post, text: str, editor: User) -> None:
    now = lock(post.room).posts.get(pk=post.pk)
    if now.is_deleted:
        raise Refusal("That post has been deleted.")
    if not (text or now.rolls):
        raise Refusal("Leave some words, or delete the post.")
    if text != now.text:
        require_no_whisper(post.room.campaign_id, text)
        redraw(now, text=text, editor=editor)


@transaction.atomic
def delete(post: Post) -> None:
    """Its rolls stay."""
    if not lock(post.room).posts.get(pk=post.pk).is_deleted:
        redraw(post, text="", why="", handout=None, is_deleted=True)
        handouts.delete_if_unused(post.handout_id)


def mark_read(room: Room, member: Member, number: int) -> None:
    """The mark only moves on, whichever of someone's devices reports last."""
    number = min(number, room.version)
    mark, _ = Bookmark.objects.get_or_create(room=room, member=member)
    if mark.number < number:
        Bookmark.objects.filter(pk=mark.pk, number__lt=number).update(number=number)


def _allocate_number(room: Room, *, is_private: bool) -> int:
    """Return an unused `Post.number`. A private post leaves no gap among anyone's numbers."""
    numbers = room.posts.order_by("-number").values_list("number", flat=True)
    if not is_private:
        return (numbers.filter(number__lt=PRIVATE_NUMBERS.start).first() or 0) + 1
    while numbers.filter(number=(number := secrets.choice(PRIVATE_NUMBERS))).exists():
        pass
    return number


def _advance(room: Room, *, is_talk: bool) -> None:
    room.version += 1
    if not is_talk:
        room.state_version = room.version
