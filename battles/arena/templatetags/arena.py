"""Drawing the stage, whose unit is one square, and the dungeoneers that wait for someone."""

from collections.abc import Iterable
from typing import Any

from django import template
from django.templatetags.static import static
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.text import slugify

from battles.arena import picture, regulars
from battles.arena.engine import wording
from battles.arena.engine.dungeoneers import Fighter, Sheet
from battles.arena.engine.squares import Square
from battles.arena.services import dungeoneers
from ssq_site.campaigns.models import Member
from ssq_site.core import figures

register = template.Library()

register.filter(wording.sentence)
register.filter(wording.effect)
register.filter(wording.usage)
register.filter(picture.in_words)
register.filter(regulars.plays_only_the_arena)


@register.filter
def cells(squares: Iterable[Square]) -> str:
    """An SVG path that fills these squares."""
    return "".join(f"M{s.column} {s.row}m-.45-.45h.9v.9h-.9z" for s in squares)


@register.filter
def points(squares: Iterable[Square]) -> str:
    return " ".join(f"{square.column},{square.row}" for square in squares)


@register.filter
def face(fighter: Fighter) -> str:
    return fighter.portrait_url or figures.face_of(fighter.name, fighter.colour, fighter.figure)


@register.filter
def copy_number(fighter: Fighter) -> str:
    """The 2 of "Gaff 2", who has the same face as Gaff."""
    return fighter.name.removeprefix(fighter.sheet.name).strip()


@register.simple_tag
def likeness(sheet: Sheet) -> SafeString:
    """A dungeoneer at full length, before it has a team's colour."""
    address = figures.url_of(sheet.name, "purple", sheet.figure)
    return format_html('<img class="likeness" src="{}" width="60" height="72" alt="">', address)


@register.simple_tag
def art(name: str, square: Square | None = None) -> SafeString:
    where = f"translate({square.column} {square.row}) scale(.025)" if square else "scale(1)"
    address = f"{static('battles/arena/art.svg')}#{slugify(name)}"
    return format_html('<use href="{}" transform="{}"/>', address, where)


@register.simple_tag(takes_context=True)
def aims(context: template.Context, query: str) -> SafeString:
    url = f"{reverse('arena:aim', args=[context['battle'].pk])}?{query}"
    return format_html('href="{0}" hx-get="{0}" hx-target="#aim" hx-swap="morph"', url)


@register.simple_tag(takes_context=True)
def arranges(context: template.Context, command: str) -> SafeString:
    url = reverse("arena:arrange", args=[context["battle"].pk, command])
    return format_html('method="post" action="{}"', url)


@register.inclusion_tag("battles/arena/waiting.html")
def waiting_dungeoneers(member: Member) -> dict[str, Any]:
    """Those that wait for this member: a GM's queue, or what was sent back to a player."""
    if not member.campaign.shows_arena:
        return {}
    waiting = dungeoneers.waiting(member.campaign) if member.is_gm else dungeoneers.returned(member)
    return {"waiting": waiting, "member": member}
