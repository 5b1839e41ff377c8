from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST
from django_htmx.http import trigger_client_event

from characters.access import controls, own_quester, seen_quester, slot_of
from characters.approvals import queue
from characters.forms.attacks import preset_buttons
from characters.forms.moves import (
    ApprovalForm,
    ProposalForm,
    SeveralForm,
    VerdictForm,
    VersionedForm,
)
from characters.forms.parts import PartsForm
from characters.forms.questers import FormPortraitForm
from characters.forms.recipes import KeepForm
from characters.lab import Bench, Subject
from characters.models import BrawlMove, Quester
from characters.rules.abilities import Ability
from characters.rules.rating import changes_form
from characters.rules.recipes import Recipe
from characters.rules.words import listed
from characters.services import kit, moves, veterans
from ssq_site.accounts.requests import SignedInRequest
from ssq_site.campaigns.access import gm_of, require_gm
from ssq_site.campaigns.models import Member
from ssq_site.core.forms import OnceForm
from ssq_site.core.http import posted, refusal_as_message, refusal_on


def approvals(request: SignedInRequest, campaign_id: int) -> HttpResponse:
    member = gm_of(request, campaign_id)
    context = {"member": member, "queue": queue(member.campaign)}
    context["veterans"] = veterans.waiting(member.campaign)
    return render(request, "characters/approvals.html", context)


def move(request: SignedInRequest, quester_id: int, slot: int) -> HttpResponse:
    member, quester = seen_quester(request, quester_id)
    brawl_move = slot_of(quester, slot)
    if request.method == "POST" and not controls(member, quester):
        raise PermissionDenied(f"Only {quester.owner.name} or a GM can change this move.")
    form = ProposalForm(posted(request), brawl_move, member.campaign.options)
    if form.is_valid():
        with refusal_on(form):
            moves.propose(quester, slot, form.idea, form.sender(request.user), **_said(form))
            messages.success(request, f"{form.idea.name} is with the GM.")
            return redirect(quester)
        form.restate("version", brawl_move.version)
    context = _page(member, brawl_move, form)
    if (numbers := context["slot"].numbers) and changes_form(numbers):
        context["portrait_form"] = FormPortraitForm(quester)
    return render(request, "characters/move.html", context)


@require_POST
def recipe_hints(request: SignedInRequest, quester_id: int, slot: int) -> HttpResponse:
    """For a request that is still being typed. It saves nothing."""
    member, quester = own_quester(request, quester_id)
    form = ProposalForm(request.POST, slot_of(quester, slot), member.campaign.options)
    response = render(request, "characters/recipes.html#new_hints", {"form": form})
    return trigger_client_event(response, "move:placeholders", {"byName": form.placeholders})


def judge(request: SignedInRequest, quester_id: int, slot: int) -> HttpResponse:
    member, quester = seen_quester(request, quester_id)
    require_gm(member)
    brawl_move = slot_of(quester, slot)
    form = ApprovalForm(posted(request), brawl_move, member.campaign)
    is_return, is_keeping = "send_back" in request.POST, "keep" in request.POST
    has_edits = not is_return or "damage" in request.POST
    verdict = form if has_edits else VerdictForm(request.POST)
    keep = KeepForm(request.POST if is_keeping else None)
    if is_keeping:
        _keep(request, member, form, keep)
    elif verdict.is_valid():
        said, sender = _said(verdict), verdict.sender(request.user)
        if has_edits:
            said |= {"move": form.move, "description": form.cleaned_data["description"]}
        with refusal_on(form, "comment" if is_return and not said["comment"] else None):
            if is_return:
                moves.send_back(quester, slot, sender, **said)
                messages.success(request, f"{brawl_move} went back to {quester.owner.name}.")
            else:
                moves.approve(quester, slot, sender=sender, **said)
                messages.success(request, f"{form.move.name} is approved.")
            return _next_in_queue(member) if brawl_move.is_waiting else redirect(quester)
        form.restate("version", brawl_move.version)
    context = _page(member, brawl_move, form) | {
        "presets": preset_buttons(member.campaign.options),
        "keep": keep,
    }
    context["bench"] = Bench(member.campaign, Subject.MOVE, quester.pk, slot)
    context["others"] = moves.waiting(member.campaign).exclude(pk=brawl_move.pk).count()
    return render(request, "characters/judge.html", context)


def _keep(request: SignedInRequest, member: Member, form: ApprovalForm, keep: KeepForm) -> None:
    """The page is then shown again as it was typed, since the move is still to be judged."""
    if keep.is_valid() and not form.obstacle:
        with refusal_on(keep, "name"):
            recipe = Recipe.kept(move=form.move, **keep.cleaned_data)
            kit.add_recipe(member.campaign, recipe)
            messages.success(request, f"{recipe.name} is now a recipe of this campaign.")


@require_POST
def preview(request: SignedInRequest, quester_id: int, slot: int) -> HttpResponse:
    """Changes nothing. It says what the GM's form holds, and redraws what has fallen behind."""
    member, quester = seen_quester(request, quester_id)
    require_gm(member)
    campaign = member.campaign
    requested = slot_of(quester, slot).as_asked(campaign.options)
    sent = PartsForm(request.POST, requested, campaign, quester.better_attack)
    context: dict[str, Any] = {"form": sent}
    if sent.is_valid():
        form = PartsForm(None, sent.move, campaign, quester.better_attack)
        context = {
            "form": form,
            "presets": preset_buttons(campaign.options),
            "has_new_parts": sent.recipe.newly_picked or sent.recipe.turned,
            "has_new_dials": sent.recipe.settings != form.recipe.settings,
        }
    return render(request, "characters/dials.html#update", context)


@require_POST
def approve(request: SignedInRequest, quester_id: int, slot: int) -> HttpResponse:
    """From the queue, with the numbers that it showed."""
    member, quester = seen_quester(request, quester_id)
    require_gm(member)
    brawl_move, form = slot_of(quester, slot), VersionedForm(request.POST)
    if form.is_valid():
        _approve_as_asked(request, form, {brawl_move.slot: form.cleaned_data["version"]}, quester)
    return redirect("characters:approvals", member.campaign_id)


@require_POST
def approve_several(request: SignedInRequest, quester_id: int) -> HttpResponse:
    member, quester = seen_quester(request, quester_id)
    require_gm(member)
    form = SeveralForm(request.POST)
    if form.is_valid():
        _approve_as_asked(request, form, form.versions, quester)
    return redirect("characters:approvals", member.campaign_id)


def _approve_as_asked(
    request: SignedInRequest, form: OnceForm, versions: dict[int, int], quester: Quester
) -> None:
    with refusal_as_message(request):
        if names := moves.approve_as_asked(quester, versions, form.sender(request.user)):
            messages.success(request, f"{listed(names)} {'are' if names[1:] else 'is'} approved.")


@require_POST
def withdraw(request: SignedInRequest, quester_id: int, slot: int) -> HttpResponse:
    _, quester = own_quester(request, quester_id)
    brawl_move, form = slot_of(quester, slot), VersionedForm(request.POST)
    if form.is_valid():
        with refusal_as_message(request):
            sender, version = form.sender(request.user), form.cleaned_data["version"]
            moves.withdraw(quester, slot, sender, version=version)
    return redirect(brawl_move)


def _said(form: VersionedForm) -> dict[str, Any]:
    return {name: form.cleaned_data[name] for name in ("version", "comment")}


def _next_in_queue(member: Member) -> HttpResponse:
    if following := moves.waiting(member.campaign).first():
        return redirect("characters:judge", following.quester_id, following.slot)
    return redirect("characters:approvals", member.campaign_id)


def _page(member: Member, brawl_move: BrawlMove, form: VersionedForm) -> dict[str, Any]:
    options = member.campaign.options
    return {
        "member": member,
        "quester": brawl_move.quester,
        "brawl_move": brawl_move,
        "melee": brawl_move.quester.sheet.level(Ability.MELEE),
        "ranged": brawl_move.quester.sheet.level(Ability.RANGED),
        "controls": controls(member, brawl_move.quester),
        "slot": brawl_move.as_slot(),
        "asked_changes": brawl_move.get_requested_changes(options),
        "history": moves.history(brawl_move, options),
        "form": form,
    }
