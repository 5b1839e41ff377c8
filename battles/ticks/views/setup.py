"""Starting a battle."""

from django.db import transaction
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render

from battles.live.access import gm_at
from battles.missions.models import Part, Scene
from battles.missions.services import scenes
from battles.ticks import copying, setup
from battles.ticks.forms.setup import CopyBattleForm, NewBattleForm
from battles.ticks.game import TickGame
from ssq_site.accounts.requests import SignedInRequest
from ssq_site.campaigns.access import gm_of
from ssq_site.core.dice import table_dice
from ssq_site.core.http import number_in, posted, refusal_on


def new(request: SignedInRequest, campaign_id: int) -> HttpResponse:
    member = gm_of(request, campaign_id)
    campaign = member.campaign
    mission = campaign.missions.filter(pk=number_in(request.GET, "mission") or 0).first()
    form = NewBattleForm(posted(request), campaign, mission)
    if form.is_valid():
        with refusal_on(form), transaction.atomic():
            sender, scene_id = form.sender(request.user), number_in(request.GET, "scene") or 0
            battle = setup.start(campaign, sender=sender, dice=table_dice(), **form.choices())
            if scene := Scene.objects.filter(pk=scene_id, mission=battle.mission_id).first():
                scenes.add_part(scene, Part.Kind.BATTLE, sender.key, battle=battle)
            return redirect(battle)
    return render(
        request, "battles/ticks/new.html", {"member": member, "form": form, "mission": mission}
    )


def copy(request: SignedInRequest, battle_id: int) -> HttpResponse:
    onlooker = gm_at(request, battle_id)
    battle, gm = onlooker.battle, onlooker.member
    if not gm or battle.game != TickGame.key or battle.is_practice:
        raise Http404
    form = CopyBattleForm(posted(request), battle)
    if form.is_valid():
        with refusal_on(form):
            return redirect(copying.copy(gm, battle, key=form.request_key, **form.arguments()))
    context = {"member": gm, "battle": battle, "form": form, "line_up": copying.line_up(battle)}
    return render(request, "battles/ticks/copy.html", context)
