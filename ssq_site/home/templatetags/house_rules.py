from typing import Any

from django import template

from ssq_site.campaigns.models import Campaign
from ssq_site.home.house_rules import difference

register = template.Library()


@register.inclusion_tag("home/newer_rules.html", takes_context=True)
def newer_house_rules(context: template.Context, campaign: Campaign) -> dict[str, Any]:
    shown = {"campaign": campaign, "difference": difference(campaign)}
    return shown | {"csrf_token": context.get("csrf_token")}
