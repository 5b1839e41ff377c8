"""The parts of a room's page, as one guest may see them."""

from typing import Any

from django.core.cache import cache
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from . import party, reading
from .access import Guest
from .models import Room
from .speakers import speakers_of

PARTY_SECONDS = 2  # as long as a table takes to poll: a sheet changes without telling the room


def since(guest: Guest, version: int | None) -> dict[str, Any]:
    """What someone needs who last saw `version`. If it is far behind, or None, everything."""
    room, member = guest.room, guest.member
    context: dict[str, Any] = {"guest": guest, "room": room, "urls": guest.urls}
    if changes := reading.since(guest, version):
        context["changes"] = changes
    else:
        context["page"] = reading.before(guest)
    if not changes or (version or 0) < room.state_version:
        context |= {
            "party": _party(guest) if changes else _draw_party(guest),
            "fight": reading.under_way(guest),
            "speakers": speakers_of(member, room.mission_id) if member else [],
        }
        if member and not room.mission_id:
            context["in_play"] = Room.objects.of_mission_in_play(room.campaign_id)
        context["scene"], context["picture"] = reading.scene(guest)
    return context


def _party(guest: Guest) -> SafeString:
    room = guest.room
    if party.has_private_health(room):
        return _draw_party(guest)
    key = f"party:{room.spectator_token}:{room.state_version}"
    return SafeString(cache.get_or_set(key, lambda: _draw_party(Guest(room, None)), PARTY_SECONDS))


def _draw_party(guest: Guest) -> SafeString:
    context = {"party": party.vitals(guest.room, guest.member)}
    return render_to_string("battles/rooms/party.html", context)
