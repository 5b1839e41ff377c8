"""All of it is for GMs."""

from contextlib import suppress
from uuid import UUID, uuid4

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from battles.missions.access import run_mission
from battles.ticks.forms.setup import name_of_copy
from characters.rules.refusal import Refusal
from ssq_site.accounts.requests import SignedInRequest
from ssq_site.campaigns.access import gm_of
from ssq_site.core.forms import OnceForm
from ssq_site.core.http import download, posted, refusal_as_message, refusal_on

from . import copying, files, importing, introduction, matching, packing
from .forms import AcceptForm, CopyForm, UploadForm


def share(request: SignedInRequest, mission_id: int) -> HttpResponse:
    member, mission = run_mission(request, mission_id)
    with refusal_as_message(request):
        package, left_behind = packing.pack(mission)
        context = {
            "member": member,
            "mission": mission,
            "contents": package.contents,
            "left_behind": left_behind,
            "objection": files.objection_to(package),
        }
        return render(request, "mission_files/share.html", context)
    return redirect(mission)


@never_cache
def export(request: SignedInRequest, mission_id: int) -> HttpResponse:
    _, mission = run_mission(request, mission_id)
    with suppress(Refusal):
        package, _ = packing.pack(mission)
        if not files.objection_to(package):
            return download(files.write(package), f"{mission}.mission.zip", "application/zip")
    return redirect("mission_files:share", mission.pk)  # which names the cause


def upload(request: SignedInRequest, campaign_id: int) -> HttpResponse:
    member = gm_of(request, campaign_id)
    form = UploadForm(posted(request), request.FILES or None)
    if form.is_valid():
        return redirect(importing.keep(member.campaign, form.cleaned_data["file"], uuid4()))
    return render(request, "mission_files/upload.html", {"member": member, "form": form})


def preview(request: SignedInRequest, campaign_id: int, key: UUID) -> HttpResponse:
    member = gm_of(request, campaign_id)
    campaign = member.campaign
    if not (kept := campaign.mission_uploads.filter(key=key).first()):
        if imported := campaign.missions.filter(key=key).first():
            return redirect(imported)
        messages.error(request, "That preview is no longer kept. Choose the file again.")
        return redirect("mission_files:upload", campaign_id)
    package = files.read_own(bytes(kept.content))
    matches = matching.match(campaign, package.contents)
    form = AcceptForm(posted(request), campaign, package.contents, matches)
    if form.is_valid():
        with refusal_on(form):
            mission = importing.carry_out(member, package, form.answers, key)
            messages.success(request, f"{mission} is ready to play.")
            return redirect(mission)
        form.restate("version", matches.version)
    context = {
        "member": member,
        "contents": package.contents,
        "encoding": kept.encoding,
        "matches": matches,
        "form": form,
    }
    return render(request, "mission_files/preview.html", context)


@require_POST
def introduce(request: SignedInRequest, campaign_id: int) -> HttpResponse:
    """In one tap, unless the campaign has a namesake of something in it."""
    member = gm_of(request, campaign_id)
    campaign, package = member.campaign, introduction.package()
    if (form := OnceForm(request.POST)).is_valid():
        matches = matching.match(campaign, package.contents)
        if matches.questions:
            return redirect(importing.keep(campaign, package, uuid4()))
        party = frozenset(campaign.questers.in_play())
        answers = importing.Answers(package.contents.name, party, matches.version)
        with refusal_as_message(request):
            mission = importing.carry_out(member, package, answers, form.request_key)
            messages.success(request, f"{mission} is ready. Its secret notes say how to begin.")
            return redirect(mission)
    return redirect("missions:missions", campaign_id)


def copy(request: SignedInRequest, mission_id: int) -> HttpResponse:
    member, mission = run_mission(request, mission_id)
    form = CopyForm(posted(request), member.campaign, name=name_of_copy(mission.name))
    if form.is_valid():
        with refusal_on(form):
            name, party = form.cleaned_data["name"], form.party_chosen
            twin = copying.copy(member, mission, name, party, form.request_key)
            messages.success(request, "This is the copy, ready to play from the start.")
            return redirect(twin)
    context = {
        "member": member,
        "mission": mission,
        "form": form,
        "arena_matches": copying.arena_matches(mission),
    }
    return render(request, "mission_files/copy.html", context)
