"""Changes that reach across apps."""

from uuid import UUID

from django.db import transaction

from battles.ticks import bestiary
from characters.rules.adoption import EDITION
from characters.rules.options import HOUSE
from characters.services import building
from shop.services.catalogue import open_shop
from ssq_site.accounts.models import User
from ssq_site.campaigns import services as campaigns
from ssq_site.campaigns.formats import OPTIONS
from ssq_site.campaigns.models import Campaign, Member


@transaction.atomic
def start_campaign(gm: User, *, name: str, pitch: str, key: UUID) -> Campaign:
    rules = {"options_data": OPTIONS.pack(HOUSE), "house_edition": EDITION}
    fields = {"name": name, "pitch": pitch, **rules}
    campaign, is_new = Campaign.objects.get_or_create(key=key, defaults=fields)
    if is_new:
        campaign.members.create(user=gm, is_gm=True, is_founder=True)
        open_shop(campaign)
        bestiary.stock(campaign)
    return campaign


@transaction.atomic
def remove_member(member: Member, *, by: Member | None = None) -> None:
    """Their Questers are retired, not lost, so that they can come back. Share links stop."""
    campaigns.remove(member, by=by)
    member.campaign.questers.filter(owner=member.user).update(share_token="")
    for quester in member.campaign.questers.in_play().filter(owner=member.user):
        building.set_retired(quester, retired=True)
