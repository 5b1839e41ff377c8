from typing import Any

from django import template

from characters.services import veterans
from ssq_site.campaigns.models import Member

register = template.Library()


@register.inclusion_tag("characters/veterans_at_home.html")
def open_veterans(member: Member) -> dict[str, Any]:
    """For a campaign's home: the GM's queue of imported veterans, or a player's own."""
    return {"member": member, "veterans": list(veterans.open_for(member))}
