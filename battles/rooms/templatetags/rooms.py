import re
from functools import lru_cache
from typing import Any

from django import template
from django.urls import reverse
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe

from battles.rooms import party, reading
from battles.rooms.access import Guest
from battles.rooms.models import Post, Room
from battles.rooms.unread import unread
from battles.rooms.views.sheets import CAME_FROM
from characters.models import Quester
from characters.rules.words import counted
from characters.rules.wounds import Health
from ssq_site.campaigns.models import Member
from ssq_site.core import figures, markdown
from ssq_site.core.templatetags.ssq import avatar_at

register = template.Library()

register.filter("talk", markdown.render_talk)


@register.filter
def words(post: Post) -> SafeString:
    return _words(post.text, tuple((each.mark, each.gist) for each in post.rolls if each.mark))


@lru_cache(maxsize=256)
def _words(text: str, gists: tuple[tuple[str, str], ...]) -> SafeString:
    html: str = markdown.render_talk(text)
    for mark, gist in gists:
        # The tag has no quotation marks, so it is harmless even in a link's title.
        html = html.replace(escape(mark), format_html("<mark>{}</mark>", gist), 1)
    return mark_safe(html)


@register.filter
def strike_dropped_dice(description: object) -> SafeString:
    """Render `str(Sum)`, which a battle's log stores as text."""
    return mark_safe(re.sub(r"~~([0-9]+!?)~~", r"<del>\1</del>", escape(description)))


@register.simple_tag
def face(post: Post) -> SafeString:
    url = post.portrait_url or figures.face_of(post.speaker, post.colour, post.figure)
    return avatar_at(url, post.colour)


@register.simple_tag
def lives(health: Health) -> str:
    return counted(health.lives, "life", "lives")


@register.simple_tag
def drawer(route: str, *args: int) -> SafeString:
    """The attributes of a link that opens in the drawer."""
    return format_html('href="{0}" hx-get="{0}" hx-target="#dialog"', reverse(route, args=args))


@register.inclusion_tag("battles/rooms/in_play.html")
def room_in_play(member: Member) -> dict[str, Any]:
    room = Room.objects.of_mission_in_play(member.campaign_id)
    news = {each.room.mission_id: each for each in unread([member])}
    return {
        "member": member,
        "room": room,
        "scene": reading.scene(Guest(room, member))[0] if room else None,
        "news": news.pop(room.mission_id if room else None, None),
        "other_news": news.values(),
    }


@register.inclusion_tag("battles/rooms/parts.html#on_missions")
def health_on_missions(quester: Quester, viewer: Member) -> dict[str, Any]:
    rooms = Room.objects.being_played().filter(mission__party=quester, mission__keeps_health=True)
    return {"rooms": [(room, party.vitals(room, viewer, quester)[0]) for room in rooms]}


@register.inclusion_tag("battles/rooms/parts.html#way_back", takes_context=True)
def back_to_room(context: template.RequestContext, member: Member) -> dict[str, Any]:
    if not (pk := context.request.session.get(CAME_FROM)):
        return {}
    rooms = Room.objects.filter(pk=pk, campaign=member.campaign_id).select_related("mission")
    return {"room": rooms.exclude(mission__is_closed=True).first()}
