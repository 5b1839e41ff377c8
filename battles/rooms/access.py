"""Who is in a room, and what they may do there."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import cast

from django.db.models import QuerySet
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from django.urls import reverse

from ssq_site.accounts.requests import SignedInRequest
from ssq_site.campaigns.access import member_of, require_gm
from ssq_site.campaigns.models import Member
from ssq_site.core.prepared import first, prepared

from .models import Post, Room
from .models.posts import PostQuerySet


@dataclass(frozen=True)
class Guest:
    room: Room
    member: Member | None  # None for a spectator

    @property
    def is_gm(self) -> bool:
        return bool(self.member and self.member.is_gm)

    @property
    def user_id(self) -> int | None:
        return self.member.user_id if self.member else None

    @property
    def posts(self) -> PostQuerySet:
        return Post.objects.filter(room=self.room).heard_by(self.member)

    def post(self, number: int) -> Post:
        post = get_object_or_404(self.posts, number=number)
        post.room = self.room
        return post

    def may_reword(self, post: Post) -> bool:
        is_own = bool(self.member and self.member.user_id == post.author_id)
        return post.is_talk and (self.is_gm or is_own)

    def may_delete(self, post: Post) -> bool:
        if self.is_gm and post.kind == Post.Kind.TEST:
            return not Post.objects.filter(pk=post.pk, test__attempts__roll_data__isnull=False)
        return self.may_reword(post) or (self.is_gm and post.kind in Post.REVEALED)

    def may_take_back(self, post: Post) -> bool:
        return self.is_gm and post.kind in (Post.Kind.GIFT, Post.Kind.HEALTH)

    @cached_property
    def urls(self) -> dict[str, str]:
        """The pages that members and spectators both have, each at their own address."""
        if self.member:
            return {"room": self.room.get_absolute_url(), **_urls("rooms", self.room.pk)}
        return {"room": self.room.spectator_url, **_urls("follow", self.room.spectator_token)}


@lru_cache(maxsize=256)
def _urls(space: str, arg: int | str) -> dict[str, str]:
    return {name: reverse(f"{space}:{name}", args=[arg]) for name in ("poll", "posts")}


def guest_of(request: HttpRequest, room_id: int = 0, token: str = "") -> Guest:
    """A spectator's link shows what a spectator may see, even to the GM: it may be on a TV."""
    if not (room := first(_room_by_token(token) if token else _room_by_id(room_id))):
        raise Http404
    member = None if token else member_of(cast(SignedInRequest, request), room.campaign_id)
    return Guest(room, member)


def member_in(request: SignedInRequest, room_id: int) -> tuple[Member, Guest]:
    guest = guest_of(request, room_id)
    assert guest.member
    return guest.member, guest


def gm_in(request: SignedInRequest, room_id: int) -> tuple[Member, Guest]:
    member, guest = member_in(request, room_id)
    require_gm(member)
    return member, guest


@prepared
def _room_by_id(room_id: int) -> QuerySet[Room]:
    return Room.objects.filter(pk=room_id)


@prepared
def _room_by_token(token: str) -> QuerySet[Room]:
    return Room.objects.filter(spectator_token=token, campaign__deleted_at=None)
