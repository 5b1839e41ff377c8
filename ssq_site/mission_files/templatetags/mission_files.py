from typing import Any

from django import template

from ssq_site.campaigns.models import Member
from ssq_site.mission_files.introduction import package

register = template.Library()


@register.inclusion_tag("mission_files/introduction.html")
def introduction(member: Member) -> dict[str, Any]:
    """The offer of a first mission, for a GM whose campaign has none yet."""
    if not member.is_gm or member.campaign.missions.exists():
        return {}
    return {"member": member, "name": package().contents.name}
