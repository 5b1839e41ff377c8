"""A mission, until it is closed."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Self
from uuid import UUID

from django.db import transaction

from battles.log import writer
from battles.missions.models import Mission
from battles.rooms.services import fights, handouts, posts
from characters.models import Quester
from characters.rules.health import Mode
from characters.rules.refusal import Refusal
from ssq_site.campaigns.models import Campaign
from ssq_site.campaigns.services import announce

from .editing import erase, lock, next_version


@dataclass(frozen=True)
class Plan:
    name: str
    party: frozenset[Quester] = frozenset()
    mode: Mode = Mode.HP
    briefing: str = ""
    secret_notes: str = ""
    starts_at: datetime | None = None
    zone: str = "UTC"
    keeps_health: bool = True

    @classmethod
    def of(cls, mission: Mission) -> Self:
        return cls(
            mission.name,
            frozenset(mission.party.all()),
            Mode(mission.mode),
            mission.briefing,
            mission.secret_notes,
            mission.starts_at,
            mission.zone,
            mission.keeps_health,
        )

    @property
    def columns(self) -> dict[str, object]:
        return {name: value for name, value in vars(self).items() if name != "party"}


@transaction.atomic
def create(campaign: Campaign, plan: Plan, key: UUID) -> Mission:
    mission, is_new = campaign.missions.get_or_create(key=key, defaults=plan.columns)
    if is_new:
        publish(mission, plan.party)
    return mission


def publish(mission: Mission, party: Iterable[Quester]) -> None:
    """Give a new mission its party, and announce it to its campaign."""
    mission.party.set(party)
    announce(mission.campaign, f"New mission: {mission}.", mission.get_absolute_url())


@transaction.atomic
def edit(mission: Mission, plan: Plan, *, version: int) -> None:
    enables_health = plan.keeps_health and not mission.keeps_health
    if enables_health:
        writer.lock_all(mission.battles.all())
    mission = lock(mission)
    old = Plan.of(mission)
    if plan == old:
        return
    next_version(mission, version)
    if mission.is_closed and (plan.party, plan.mode) != (old.party, old.mode):
        raise Refusal("This mission is closed, so its party and its kind of damage are settled.")
    for name, value in plan.columns.items():
        setattr(mission, name, value)
    mission.save()
    mission.party.set(plan.party)
    if enables_health:
        for battle in mission.get_running_battles():
            fights.follow(battle)
    posts.nudge(mission=mission)
    if plan.starts_at and plan.starts_at != old.starts_at and not mission.is_closed:
        announce(mission.campaign, f"{mission} has a new date.", mission.get_absolute_url())


@transaction.atomic
def add_to_party(mission: Mission, questers: Iterable[Quester]) -> None:
    mission = lock(mission)
    plan = Plan.of(mission)
    edit(mission, replace(plan, party=plan.party.union(questers)), version=mission.version)


@transaction.atomic
def call_off(mission: Mission) -> None:
    mission = lock(mission)
    if mission.is_closed:
        raise Refusal("This mission has paid out, so it stays in the record.")
    announce(mission.campaign, f"{mission} was called off.")
    pictures = list(mission.campaign.handouts.values_list("pk", flat=True))
    erase(mission)
    handouts.delete_if_unused(*pictures)
