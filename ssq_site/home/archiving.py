"""Taking a campaign out of play, by archiving or deleting it, and putting it back."""

from uuid import uuid4

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from battles.log import writer
from battles.log.models import Battle
from characters.rules.refusal import Refusal
from ssq_site.campaigns import services as campaigns
from ssq_site.campaigns.models import RESTORABLE_FOR, Campaign, Member
from ssq_site.core.author_and_key import AuthorAndKey
from ssq_site.jobs import queue

ERASE = "erase_campaign"


@transaction.atomic
def archive(gm: Member) -> None:
    campaign = campaigns.lock(gm.campaign)
    if not campaign.is_in_play:
        return
    campaign.archived_at = timezone.now()
    campaign.save(update_fields=["archived_at"])
    _pause_battles(campaign, gm, "Archiving the campaign")
    campaigns.announce(campaign, f"{gm} archived the campaign.")


@transaction.atomic
def bring_back(gm: Member) -> list[Battle]:
    """Gives the battles that wait for a GM to resume them."""
    campaign = campaigns.lock(gm.campaign)
    if not campaign.archived_at or campaign.deleted_at:
        return []
    paused = _paused_with(campaign)
    campaign.archived_at = None
    campaign.save(update_fields=["archived_at"])
    campaigns.announce(campaign, f"{gm} brought the campaign back.")
    return _resume(paused, gm)


@transaction.atomic
def delete(founder: Member) -> None:
    campaign = campaigns.lock(founder.campaign)
    if campaign.deleted_at:
        return
    if campaign.founder != founder:
        raise Refusal("You are no longer this campaign’s founder.")
    # A GM who stood in for a missing founder is the one who can restore it.
    campaign.members.filter(pk=founder.pk).update(is_founder=True)
    campaign.deleted_at = timezone.now()
    campaign.save(update_fields=["deleted_at"])
    if not campaign.archived_at:
        _pause_battles(campaign, founder, "Deleting the campaign")
    _erase_after(campaign, RESTORABLE_FOR.total_seconds())


@transaction.atomic
def restore(founder: Member) -> list[Battle]:
    """As it was, archived or not. Gives the battles that wait for a GM to resume them."""
    campaign = campaigns.lock(founder.campaign)
    if not campaign.deleted_at:
        return []
    if not campaign.is_restorable:
        raise Refusal(f"It is too late: {campaign} has been deleted for good.")
    paused = _paused_with(campaign)
    campaign.deleted_at = None
    campaign.save(update_fields=["deleted_at"])
    queue.cancel(_subject(campaign))
    campaigns.announce(campaign, f"{founder} restored the campaign, which had been deleted.")
    return [] if campaign.archived_at else _resume(paused, founder)


def delete_for_good(campaign: Campaign) -> None:
    """With no way back. The caller has locked it."""
    Campaign.objects.filter(pk=campaign.pk).update(deleted_at=timezone.now() - RESTORABLE_FOR)
    _erase_after(campaign, 0)


def _erase_after(campaign: Campaign, seconds: float) -> None:
    queue.cancel(_subject(campaign))
    queue.add(ERASE, _subject(campaign), after=seconds, campaign_id=campaign.pk)


def _subject(campaign: Campaign) -> str:
    return f"erase campaign {campaign.pk}"


def _pause_battles(campaign: Campaign, gm: Member, why: str) -> None:
    """A paused battle waits for nobody, and runs neither its timer nor the computer."""
    # A battle that starts concurrently either is found below, or pauses itself.
    writer.lock_all(Battle.objects.filter(campaign=campaign))
    sender = AuthorAndKey(gm.user.name, writer.compute_pause_key(campaign))
    for battle in _unfinished(campaign).filter(is_paused=False):
        writer.set_paused(battle, sender, is_paused=True, by=why)


def _paused_with(campaign: Campaign) -> QuerySet[Battle]:
    """Not those that were paused before it left play."""
    return _unfinished(campaign).filter(entries__key=writer.compute_pause_key(campaign))


def _unfinished(campaign: Campaign) -> QuerySet[Battle]:
    battles = Battle.objects.filter(campaign=campaign, result="", is_in_setup=False)
    return battles.defer("state_data").order_by("pk")


def _resume(battles: QuerySet[Battle], gm: Member) -> list[Battle]:
    """Not one with a turn timer, which would spend the turns of players who are not back yet."""
    for battle in battles.filter(turn_seconds=0):
        writer.set_paused(battle, AuthorAndKey(gm.user.name, uuid4()), is_paused=False)
    return list(battles.exclude(turn_seconds=0))
