from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST
from msgspec.structs import replace

from battles.arena.access import controls, own_dungeoneer, seen_dungeoneer
from battles.arena.engine.ready_made import READY_MADE
from battles.arena.forms.dungeoneers import SheetForm, VersionedForm
from battles.arena.models import Dungeoneer
from battles.arena.services import dungeoneers
from ssq_site.accounts.requests import SignedInRequest
from ssq_site.campaigns.access import member_of, require_gm
from ssq_site.campaigns.models import Member
from ssq_site.core.http import posted, refusal_as_message, refusal_on


def new(request: SignedInRequest, campaign_id: int) -> HttpResponse:
    member = member_of(request, campaign_id)
    model = READY_MADE.get(request.GET.get("from", "")) or next(iter(READY_MADE.values()))
    form = SheetForm(posted(request), replace(model, name="", text=""))
    if form.is_valid():
        sender, comment = form.sender(request.user), form.cleaned_data["comment"]
        return redirect(dungeoneers.create(member, form.sheet, sender, comment=comment))
    context = {"member": member, "form": form, "model": model, "ready_made": READY_MADE.values()}
    return render(request, "battles/arena/sheet_form.html", context)


def show(request: SignedInRequest, dungeoneer_id: int) -> HttpResponse:
    member, dungeoneer = seen_dungeoneer(request, dungeoneer_id)
    return _page(
        request, member, dungeoneer, VersionedForm(initial={"version": dungeoneer.version})
    )


def edit(request: SignedInRequest, dungeoneer_id: int) -> HttpResponse:
    member, dungeoneer = own_dungeoneer(request, dungeoneer_id)
    start = (dungeoneer.pending or dungeoneer.shown).sheet
    form = SheetForm(posted(request), start, dungeoneer.version)
    if form.is_valid():
        with refusal_on(form):
            sender = form.sender(request.user)
            dungeoneers.revise(dungeoneer, member, form.sheet, sender, **_said(form))
            return redirect(dungeoneer)
        form.restate("version", dungeoneer.version)
    context = {"member": member, "form": form, "dungeoneer": dungeoneer}
    return render(request, "battles/arena/sheet_form.html", context)


@require_POST
def judge(request: SignedInRequest, dungeoneer_id: int) -> HttpResponse:
    member, dungeoneer = seen_dungeoneer(request, dungeoneer_id)
    require_gm(member)
    form, is_approved = VersionedForm(request.POST), "send_back" not in request.POST
    if form.is_valid():
        with refusal_on(form):
            sender = form.sender(request.user)
            dungeoneers.judge(dungeoneer, sender, is_approved=is_approved, **_said(form))
            news = "is approved" if is_approved else f"went back to {dungeoneer.owner.name}"
            messages.success(request, f"{dungeoneer} {news}.")
            return redirect(dungeoneers.waiting(member.campaign).first() or dungeoneer)
        form.restate("version", dungeoneer.version)
    return _page(request, member, dungeoneer, form)


@require_POST
def withdraw(request: SignedInRequest, dungeoneer_id: int) -> HttpResponse:
    _, dungeoneer = own_dungeoneer(request, dungeoneer_id)
    form = VersionedForm(request.POST)
    if form.is_valid():
        with refusal_as_message(request):
            version = form.cleaned_data["version"]
            dungeoneers.withdraw(dungeoneer, form.sender(request.user), version=version)
    return redirect(dungeoneer)


@require_POST
def delete(request: SignedInRequest, campaign_id: int, dungeoneer_id: int) -> HttpResponse:
    """By way of the campaign, so that a repeat still has somewhere to go."""
    member = member_of(request, campaign_id)
    if member.campaign.dungeoneers.filter(pk=dungeoneer_id).exists():
        dungeoneers.delete(own_dungeoneer(request, dungeoneer_id)[1])
    messages.success(request, "The dungeoneer is deleted. Its matches keep their copy.")
    return redirect("arena:home", campaign_id)


def _said(form: VersionedForm) -> dict[str, Any]:
    return {name: form.cleaned_data[name] for name in ("version", "comment")}


def _page(
    request: SignedInRequest, member: Member, dungeoneer: Dungeoneer, form: VersionedForm
) -> HttpResponse:
    if not controls(member, dungeoneer):
        context = {"member": member, "owner": dungeoneer.owner, "sheet": dungeoneer.shown.sheet}
        return render(request, "battles/arena/fellows_dungeoneer.html", context)
    context = {
        "member": member,
        "dungeoneer": dungeoneer,
        "history": dungeoneers.history(dungeoneer),
        "form": form,
    }
    return render(request, "battles/arena/dungeoneer.html", context)
