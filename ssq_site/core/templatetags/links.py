"""Links to hand to other people."""

import segno
from django import template
from django.conf import settings
from django.utils.safestring import SafeString, mark_safe

from ssq_site.core import addresses

register = template.Library()

register.filter(addresses.is_local)


@register.simple_tag(takes_context=True)
def full_link(context: template.Context, path: str) -> str:
    return addresses.site_url(context["request"]) + path


@register.simple_tag(takes_context=True)
def is_tunnel_address_unknown(context: template.Context) -> bool:
    """The demo has no host to set it, so its links lead through the tunnel only from there."""
    is_public = addresses.site_url(context["request"]).startswith("https:")
    return settings.TUNNEL and not settings.DEMO and not is_public


@register.simple_tag
def qr_code(link: str) -> SafeString:
    # Black on white in dark mode too: some cameras read nothing else.
    return mark_safe(
        segno.make_qr(link, error="m").svg_inline(scale=5, light="#fff", svgclass=None)
    )
