"""Starting a practice fight from a sheet, or from the GM's form for a move."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from battles.ticks import practice
from battles.ticks.forms.setup import PracticeForm
from characters.access import own_quester, seen_quester, slot_of
from characters.forms.moves import ApprovalForm
from ssq_site.accounts.requests import SignedInRequest
from ssq_site.campaigns.access import require_gm
from ssq_site.core.dice import table_dice
from ssq_site.core.http import refusal_as_message, refusal_on


@require_POST
def practise(request: SignedInRequest, quester_id: int) -> HttpResponse:
    _, quester = own_quester(request, quester_id)
    if quester.owner_id != request.user.pk:
        raise PermissionDenied(f"Only {quester.owner.name} can practise as {quester}.")
    form = PracticeForm(request.POST)
    if form.is_valid():
        with refusal_as_message(request):
            sender = form.sender(request.user)
            return redirect(practice.start(quester, sender, table_dice(), **form.arguments()))
    else:
        messages.error(request, form.problems)
    return redirect(quester)


@require_POST
def try_move(request: SignedInRequest, quester_id: int, slot: int) -> HttpResponse:
    """It answers in a new tab, so the form stays as it was typed."""
    member, quester = seen_quester(request, quester_id)
    require_gm(member)
    form = ApprovalForm(request.POST, slot_of(quester, slot), member.campaign)
    if form.is_valid():
        with refusal_on(form):
            sender = form.sender(request.user)
            return redirect(practice.try_move(quester, slot, form.move, sender, table_dice()))
    context = {"member": member, "why": form.obstacle or form.problems}
    return render(request, "battles/ticks/no_trial.html", context)
