"""A veteran's way in: sent to the GM, and approved or sent back."""

from dataclasses import replace
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet

from characters import formats
from characters.models import Quester, Veteran
from characters.rules import arrival
from characters.rules.dossier import Dossier
from characters.rules.refusal import Refusal
from characters.sheet_files.files import merged
from characters.sheet_files.reading import ParsedSheet
from ssq_site.campaigns import approvals
from ssq_site.campaigns.approvals import Status
from ssq_site.campaigns.models import Campaign, Member
from ssq_site.campaigns.services import lock
from ssq_site.core.author_and_key import AuthorAndKey

from . import importing
from .gear import CampaignShelves


def _listed(campaign: Campaign) -> QuerySet[Veteran]:
    here = campaign.veterans.filter(owner__memberships__campaign=campaign)
    return here.select_related("owner").defer("source", "dossier_data")


def waiting(campaign: Campaign) -> QuerySet[Veteran]:
    """The GM's queue, oldest first."""
    return _listed(campaign).filter(status=Status.PROPOSED)


def open_for(member: Member) -> QuerySet[Veteran]:
    """Those that a member has still to answer, or to hear about."""
    own = _listed(member.campaign).filter(
        owner=member.user, status__in=(Status.PROPOSED, Status.RETURNED)
    )
    return own | waiting(member.campaign) if member.is_gm else own


@transaction.atomic
def submit(member: Member, reading: ParsedSheet, source: str, key: UUID) -> Veteran:
    if flaws := reading.verdict.flaws:
        raise Refusal(" ".join(flaws))
    name = reading.dossier.name
    sent = {"name": name, "source": source, "dossier_data": formats.DOSSIER.pack(reading.dossier)}
    veteran, is_new = member.campaign.veterans.get_or_create(
        key=key, owner=member.user, defaults=sent
    )
    if is_new:  # it is the answer to any version that was sent back
        earlier = member.campaign.veterans.filter(owner=member.user, name=name)
        earlier.filter(status=Status.RETURNED).update(status=Status.WITHDRAWN)
        text = f"{member} has brought a veteran for the GM to approve."
        approvals.tell(member.campaign, Status.PROPOSED, text, member.campaign.get_absolute_url())
    return veteran


def as_it_would_join(veteran: Veteran) -> Dossier:
    """For a GM's eyes only: its gear is matched against hidden gear too."""
    shelves, dossier = CampaignShelves(veteran.campaign.gear.all()), veteran.dossier
    return replace(dossier, gear=merged(map(shelves.match, dossier.gear))).within_bp()


@transaction.atomic
def approve(veteran: Veteran, author: str) -> Quester:
    veteran = _lock(veteran)
    if veteran.quester:
        return veteran.quester
    veteran.require_answerable(Status.APPROVED)
    member = veteran.campaign.members.filter(user=veteran.owner).first()
    if not member:
        raise Refusal(f"{veteran.owner.name} has left the campaign.")
    dossier = arrival.as_veteran(as_it_would_join(veteran))
    quester = importing.admit(member, dossier, AuthorAndKey(author, veteran.key), is_veteran=True)
    veteran.status, veteran.quester = Status.APPROVED, quester
    veteran.save()
    return quester


@transaction.atomic
def send_back(veteran: Veteran, comment: str) -> None:
    veteran = _lock(veteran)
    if veteran.is_returned and veteran.comment == comment:
        return
    veteran.require_answerable(Status.RETURNED, comment)
    veteran.status, veteran.comment = Status.RETURNED, comment
    veteran.save()


@transaction.atomic
def withdraw(veteran: Veteran) -> None:
    veteran = _lock(veteran)
    if veteran.quester:
        raise Refusal(f"{veteran} has already joined the party.")
    veteran.status = Status.WITHDRAWN
    veteran.save()


def _lock(veteran: Veteran) -> Veteran:
    return lock(veteran.campaign).veterans.get(pk=veteran.pk)
