from collections.abc import Iterable
from typing import Any

from django import template
from django.utils.safestring import SafeString

from battles.live.under_way import listed_for
from battles.missions.boards import Board, Card
from battles.missions.models import CalledTest, Mission
from battles.rooms.models import Post, Room
from ssq_site.campaigns.models import Member
from ssq_site.core import markdown as typed

register = template.Library()

LOOSE_BATTLES = 10


register.filter(typed.excerpt)


@register.filter
def markdown(text: str, under: int) -> SafeString:
    """`text|markdown:2` goes beneath an <h2>."""
    return typed.render(text, under=under)


@register.inclusion_tag("battles/missions/next_mission.html")
def next_mission(member: Member) -> dict[str, Any]:
    """The one in play has a banner of its own."""
    playing = Room.objects.of_mission_in_play(member.campaign_id)
    planned = member.campaign.missions.planned().exclude(room__in=[playing] if playing else [])
    return {"member": member, "mission": planned.first(), "is_playing": bool(playing)}


@register.simple_tag
def test_cards(posts: Iterable[Post], member: Member | None) -> dict[int | None, Card]:
    """By their posts' ids, for a page of posts at once."""
    if not (ids := [post.pk for post in posts if post.kind == Post.Kind.TEST]):
        return {}
    board = Board(member, CalledTest.objects.filter(post__in=ids))
    return {card.test.post_id: card for card in board.cards}


@register.filter
def card_of(cards: dict[int | None, Card], post: Post) -> Card | None:
    return cards.get(post.pk)


@register.inclusion_tag("battles/missions/battle_list.html")
def mission_battles(mission: Mission, member: Member) -> dict[str, Any]:
    battles = listed_for(member)
    return {
        "mission": mission,
        "member": member,
        "attached": battles.filter(mission=mission).reverse(),
        "loose": battles.filter(mission=None)[:LOOSE_BATTLES],
        "can_change": member.is_gm and not mission.is_closed,
    }
