"""Deleting an account. What others played through stays; what was theirs alone goes."""

from dataclasses import dataclass, field

from django.db import transaction

from characters.rules.refusal import Refusal
from characters.rules.words import listed
from characters.services import portraits
from ssq_site.accounts import services as accounts
from ssq_site.accounts.models import User
from ssq_site.campaigns import services as campaigns
from ssq_site.campaigns.models import Campaign, Member

from .archiving import delete_for_good
from .services import remove_member


@dataclass
class Departure:
    """What deleting an account would mean for each of its campaigns."""

    is_host: bool
    leaves: list[Member] = field(default_factory=list)
    ends: list[Campaign] = field(
        default_factory=list
    )  # nobody else is in these, or can restore them
    strands: list[Campaign] = field(default_factory=list)  # these would have players, but no GM

    @property
    def is_possible(self) -> bool:
        return not (self.is_host or self.strands)


def foresee(user: User) -> Departure:
    departure = Departure(user.is_host)
    others = Member.objects.filter(campaign__members__user=user).exclude(user=user)
    company = set(others.values_list("campaign_id", "is_gm"))
    for member in user.memberships.select_related("campaign").order_by("campaign_id"):
        if member.campaign.deleted_at:
            if member.is_founder and member.campaign.is_restorable:
                departure.ends.append(member.campaign)
        elif (member.campaign_id, True) in company:
            departure.leaves.append(member)
        elif (member.campaign_id, False) in company:
            departure.strands.append(member.campaign)
        else:
            departure.ends.append(member.campaign)
    return departure


@transaction.atomic
def delete_account(user: User, *, ending: set[int]) -> None:
    """`ending` holds the campaigns that they were told would be deleted: no other may be."""
    user = accounts.lock(user)
    if not user.is_active:
        return
    for campaign in Campaign.objects.filter(members__user=user).order_by("pk"):
        campaigns.lock(campaign)
    departure = foresee(user)
    if departure.is_host:
        raise Refusal("The site needs a host. Make someone else the host first.")
    if names := [campaign.name for campaign in departure.strands]:
        raise Refusal(f"{listed(names)} would have no GM. Make someone else a co-GM first.")
    if not {campaign.pk for campaign in departure.ends} <= ending:
        raise Refusal("Your campaigns changed while this page was open. Read it again first.")
    for member in departure.leaves:
        remove_member(member)
        campaigns.announce(member.campaign, "A member deleted their account.")
    # Their founders may yet restore these.
    for member in user.memberships.filter(campaign__deleted_at__isnull=False, is_founder=False):
        remove_member(member)
    for campaign in departure.ends:
        delete_for_good(campaign)
    played_in = set(user.questers.values_list("campaign", flat=True))
    user.questers.filter(build_data__isnull=True).delete()
    user.questers.update(share_token="", portrait=None, form_portrait=None)
    for campaign_id in played_in:
        portraits.delete_unused(campaign_id)
    user.veterans.filter(quester=None).delete()
    user.awaited_in.clear()
    accounts.erase(user)
