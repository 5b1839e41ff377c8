"""Telling those who are not looking that a post is for them."""

import re
from collections.abc import Collection
from datetime import timedelta

from ssq_site.accounts.models import User
from ssq_site.campaigns import notices
from ssq_site.campaigns.models import Member
from ssq_site.live import presence

from .models import Post
from .speakers import Hearer, hearers_in, named_first

LULL = timedelta(minutes=30)
_EVERYONE = ("all", "everyone", "party")


def named_in(campaign_id: int, text: str) -> set[int]:
    """The users whom it names after an @."""
    if not (starts := [found.start() for found in re.finditer(r"(?<!\w)@\S", text)]):
        return set()
    everyone = hearers_in(campaign_id)
    names = [*((h.name, [h]) for h in everyone), *((word, everyone) for word in _EVERYONE)]
    groups = (group for at in starts[:20] for group in named_first(text[at:], names)[0])
    return users_of(campaign_id, [hearer for group in groups for hearer in group])


def users_of(campaign_id: int, hearers: Collection[Hearer]) -> set[int]:
    users = {hearer.user_id for hearer in hearers if hearer.user_id}
    if any(hearer.user_id is None for hearer in hearers):
        gms = Member.objects.filter(campaign=campaign_id, is_gm=True)
        users.update(gms.values_list("user_id", flat=True))
    return users


def tell_discord(post: Post, mentioned: set[int]) -> None:
    """Only of posts that everyone may read, and never their words: anyone may be in the channel."""
    room = post.room
    if mentioned and (absent := mentioned - presence.looking(room)):
        people = User.objects.filter(pk__in=absent)
        text = f"{room}: {post.speaker} is waiting for an answer."
        notices.send(
            room.campaign, notices.Topic.MENTIONS, text, post.get_absolute_url(), to=people
        )
    earlier = room.posts.filter(is_private=False, position__lt=post.position)
    last = earlier.values_list("created_at", flat=True).first()
    if post.speaker and (not last or post.created_at - last > LULL):
        text = f"{room}: {post.speaker} has posted."
        notices.send(room.campaign, notices.Topic.POSTS, text, room.get_absolute_url())
