"""How a room's Questers stand: their health on the mission, and Style that waits to be rolled."""

from dataclasses import dataclass
from operator import attrgetter

from django.db.models import Exists, OuterRef, Q

from characters.access import controls
from characters.models import Quester
from characters.rules.health import Mode
from characters.rules.wounds import Health
from ssq_site.campaigns.models import Member

from . import health_log
from .models import Room


@dataclass(frozen=True)
class Vitals:
    quester: Quester
    health: Health | None  # None where it is not kept
    mode: Mode
    style: int = 0
    battle_max_hp: int = 0  # in a running battle, which has its own copy of the sheet

    @property
    def max_hp(self) -> int:
        return self.battle_max_hp or self.quester.sheet.hp.total

    @property
    def hp(self) -> int:
        """Maximum HP may have fallen since the damage was taken, but that knocks nobody out."""
        assert self.health
        return max(1, self.max_hp - self.health.damage) if self.health.lives else 0


def has_private_health(room: Room) -> bool:
    """Return whether the party's health may differ between viewers."""
    return room.keeps_health and room.health_changes.filter(post__is_private=True).exists()


def vitals(room: Room, viewer: Member | None, only: Quester | None = None) -> list[Vitals]:
    """Return the vitals of the party, or of `only`, as `viewer` (None: a spectator) knows them.

    The party's vitals omit Style that was given in private.
    """
    questers = [only] if only else room.party.with_sheets() if room.keeps_health else room.party
    given = room.styles.all() if only else room.styles.filter(post__is_private=False)
    styles = dict(given.values_list("quester", "dice"))
    if not room.keeps_health:
        return [Vitals(q, None, room.mode, styles.get(q.pk, 0)) for q in questers]
    health = _compute_visible_health(room, viewer, [q.pk for q in questers])
    combatants, result = health_log.get_combatants(room), []
    for quester in questers:
        style, (_, live) = styles.get(quester.pk, 0), combatants.get(quester.pk, (None, None))
        if live and (not live.is_hidden or (only and viewer and controls(viewer, quester))):
            result.append(Vitals(quester, live.current, live.mode, style, live.max_hp))
        else:
            result.append(Vitals(quester, health[quester.pk], room.mode, style))
    return result


def _compute_visible_health(
    room: Room, viewer: Member | None, quester_ids: list[int]
) -> dict[int, Health]:
    """A Quester's current owner sees every change, including those from before a transfer."""
    is_visible = Q(Exists(room.posts.heard_by(viewer).filter(pk=OuterRef("post"))))
    if viewer:
        is_visible |= Q(quester__owner=viewer.user_id)
    changes = health_log.get_changes(room, quester_ids).annotate(is_visible=is_visible)
    return health_log.compute_health(changes, attrgetter("is_visible"))
