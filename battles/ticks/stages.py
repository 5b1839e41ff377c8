"""A campaign's own stages."""

from collections.abc import Callable
from uuid import UUID

from django.db import transaction
from msgspec.structs import replace

from characters.rules import limits
from characters.rules.refusal import Refusal
from ssq_site.campaigns import services as campaigns
from ssq_site.campaigns.models import Campaign
from ssq_site.core.edits import require_unchanged

from . import backdrops, formats
from .engine.stage_book import STAGES
from .engine.stages import Hazard, Stage
from .models import OwnStage

MOST_HAZARDS = 6


def offered(campaign: Campaign) -> dict[str, Stage]:
    """Ours by their slugs, and the campaign's by their ids."""
    return STAGES | {str(own.pk): own.stage for own in campaign.own_stages.all()}


def label_of(stage: Stage) -> str:
    features = [*(hazard.name for hazard in stage.hazards), *(["items"] if stage.drops else [])]
    return f"{stage.name}: {', '.join(features) or 'no hazard'}"


@transaction.atomic
def add(campaign: Campaign, stage: Stage, key: UUID, picture: bytes | None = None) -> OwnStage:
    campaigns.lock(campaign)
    if earlier := campaign.own_stages.filter(key=key).first():
        return earlier
    if campaign.own_stages.count() >= limits.KIT:
        raise Refusal(f"A campaign has at most {limits.KIT} stages. Delete one first.")
    stored = formats.STAGE.pack(_with_picture(campaign, stage, picture))
    return campaign.own_stages.create(stage_data=stored, key=key)


def edit(own: OwnStage, stage: Stage, picture: bytes | None, *, version: int, key: UUID) -> None:
    """All but its hazards."""

    def edited(old: Stage) -> Stage:
        return _with_picture(own.campaign, replace(stage, hazards=old.hazards), picture)

    _change(own, edited, version, key)
    backdrops.delete_unused(own.campaign)


def set_hazard(
    own: OwnStage, place: int, hazard: Hazard | None, *, version: int, key: UUID
) -> None:
    """Replace the hazard at a place, add one after the last, or with None, take one away."""

    def with_hazard(stage: Stage) -> Stage:
        hazards = (
            *stage.hazards[:place],
            *([hazard] if hazard else []),
            *stage.hazards[place + 1 :],
        )
        if len(hazards) > MOST_HAZARDS:
            raise Refusal(f"A stage has at most {MOST_HAZARDS} hazards.")
        return replace(stage, hazards=hazards)

    _change(own, with_hazard, version, key)


def delete(own: OwnStage) -> None:
    own.delete()
    backdrops.delete_unused(own.campaign)


def _with_picture(campaign: Campaign, stage: Stage, picture: bytes | None) -> Stage:
    return replace(stage, backdrop_url=backdrops.add(campaign, picture)) if picture else stage


@transaction.atomic
def _change(own: OwnStage, change: Callable[[Stage], Stage], version: int, key: UUID) -> None:
    current = OwnStage.objects.select_for_update().filter(pk=own.pk).first()
    if not current:
        raise Refusal("This stage has been deleted.")
    if current.key == key:
        return
    require_unchanged(current.version, version, "this stage")
    stored = formats.STAGE.pack(change(current.stage))
    OwnStage.objects.filter(pk=own.pk).update(stage_data=stored, version=version + 1, key=key)
