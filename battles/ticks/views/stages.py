"""The stage editor, and uploaded backdrops."""

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_POST
from msgspec.structs import replace

from battles.ticks import stages
from battles.ticks.engine.stage_book import STAGES
from battles.ticks.forms.stages import CopyStageForm, HazardForm, StageForm
from battles.ticks.models import Backdrop, OwnStage
from characters.forms.moves import VersionedForm
from characters.rules import limits
from ssq_site.accounts.requests import SignedInRequest
from ssq_site.campaigns.access import gm_of
from ssq_site.campaigns.models import Member
from ssq_site.core.http import posted, refusal_as_message, refusal_on

HOUR = 3600


def overview(request: SignedInRequest, campaign_id: int) -> HttpResponse:
    member = gm_of(request, campaign_id)
    context = {"member": member, "own_stages": member.campaign.own_stages.all(), "ours": STAGES}
    return render(request, "battles/ticks/stages.html", context)


def new(request: SignedInRequest, campaign_id: int) -> HttpResponse:
    member = gm_of(request, campaign_id)
    form = StageForm(posted(request), request.FILES, member.campaign, None)
    if form.is_valid():
        with refusal_on(form):
            picture = form.cleaned_data["picture"]
            return redirect(stages.add(member.campaign, form.stage, form.request_key, picture))
    return render(request, "battles/ticks/stage_editor.html", {"member": member, "form": form})


@require_POST
def copy(request: SignedInRequest, campaign_id: int) -> HttpResponse:
    campaign, form = gm_of(request, campaign_id).campaign, CopyStageForm(request.POST)
    if form.is_valid() and (stage := stages.offered(campaign).get(form.cleaned_data["stage"])):
        with refusal_as_message(request):
            twin = replace(stage, name=f"Copy of {stage.name}"[: limits.NAME])
            return redirect(stages.add(campaign, twin, form.request_key))
    else:
        messages.error(request, "That stage is gone, so nothing was copied.")
    return redirect("ticks:stages", campaign_id)


def edit(request: SignedInRequest, own_stage_id: int) -> HttpResponse:
    member, own = _stage(request, own_stage_id)
    form = StageForm(posted(request), request.FILES, member.campaign, own)
    if form.is_valid():
        with refusal_on(form):
            picture, version = form.cleaned_data["picture"], form.cleaned_data["version"]
            stages.edit(own, form.stage, picture, version=version, key=form.request_key)
            saved = f"{form.stage.name} is saved. Battles already on it keep the old one."
            messages.success(request, saved)
            return redirect("ticks:stages", member.campaign_id)
        form.restate("version", own.version)
    context = {"member": member, "form": form, "own": own, "stage": own.stage}
    return render(request, "battles/ticks/stage_editor.html", context)


def hazard(request: SignedInRequest, own_stage_id: int, place: int) -> HttpResponse:
    member, own = _stage(request, own_stage_id)
    if "remove" in request.POST and (sent := VersionedForm(request.POST)).is_valid():
        with refusal_as_message(request):
            version = sent.cleaned_data["version"]
            stages.set_hazard(own, place, None, version=version, key=sent.request_key)
        return redirect(own)
    if place > len(own.stage.hazards):
        raise Http404
    form = HazardForm(posted(request), own, place)
    if form.is_valid():
        with refusal_on(form):
            version = form.cleaned_data["version"]
            stages.set_hazard(own, place, form.hazard, version=version, key=form.request_key)
            return redirect(own)
        form.restate("version", own.version)
    is_new = place == len(own.stage.hazards)
    context = {"member": member, "own": own, "form": form, "is_new": is_new}
    return render(request, "battles/ticks/stage_hazard.html", context)


@require_POST
def delete(request: SignedInRequest, own_stage_id: int) -> HttpResponse:
    member, own = _stage(request, own_stage_id)
    stages.delete(own)
    messages.success(request, f"{own} is deleted. Its battles are as they were.")
    return redirect("ticks:stages", member.campaign_id)


@login_not_required  # spectators see backdrops, and the address cannot be guessed
@cache_control(private=True, max_age=HOUR, immutable=True)
def backdrop(request: HttpRequest, token: str) -> HttpResponse:
    backdrops = Backdrop.objects.filter(handout__campaign__deleted_at=None)
    found = get_object_or_404(backdrops.select_related("handout"), pk=token)
    return HttpResponse(bytes(found.handout.webp), content_type="image/webp")


def _stage(request: SignedInRequest, own_stage_id: int) -> tuple[Member, OwnStage]:
    own = get_object_or_404(OwnStage, pk=own_stage_id)
    return gm_of(request, own.campaign_id), own
