"""Who may shop for whom, and see what."""

from dataclasses import dataclass

from django.http import Http404
from django.shortcuts import get_object_or_404

from characters.access import controls, own_quester
from characters.models import Gear, Quester
from ssq_site.accounts.requests import SignedInRequest
from ssq_site.campaigns.access import gm_of, member_of
from ssq_site.campaigns.models import Member

from .models import Order


@dataclass(frozen=True)
class Visit:
    """A member in the shop, and the Quester that they are shopping for, if any."""

    member: Member
    quester: Quester | None
    choices: list[Quester]

    @property
    def context(self) -> dict[str, object]:
        return {"member": self.member, "quester": self.quester, "customers": self.choices}


def visit(request: SignedInRequest, campaign_id: int) -> Visit:
    """For the Quester that the address names, or else the member's own. A GM may name any."""
    member = member_of(request, campaign_id)
    party = Quester.objects.in_play().filter(campaign=member.campaign)
    choices = [quester for quester in party if controls(member, quester)]
    named = (q for q in choices if str(q.pk) == request.GET.get("quester"))
    own = (q for q in choices if q.owner_id == member.user_id)
    chosen = next(named, None) or next(own, None)
    return Visit(member, chosen and party.with_sheets().get(pk=chosen.pk), choices)


def built_quester(request: SignedInRequest, quester_id: int) -> tuple[Member, Quester]:
    member, quester = own_quester(request, quester_id)
    if not quester.is_built:
        raise Http404
    return member, quester


def managed_gear(request: SignedInRequest, gear_id: int) -> tuple[Member, Gear]:
    gear = get_object_or_404(Gear, pk=gear_id)
    return gm_of(request, gear.campaign_id), gear


def own_order(request: SignedInRequest, order_id: int) -> tuple[Member, Order]:
    order = get_object_or_404(Order.objects.select_related("weapon"), pk=order_id)
    member, order.quester = own_quester(request, order.quester_id)
    return member, order
