"""The people whom the GM voices."""

from typing import Any
from uuid import UUID, uuid4

from django.db import transaction

from battles.rooms import limits
from battles.rooms.models import CastMember
from characters.models import Portrait
from characters.models.questers import COLOURS
from characters.rules.limits import NAME
from characters.rules.refusal import Refusal
from characters.rules.words import folded, listed
from characters.services import portraits
from ssq_site.campaigns.models import Campaign
from ssq_site.core.edits import require_unchanged
from ssq_site.core.http import stamp_of
from ssq_site.core.text import storable

from . import posts


@transaction.atomic
def add(campaign: Campaign, key: UUID, *, picture: bytes | None = None, **about: Any) -> CastMember:
    if earlier := campaign.cast.filter(key=key).first():
        return earlier
    if campaign.cast.count() >= limits.CAST:
        raise Refusal(f"A cast holds at most {limits.CAST}. Delete someone first.")
    _require_own_name(campaign, about["name"])
    portrait = campaign.portraits.create(webp=picture) if picture else None
    return campaign.cast.get_or_create(key=key, defaults={"portrait": portrait, **about})[0]


def make_up(campaign: Campaign, name: str) -> CastMember:
    return add(campaign, uuid4(), name=storable(name, NAME), colour=next_colour(campaign))


def next_colour(campaign: Campaign) -> str:
    return COLOURS[-1 - campaign.cast.count() % len(COLOURS)]


@transaction.atomic
def edit(
    someone: CastMember,
    *,
    version: int,
    picture: bytes | None = None,
    drops_picture: bool = False,
    **about: Any,
) -> None:
    now = CastMember.objects.select_for_update(no_key=True).filter(pk=someone.pk).first()
    if not now:
        raise Refusal(f"{someone} has been deleted.")
    if any(getattr(now, name) != value for name, value in about.items()):
        require_unchanged(now.version, version)
        _require_own_name(now.campaign, about["name"], but=now.pk)
        about["version"] = version + 1
    if picture or drops_picture:
        made = Portrait.objects.create(campaign=now.campaign, webp=picture) if picture else None
        about["portrait"] = made
    CastMember.objects.filter(pk=now.pk).update(**about)
    if now.portrait_id and "portrait" in about:
        portraits.delete_unused(now.campaign_id)
    offer_afresh(now.campaign_id)


@transaction.atomic
def delete(someone: CastMember, *, confirmed_stamp: str = "") -> None:
    """What they said stays, under their name, but their parts of scenes are deleted.

    If they have any, `confirmed_stamp` must be the stamp of `list_scenes(someone)`.
    """
    # The lock makes a concurrent insert of a part wait.
    list(CastMember.objects.select_for_update().filter(pk=someone.pk).values_list("pk"))
    if (scenes := list_scenes(someone)) and stamp_of(scenes) != confirmed_stamp:
        raise Refusal(f"{someone} was not deleted: first confirm removal from {listed(scenes)}.")
    someone.delete()
    if someone.portrait_id:
        portraits.delete_unused(someone.campaign_id)
    offer_afresh(someone.campaign_id)


def list_scenes(someone: CastMember) -> list[str]:
    """Return the title and mission of each scene that has a part for `someone`."""
    missions = someone.campaign.missions.filter(scenes__parts__cast_member=someone)
    rows = missions.values_list("scenes", "scenes__title", "name").distinct().order_by("scenes")
    return [f"“{title}” ({mission_name})" for _, title, mission_name in rows]


def meet(someone: CastMember) -> None:
    if not someone.is_met:
        CastMember.objects.filter(pk=someone.pk).update(is_met=True)


def offer_afresh(campaign_id: int) -> None:
    """The GM's open rooms list the cast beside the box."""
    transaction.on_commit(lambda: posts.nudge(campaign=campaign_id))


def _require_own_name(campaign: Campaign, name: str, but: int = 0) -> None:
    if folded(name) in map(folded, campaign.cast.exclude(pk=but).values_list("name", flat=True)):
        raise Refusal(f"The cast already has {name}. Choose another name.")
