"""What has been posted since someone last looked, so that a game can go on by post."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from django.db.models import F, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce

from ssq_site.campaigns.models import Member

from .models import Bookmark, Post, Room

MOST_ROOMS, MOST_POSTS = 8, 99


class Unread(NamedTuple):
    room: Room
    posts: int  # counted to one past the most
    mentions: int
    first: int  # its `number`

    @property
    def how_many(self) -> str:
        return how_many(self.posts)


def how_many(posts: int) -> str:
    """Empty for none."""
    return f"{MOST_POSTS}+" if posts > MOST_POSTS else str(posts or "")


def unread(memberships: Iterable[Member], **which: object) -> list[Unread]:
    """In one person's liveliest rooms. What came before they joined is not news."""
    members = {member.campaign_id: member for member in memberships}
    if not members:
        return []
    user_id = next(iter(members.values())).user_id
    marks = Bookmark.objects.filter(room=OuterRef("pk"), member__user=user_id).values("number")
    latest = Post.objects.filter(room=OuterRef("pk")).values("created_at")[:1]
    behind: QuerySet[Any] = (
        Room.objects.filter(campaign__in=members, campaign__archived_at=None, **which)
        .annotate(read=Coalesce(Subquery(marks), 0), latest=Subquery(latest))
        .filter(version__gt=F("read"), latest__isnull=False)
        .select_related("mission", "campaign")
    )
    found = (
        _in(room, members[room.campaign_id], room.read)
        for room in behind.order_by("-latest")[:MOST_ROOMS]
        if room.latest >= members[room.campaign_id].joined_at
    )
    return [each for each in found if each]


def _in(room: Room, member: Member, read: int) -> Unread | None:
    posts = room.posts.heard_by(member).filter(position__gt=read, created_at__gte=member.joined_at)
    # A battle itself says when it needs them.
    posts = posts.standing().exclude(author=member.user_id).exclude(kind=Post.Kind.BATTLE)
    marked: QuerySet[Any] = posts.marked_for(member.user_id)
    if not (newest := dict(marked.values_list("number", "is_for_reader")[: MOST_POSTS + 1])):
        return None
    first = list(newest)[-1] if len(newest) <= MOST_POSTS else posts.reverse()[0].number
    return Unread(room, len(newest), sum(newest.values()), first)
