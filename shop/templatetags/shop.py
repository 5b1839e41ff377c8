from typing import Any

from django import template
from django.core.paginator import Page
from django.templatetags.static import static
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from characters.models import Gear
from shop.drawings import drawing_of
from shop.models import Order
from shop.readouts import possessions
from shop.services import weaponsmith
from shop.stalls import STALLS
from ssq_site.campaigns.models import Member

register = template.Library()

register.simple_tag(possessions)


@register.filter
def page_numbers(page: Page[Any]) -> list[int | str]:
    return list(page.paginator.get_elided_page_range(page.number, on_each_side=1, on_ends=1))


@register.simple_tag
def drawing(slug: str) -> SafeString:
    address = static(f"art/wares/{slug}.svg")
    return format_html('<img class="ware-art" src="{}" width="48" height="48" alt="">', address)


@register.simple_tag
def ware_art(gear: Gear) -> SafeString:
    """It has a size of its own, for pages without the shop's styles."""
    return drawing(drawing_of(gear))


@register.inclusion_tag("shop/stall.html")
def stall(name: str) -> dict[str, Any]:
    return {"stall": STALLS[name]}


@register.simple_tag(takes_context=True)
def department(context: template.RequestContext, text: str, route: str) -> SafeString:
    """A link to another part of the shop, for the same customer."""
    path, quester = reverse(route, args=[context["member"].campaign_id]), context.get("quester")
    current = mark_safe(' aria-current="page"') if context.request.path == path else ""
    query = f"?quester={quester.pk}" if quester else ""
    return format_html('<a href="{}{}"{}>{}</a>', path, query, current, text)


@register.inclusion_tag("shop/weaponsmith/requests.html")
def weaponsmith_requests(member: Member) -> dict[str, Any]:
    """The requests that wait for a GM's quote. Nothing for a player, or if there are none."""
    asked = weaponsmith.orders(member.campaign).filter(status=Order.Status.ASKED)
    return {"orders": asked if member.is_gm else []}


@register.inclusion_tag("shop/parts.html#quotes")
def weaponsmith_quotes(member: Member) -> dict[str, Any]:
    """The quotes that wait for this member's answer."""
    own = weaponsmith.orders(member.campaign).filter(quester__owner=member.user_id)
    return {"orders": own.filter(status=Order.Status.QUOTED)}
