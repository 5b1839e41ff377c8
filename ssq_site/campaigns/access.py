"""Who may see what. An outsider gets 404; a member in the wrong role gets 403.

In a deleted campaign everyone is an outsider. A lookup by a secret link must leave it out too.
"""

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404

from ssq_site.accounts.requests import SignedInRequest
from ssq_site.core.prepared import first, prepared

from .archived import refuse_changes
from .models import Member


def member_of(request: SignedInRequest, campaign_id: int) -> Member:
    if not (member := first(_member(campaign_id, request.user.pk))):
        raise Http404
    member.user = request.user
    refuse_changes(request, member)
    return member


@prepared
def _member(campaign_id: int, user_id: int) -> QuerySet[Member]:
    """Without its campaign, which a poll never reads."""
    return Member.objects.filter(
        campaign_id=campaign_id, user_id=user_id, campaign__deleted_at=None
    )


def gm_of(request: SignedInRequest, campaign_id: int) -> Member:
    member = member_of(request, campaign_id)
    require_gm(member)
    return member


def founder_of(request: SignedInRequest, campaign_id: int) -> Member:
    """The one check that lets anyone near a deleted campaign."""
    member = get_object_or_404(request.user.memberships, campaign=campaign_id)
    if member == member.campaign.founder:
        return member
    if member.campaign.deleted_at:
        raise Http404
    raise PermissionDenied("Only this campaign’s founder can do that.")


def require_gm(member: Member) -> None:
    if not member.is_gm:
        raise PermissionDenied("Only a GM of this campaign can do that.")
