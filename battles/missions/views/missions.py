from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from battles.missions import chapters
from battles.missions.access import run_mission, seen_mission
from battles.missions.forms.closing import CloseForm
from battles.missions.forms.planning import EditPlanForm, PlanForm
from battles.missions.payslips import payslips
from battles.missions.services import attaching, closing, planning
from battles.rooms.access import Guest
from battles.rooms.models import Room
from battles.rooms.views.watching import room_page
from ssq_site.accounts.requests import SignedInRequest
from ssq_site.campaigns.access import gm_of, member_of
from ssq_site.core.http import number_in, posted, refusal_as_message, refusal_on

MISSIONS_PER_PAGE = 24


def missions(request: SignedInRequest, campaign_id: int) -> HttpResponse:
    member = member_of(request, campaign_id)
    every = member.campaign.missions.prefetch_related("party")
    page = Paginator(every.closed(), MISSIONS_PER_PAGE).get_page(request.GET.get("page"))
    context = {"member": member, "planned": every.planned(), "page": page}
    return render(request, "battles/missions/missions.html", context)


def mission(request: SignedInRequest, mission_id: int) -> HttpResponse:
    member, mission = seen_mission(request, mission_id)
    context = {
        "member": member,
        "mission": mission,
        "payslips": payslips(mission),
        "recaps": mission.recaps.all(),
        "is_unprepared": member.is_gm and not (mission.is_closed or mission.scenes.exists()),
        "has_story": member.is_gm and mission.is_closed and chapters.has_story(mission),
    }
    return render(request, "battles/missions/mission.html", context)


@never_cache
def room(request: SignedInRequest, mission_id: int) -> HttpResponse:
    member, mission = seen_mission(request, mission_id)
    return room_page(request, Guest(Room.objects.of(mission.campaign_id, mission.pk), member))


def plan(request: SignedInRequest, campaign_id: int) -> HttpResponse:
    member = gm_of(request, campaign_id)
    form = PlanForm(posted(request), member.campaign)
    if form.is_valid():
        return redirect(planning.create(member.campaign, form.plan, form.request_key))
    return render(request, "battles/missions/plan.html", {"member": member, "form": form})


def edit(request: SignedInRequest, mission_id: int) -> HttpResponse:
    member, mission = run_mission(request, mission_id)
    form = EditPlanForm(posted(request), mission)
    if form.is_valid():
        with refusal_on(form):
            planning.edit(mission, form.plan, version=form.cleaned_data["version"])
            messages.success(request, "Saved.")
            return redirect(mission)
        form.restate("version", mission.version)
    context = {"member": member, "mission": mission, "form": form}
    return render(request, "battles/missions/plan.html", context)


@require_POST
def call_off(request: SignedInRequest, campaign_id: int, mission_id: int) -> HttpResponse:
    member = gm_of(request, campaign_id)
    if mission := member.campaign.missions.filter(pk=mission_id).first():
        with refusal_as_message(request):
            planning.call_off(mission)
            messages.success(request, f"{mission} is called off.")
    return redirect("missions:missions", campaign_id)


def close(request: SignedInRequest, mission_id: int) -> HttpResponse:
    member, mission = run_mission(request, mission_id)
    if mission.is_closed and request.method != "POST":
        return redirect(mission)
    form = CloseForm(posted(request), mission)
    if form.is_valid() and not form.wants_more_loot:
        with refusal_on(form):
            sender, battle_ids = form.sender(request.user), form.battles.get_battle_ids()
            closing.close(mission, form.rewards, sender, ending_battle_ids=battle_ids)
            messages.success(request, "The mission is closed, and the party is paid.")
            if chapters.has_story(mission):
                return redirect("missions:chapter", mission.pk)
            return redirect(mission)
    if form.is_bound:
        form.restate("party", form.initial["party"])
    context = {"member": member, "mission": mission, "form": form}
    return render(request, "battles/missions/close.html", context)


@require_POST
def attach(request: SignedInRequest, campaign_id: int, mission_id: int) -> HttpResponse:
    campaign = gm_of(request, campaign_id).campaign
    mission = get_object_or_404(campaign.missions, pk=mission_id)
    detached = number_in(request.POST, "detach")
    battle = get_object_or_404(campaign.battles, pk=detached or number_in(request.POST, "battle"))
    with refusal_as_message(request):
        attaching.set_attached(battle, mission, is_attached=not detached)
        has_no_effect = battle.result and not battle.health_changes.exists()
        if not detached and mission.keeps_health and has_no_effect:
            messages.info(request, f"{battle} had ended, so the party’s health is unchanged.")
    return redirect(mission)
