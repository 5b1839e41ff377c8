"""Who may see or change a Quester."""

from django.core.exceptions import PermissionDenied
from django.http import Http404
from django.shortcuts import get_object_or_404

from ssq_site.accounts.requests import SignedInRequest
from ssq_site.campaigns.access import member_of
from ssq_site.campaigns.models import Member

from .models import BrawlMove, Quester
from .privacy import conceal_holdings
from .rules.moves import MOVE_SLOTS


def controls(member: Member, quester: Quester) -> bool:
    return member.is_gm or member.user_id == quester.owner_id


def seen_quester(request: SignedInRequest, quester_id: int) -> tuple[Member, Quester]:
    """Any member sees a finished Quester. A draft is between its owner and the GM."""
    quester = get_object_or_404(Quester.objects.with_sheets(), pk=quester_id)
    member = member_of(request, quester.campaign_id)
    if not quester.is_built and not controls(member, quester):
        raise Http404
    quester.campaign = member.campaign
    conceal_holdings(quester, member)
    return member, quester


def own_quester(request: SignedInRequest, quester_id: int) -> tuple[Member, Quester]:
    member, quester = seen_quester(request, quester_id)
    if not controls(member, quester):
        raise PermissionDenied(f"Only {quester.owner.name} or a GM can do that for {quester}.")
    return member, quester


def slot_of(quester: Quester, slot: int) -> BrawlMove:
    if not (quester.is_built and 1 <= slot <= MOVE_SLOTS):
        raise Http404
    return quester.slots[slot - 1]
