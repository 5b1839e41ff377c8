from typing import Any

from django import template

from battles.missions.models import Mission
from battles.ticks import latecomers as ticks
from characters.rules.words import listed

register = template.Library()


@register.inclusion_tag("battles/missions/latecomers.html")
def latecomers(mission: Mission, *, in_room: bool = False) -> dict[str, Any]:
    """For a GM."""
    questers = ticks.of(mission)
    names = listed(map(str, questers)) if questers else ""
    return {"mission": mission, "questers": questers, "names": names, "in_room": in_room}
