"""Renaming and deleting a battle."""

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from battles.live import tidying
from battles.live.access import host_at
from battles.live.forms import DeleteForm, RenameForm
from battles.live.onlookers import Onlooker
from battles.live.pages import page_of
from ssq_site.accounts.requests import SignedInRequest
from ssq_site.campaigns.access import member_of, require_gm
from ssq_site.core.http import posted, refusal_as_message, stamp_of


def _own_battle(request: SignedInRequest, battle_id: int) -> Onlooker:
    onlooker = host_at(request, battle_id)
    if onlooker.battle.is_practice:
        raise Http404
    return onlooker


@never_cache
def rename(request: SignedInRequest, battle_id: int) -> HttpResponse:
    onlooker = _own_battle(request, battle_id)
    battle = onlooker.battle
    form = RenameForm(posted(request), initial={"name": battle.name})
    if form.is_valid():
        tidying.rename(battle, form.sender(request.user), by=onlooker.title, **form.arguments())
        return redirect(battle)
    context = {"member": onlooker.member, "battle": battle, "form": form}
    return render(request, "battles/live/rename.html", context)


@never_cache
def delete(request: SignedInRequest, campaign_id: int, battle_id: int) -> HttpResponse:
    member = member_of(request, campaign_id)
    if not member.campaign.battles.filter(pk=battle_id).exists():
        if request.method != "POST":
            raise Http404
        return redirect("battles:list", campaign_id)  # most likely a second tap
    battle, form = _own_battle(request, battle_id).battle, DeleteForm(posted(request))
    if battle.mission_id:
        require_gm(member)
    if form.is_valid():
        with refusal_as_message(request):
            tidying.delete(battle, form.sender(request.user), **form.arguments())
            messages.success(request, f"{battle} is deleted.")
            return redirect("battles:list", campaign_id)
        return redirect("battles:delete", campaign_id, battle_id)
    consequences = tidying.consequences(battle)
    context = {
        "member": member,
        "battle": battle,
        "noun": page_of(battle).noun,
        "objection": tidying.objection(battle),
        "consequences": consequences,
        "form": DeleteForm(initial={"seen": stamp_of(consequences)}),
    }
    return render(request, "battles/live/delete.html", context)
