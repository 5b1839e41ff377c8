"""Who may see or change a mission, a recap or a called test."""

from django.shortcuts import get_object_or_404

from ssq_site.accounts.requests import SignedInRequest
from ssq_site.campaigns.access import member_of, require_gm
from ssq_site.campaigns.models import Member

from .models import CalledTest, Mission, Recap


def seen_mission(request: SignedInRequest, mission_id: int) -> tuple[Member, Mission]:
    mission = get_object_or_404(Mission, pk=mission_id)
    member = member_of(request, mission.campaign_id)
    mission.campaign = member.campaign
    return member, mission


def run_mission(request: SignedInRequest, mission_id: int) -> tuple[Member, Mission]:
    member, mission = seen_mission(request, mission_id)
    require_gm(member)
    return member, mission


def seen_recap(request: SignedInRequest, recap_id: int) -> tuple[Member, Recap]:
    recap = get_object_or_404(Recap.objects.select_related("mission"), pk=recap_id)
    return member_of(request, recap.campaign_id), recap


def public_recap(token: str) -> Recap:
    return get_object_or_404(Recap, public_token=token, campaign__deleted_at=None)


def seen_test(request: SignedInRequest, test_id: int) -> tuple[Member, CalledTest]:
    member = member_of(request, get_object_or_404(CalledTest, pk=test_id).campaign_id)
    return member, get_object_or_404(CalledTest.objects.heard_by(member), pk=test_id)
