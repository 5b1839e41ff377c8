"""Fetching a battle for whoever may see it."""

from typing import cast

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from battles.log.models import Battle
from characters.access import controls
from ssq_site.accounts.requests import SignedInRequest
from ssq_site.campaigns.access import member_of, require_gm
from ssq_site.campaigns.models import Member

from . import moments
from .onlookers import Onlooker


def onlooker_of(request: HttpRequest, battle_id: int = 0, token: str = "") -> Onlooker:
    """A spectator's link shows a spectator's picture, even to the GM: it may be on a TV."""
    if token:
        battle = get_object_or_404(Battle.real, spectator_token=token, campaign__deleted_at=None)
        return Onlooker(battle, None)
    battle = get_object_or_404(Battle.objects, pk=battle_id)
    return Onlooker(battle, _member_at(request, battle))


def polling_onlooker(request: HttpRequest, battle_id: int = 0, token: str = "") -> Onlooker:
    """The same checks, but the battle is shared with other requests, so it must not be changed."""
    if not (moment := moments.latest(battle_id, token)):
        raise Http404
    member = None if token else _member_at(request, moment.battle)
    return Onlooker(moment.battle, member, moment, is_fold_shut="fold" not in request.GET)


def _member_at(request: HttpRequest, battle: Battle) -> Member:
    member = member_of(cast(SignedInRequest, request), battle.campaign_id)
    if battle.practice_of and not controls(member, battle.practice_of):
        raise Http404
    if (battle.is_in_setup or battle.is_trial) and not member.is_gm:
        raise Http404
    return member


def gm_at(request: SignedInRequest, battle_id: int) -> Onlooker:
    onlooker = onlooker_of(request, battle_id)
    assert onlooker.member
    require_gm(onlooker.member)
    return onlooker


def host_at(request: SignedInRequest, battle_id: int) -> Onlooker:
    onlooker = onlooker_of(request, battle_id)
    if not onlooker.is_host:
        raise PermissionDenied("Only a GM of this campaign can do that.")
    return onlooker
