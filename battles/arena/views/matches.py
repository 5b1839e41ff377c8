from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from battles.arena.access import at_match, may_see
from battles.arena.aiming import Aiming
from battles.arena.engine.ready_made import READY_MADE
from battles.arena.engine.state import State
from battles.arena.forms import lobby
from battles.arena.forms.playing import AimFields
from battles.arena.game import ArenaGame
from battles.arena.services import dungeoneers, matches
from battles.live import regions
from battles.live.under_way import listed_for
from ssq_site.accounts.requests import SignedInRequest
from ssq_site.campaigns.access import member_of
from ssq_site.core.dice import table_dice
from ssq_site.core.forms import OnceForm
from ssq_site.core.http import Request, posted, refusal_as_message, refusal_on

RECENT_MATCHES = 5


def home(request: SignedInRequest, campaign_id: int) -> HttpResponse:
    member = member_of(request, campaign_id)
    context = {
        "member": member,
        "matches": listed_for(member).filter(game=ArenaGame.key)[:RECENT_MATCHES],
        "dungeoneers": [d for d in dungeoneers.of(member.campaign) if may_see(member, d)],
        "ready_made": READY_MADE.values(),
        "stages": member.campaign.stages.all(),
    }
    return render(request, "battles/arena/home.html", context)


def new(request: SignedInRequest, campaign_id: int) -> HttpResponse:
    member = member_of(request, campaign_id)
    form = lobby.NewMatchForm(posted(request), member, State())
    if form.is_valid():
        name, sender = form.cleaned_data["name"], form.sender(request.user)
        chosen = form.chosen()
        stage, design_id = chosen.stage, chosen.stage_design_id
        return redirect(matches.host(member, name, stage, chosen.options, sender, design_id))
    return render(request, "battles/arena/new.html", {"member": member, "form": form})


@require_POST
def rematch(request: SignedInRequest, battle_id: int) -> HttpResponse:
    onlooker, form = at_match(request, battle_id), OnceForm(request.POST)
    assert onlooker.member
    if form.is_valid():
        with refusal_as_message(request):
            sender = form.sender(request.user)
            return redirect(matches.rematch(onlooker.member, onlooker, sender, table_dice()))
    return redirect(onlooker.battle)


def options(request: SignedInRequest, battle_id: int) -> HttpResponse:
    onlooker = at_match(request, battle_id)
    if not (onlooker.member and onlooker.is_host):
        raise PermissionDenied("Only a GM, or whoever set up this match, can change its options.")
    form = lobby.OptionsForm(posted(request), onlooker.member, onlooker.state)
    if form.is_valid():
        with refusal_on(form):
            sender = form.sender(request.user)
            matches.arrange(onlooker, form.chosen(), sender, table_dice())
            return redirect(onlooker.battle)
    context = {"member": onlooker.member, "battle": onlooker.battle, "form": form}
    return render(request, "battles/arena/options.html", context)


@require_POST
def arrange(request: SignedInRequest, battle_id: int, name: str) -> HttpResponse:
    onlooker = at_match(request, battle_id)
    if name not in lobby.FORMS:
        raise Http404
    form = lobby.FORMS[name](onlooker, request.POST)
    if form.is_valid():
        with refusal_as_message(request):
            matches.arrange(onlooker, form.command(), form.sender(request.user), table_dice())
    else:
        messages.error(request, form.problems)
    return redirect(onlooker.battle)


@never_cache
def aim(request: Request, battle_id: int) -> HttpResponse:
    """A preview. It only reads."""
    onlooker = at_match(request, battle_id)
    state: State = onlooker.state
    may_aim = state.active and not state.question and onlooker.may_act_for(state.active.id)
    context = {
        "member": onlooker.member,
        "battle": onlooker.battle,
        "aiming": Aiming(state, AimFields(request.GET)) if may_aim else None,
    }
    if request.htmx:
        return render(request, "battles/arena/aim.html", context)
    board = regions.board(onlooker, onlooker.picture)
    return render(request, "battles/arena/aim_page.html", {**context, "board": board})
