"""The attributes that make a form or a link of the live page work with htmx, and without."""

from functools import lru_cache
from textwrap import shorten
from typing import Any
from uuid import uuid4

from django import template
from django.template.defaulttags import CsrfTokenNode
from django.templatetags.static import static
from django.urls import reverse
from django.utils.crypto import salted_hmac
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from battles.live.cues import cue_of
from battles.live.pages import page_of
from battles.live.under_way import UnderWay
from battles.log.models import Battle
from battles.ticks.engine.picture import Numbers, Picture
from battles.ticks.scene import scene_of
from characters.rules.health import Mode
from ssq_site.campaigns.models import Member

register = template.Library()

register.filter(cue_of)
register.filter(scene_of)


@register.filter
def get_entry_token(number: int, battle: Battle) -> str:
    """Return an opaque id for entry `number`. Numbers would show where secret entries are."""
    return salted_hmac(f"entry:{battle.key}", str(number), algorithm="sha256").hexdigest()[:8]


@register.filter
def measure_health(numbers: Numbers, mode: Mode) -> int:
    """Return how many characters a card's health figure has, up to the 6 that "hud.css" lists."""
    return min(len(str(numbers.hp) if mode is Mode.HP else f"{numbers.damage}%"), 6)


@register.filter
def shorten_text(text: str, max_length: int) -> str:
    """As `truncatechars`, but it cuts between words."""
    return shorten(text, max_length, placeholder="…")


@register.simple_tag
def backdrop_of(picture: Picture) -> str:
    return picture.stage.backdrop_url or static(f"art/stages/{picture.stage.backdrop}.svg")


_reverse = lru_cache(maxsize=2048)(reverse)  # a panel holds dozens of addresses


@register.simple_tag(takes_context=True)
def sends(context: template.Context, command: str) -> SafeString:
    return format_html('method="post" action="{0}" hx-post="{0}"', _url("do", context, command))


@register.simple_tag(takes_context=True)
def sends_instead(context: template.Context, command: str) -> SafeString:
    """For a button that sends its form as another command."""
    return format_html('formaction="{}"', _url("do", context, command))


@register.simple_tag(takes_context=True)
def opens(context: template.Context, dialog: str, fighter: int = 0) -> SafeString:
    url = _url("dialog", context, dialog) + (f"?fighter={fighter}" if fighter else "")
    return format_html('href="{0}" hx-get="{0}" hx-target="#dialog"', url)


def _url(route: str, context: template.Context, name: str) -> str:
    return _reverse(f"battles:{route}", args=(context["battle"].pk, name))


@register.simple_tag(takes_context=True)
def aimed(context: template.Context, **at: object) -> SafeString:
    """The hidden fields that say whose turn or prompt a command answers, and make it count once."""
    fields = {**at, "key": uuid4()}
    if "turn" in at or "prompt" in at:
        fields["epoch"] = context["battle"].epoch
    inputs = format_html_join("", '<input type="hidden" name="{}" value="{}">', fields.items())
    return format_html("{}{}", CsrfTokenNode().render(context), inputs)


@register.inclusion_tag("battles/list.html#under_way_live")
def battles_under_way(member: Member) -> dict[str, Any]:
    return {"under_way": UnderWay(member)}


@register.filter
def game_label(battle: Battle) -> str:
    return page_of(battle).label
