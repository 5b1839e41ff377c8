"""The GM's "Test it" page."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from battles.ticks import move_tests
from battles.ticks.engine import comparison
from battles.ticks.models import MoveTest
from characters.access import seen_quester, slot_of
from characters.forms.moves import ApprovalForm
from ssq_site.accounts.requests import SignedInRequest
from ssq_site.campaigns.access import require_gm
from ssq_site.core.dice import table_dice
from ssq_site.core.http import refusal_on


@never_cache
def move_test(request: SignedInRequest, quester_id: int, slot: int) -> HttpResponse:
    """It answers in a new tab, so the form stays as it was typed."""
    member, quester = seen_quester(request, quester_id)
    require_gm(member)
    brawl_move = slot_of(quester, slot)
    if request.method == "POST":
        form = ApprovalForm(request.POST, brawl_move, member.campaign)
        if form.is_valid():
            with refusal_on(form):
                move_tests.start(quester, slot, form.move, table_dice())
                return redirect("ticks:move_test", quester_id, slot)
        why = form.obstacle or form.problems
        return render(request, "battles/ticks/no_trial.html", {"member": member, "why": why})
    context: dict[str, Any] = {"member": member, "quester": quester}
    if test := MoveTest.objects.filter(quester=quester, slot=slot).first():
        played = test.trials
        context |= {
            "test": test,
            "move": comparison.tested(test.setups),
            "played": sum(map(len, played)),
            "wanted": len(played) * move_tests.FIGHTS,
            "results": comparison.results(played),
        }
    return render(request, "battles/ticks/move_test.html", context)
