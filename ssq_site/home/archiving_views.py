from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from battles.log.models import Battle
from characters.rules.words import counted, listed
from ssq_site.accounts.requests import SignedInRequest
from ssq_site.campaigns.access import founder_of, gm_of
from ssq_site.campaigns.models import RESTORABLE_FOR, Campaign
from ssq_site.core.http import refusal_as_message

from . import archiving


@require_POST
def archive(request: SignedInRequest, campaign_id: int) -> HttpResponse:
    gm = gm_of(request, campaign_id)
    archiving.archive(gm)
    return redirect(gm.campaign)


@require_POST
def bring_back(request: SignedInRequest, campaign_id: int) -> HttpResponse:
    gm = gm_of(request, campaign_id)
    _welcome_back(request, f"{gm.campaign} is back in play.", archiving.bring_back(gm))
    return redirect(gm.campaign)


def delete(request: SignedInRequest, campaign_id: int) -> HttpResponse:
    founder = founder_of(request, campaign_id)
    campaign, days = founder.campaign, RESTORABLE_FOR.days
    if request.method == "POST":
        with refusal_as_message(request):
            archiving.delete(founder)
            messages.success(request, f"{campaign} is deleted. You can restore it below.")
    if request.method == "POST" or campaign.deleted_at:
        return redirect("home:front")
    context = {
        "member": founder,
        "contents": _contents(campaign),
        "others": campaign.members.exclude(pk=founder.pk).select_related("user").order_by("pk"),
        "days": days,
    }
    return render(request, "home/delete_campaign.html", context)


@require_POST
def restore(request: SignedInRequest, campaign_id: int) -> HttpResponse:
    founder = founder_of(request, campaign_id)
    with refusal_as_message(request):
        _welcome_back(request, f"{founder.campaign} is restored.", archiving.restore(founder))
        return redirect(founder.campaign)
    return redirect("home:front")


def _welcome_back(request: HttpRequest, news: str, still_paused: list[Battle]) -> None:
    if names := [battle.name for battle in still_paused]:
        news += f" A battle with a turn timer stays paused until you resume it: {listed(names)}."
    messages.success(request, news)


def _contents(campaign: Campaign) -> list[str]:
    counts = [
        (campaign.questers.count(), "Quester", "Questers"),
        (campaign.dungeoneers.count(), "dungeoneer", "dungeoneers"),
        (campaign.missions.count(), "mission and its room", "missions and their rooms"),
        (campaign.battles.count(), "battle and its replay", "battles and their replays"),
        (campaign.recaps.count(), "entry in the journal", "entries in the journal"),
    ]
    return [counted(count, one, many) for count, one, many in counts if count]
