"""Who may see or change a dungeoneer, a stage or a match's lobby."""

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from battles.live.access import onlooker_of
from battles.live.onlookers import Onlooker
from ssq_site.accounts.requests import SignedInRequest
from ssq_site.campaigns.access import gm_of, member_of
from ssq_site.campaigns.models import Member

from .game import ArenaGame
from .models import Dungeoneer, StageDesign


def at_match(request: HttpRequest, battle_id: int) -> Onlooker:
    onlooker = onlooker_of(request, battle_id)
    if onlooker.battle.game != ArenaGame.key:
        raise Http404
    return onlooker


def arranges_everyone(onlooker: Onlooker) -> bool:
    """A GM at any time, and the host until the start."""
    return onlooker.is_gm or (onlooker.is_host and not onlooker.state.round)


def seen_dungeoneer(request: SignedInRequest, dungeoneer_id: int) -> tuple[Member, Dungeoneer]:
    """Any member sees an approved dungeoneer. Until then it is between its owner and the GM."""
    found = Dungeoneer.objects.select_related("owner", "latest", "in_play")
    dungeoneer = get_object_or_404(found, pk=dungeoneer_id)
    member = member_of(request, dungeoneer.campaign_id)
    if not may_see(member, dungeoneer):
        raise Http404
    return member, dungeoneer


def own_dungeoneer(request: SignedInRequest, dungeoneer_id: int) -> tuple[Member, Dungeoneer]:
    member, dungeoneer = seen_dungeoneer(request, dungeoneer_id)
    if not controls(member, dungeoneer):
        raise PermissionDenied(f"Only {dungeoneer.owner.name} or a GM can change {dungeoneer}.")
    return member, dungeoneer


def controls(member: Member, dungeoneer: Dungeoneer) -> bool:
    return member.is_gm or member.user_id == dungeoneer.owner_id


def may_see(member: Member, dungeoneer: Dungeoneer) -> bool:
    return bool(dungeoneer.in_play) or controls(member, dungeoneer)


def own_stage(request: SignedInRequest, stage_id: int) -> tuple[Member, StageDesign]:
    design = get_object_or_404(StageDesign, pk=stage_id)
    return gm_of(request, design.campaign_id), design
