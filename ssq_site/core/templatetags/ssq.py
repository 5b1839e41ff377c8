"""Tags and filters that every template has."""

from collections.abc import Hashable
from datetime import datetime
from functools import lru_cache
from typing import Any
from uuid import uuid4

from django import template
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from characters.rules import words
from characters.rules.dice import Roll, face_successes
from ssq_site.core import figures

register = template.Library()

register.filter(words.counted)
register.filter(words.halves)
register.filter(words.listed)
register.filter(words.percent)
register.filter(words.signed)


@register.filter
def dice(amount: int) -> str:
    return words.counted(amount, "die", "dice")


@register.filter
def successes(amount: int) -> str:
    return words.counted(amount, "success", "successes")


@register.inclusion_tag("core/parts.html#roll")
def show_roll(roll: Roll, who: str = "") -> dict[str, Any]:
    return {"roll": roll, "who": who, "dice": SafeString(" ".join(map(_render_die, roll.faces)))}


@lru_cache(maxsize=16)
def _render_die(face: int) -> SafeString:
    """One step of a battle can show 20,000 dice, which a template loop takes over a second for."""
    return format_html('<span class="die worth-{}">{}</span>', face_successes(face), face)


@register.simple_tag
def avatar(subject: Any, size: str = "", other_url: str = "") -> SafeString:
    """A portrait or a drawn face, for anything with a name, a colour and a `portrait_url`."""
    url = other_url or subject.portrait_url or figures.face_of(*_look_of(subject))
    return avatar_at(url, subject.colour, size)


@lru_cache(maxsize=1500)
def avatar_at(url: str, colour: str, size: str = "") -> SafeString:
    return format_html('<img class="avatar {} c-{}" src="{}" alt="">', size, colour, url)


@register.simple_tag
def figure(subject: Any) -> SafeString:
    """The same fighter at full length, or its portrait in a frame."""
    if url := getattr(subject, "portrait_url", ""):
        return format_html('<img class="figure framed" src="{}" alt="">', url)
    return format_html('<img class="figure" src="{}" alt="">', figures.url_of(*_look_of(subject)))


def _look_of(subject: Any) -> tuple[str, str, str]:
    return subject.name, subject.colour, getattr(subject, "figure", "")


@register.simple_tag
@lru_cache(maxsize=1500, typed=True)
def fragment(template_name: str, **values: Hashable) -> SafeString:
    """An include that sees only these values, and so is rendered once for equal ones."""
    return render_to_string(template_name, values)


@register.simple_tag
def local_time(when: datetime, *, is_brief: bool = False) -> SafeString:
    """A time, which the browser rewrites in its reader's zone."""
    fallback = f"{when:%H:%M} UTC" if is_brief else f"{when:%d %b %Y, %H:%M} UTC"
    moment, brief = when.isoformat("T", "seconds"), " data-brief" if is_brief else ""
    return format_html('<time datetime="{}"{}>{}</time>', moment, brief, fallback)


@register.simple_tag(takes_context=True)
def tab(
    context: template.RequestContext, text: str, route: str, *args: int, app: str = "", **query: int
) -> SafeString:
    """With `app`, it stays lit on the other pages of those apps."""
    url, request, current = reverse(route, args=args, query=query), context.request, ""
    if request.path == url.partition("?")[0]:
        current = mark_safe(' aria-current="page"')
    elif request.resolver_match and request.resolver_match.namespace in app.split():
        current = mark_safe(' aria-current="true"')
    return format_html('<a href="{}"{}>{}</a>', url, current, text)


@register.simple_tag
def once_key() -> SafeString:
    """The key of a `OnceForm` that is only a button."""
    return format_html('<input type="hidden" name="key" value="{}">', uuid4())


@register.simple_tag
def rule(topic: str, text: str) -> SafeString:
    """A link into the rules. It opens beside the page, so that nobody loses their place."""
    return format_html(
        '<a class="rule-link" href="{}#{}" target="ssq-rules">{}</a>',
        reverse("characters:rules"),
        topic,
        text,
    )


@register.simple_tag
def house(what: str = "") -> SafeString:
    """A small mark, or on a page that is `spelt-out`, the words."""
    tag = '<span class="tag tag-house" title="{}"><span>{}</span></span>'
    return format_html(tag, "A house value: the manual leaves this open", f"House {what}".strip())


@register.simple_tag
def ruling() -> SafeString:
    return format_html('<span class="tag tag-ruling" title="{}">Ruling</span>', "Our own reading")
