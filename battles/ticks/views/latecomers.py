from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from battles.missions.access import run_mission
from battles.ticks import latecomers
from battles.ticks.forms.latecomers import TakeAlongForm
from characters.rules.refusal import Refusal
from ssq_site.accounts.requests import SignedInRequest
from ssq_site.core.dice import table_dice
from ssq_site.core.http import refusal_as_message


@require_POST
def take_along(request: SignedInRequest, mission_id: int) -> HttpResponse:
    member, mission = run_mission(request, mission_id)
    form = TakeAlongForm(request.POST, member.campaign)
    with refusal_as_message(request):
        if not form.is_valid():
            raise Refusal(form.problems)
        questers = form.cleaned_data["questers"]
        latecomers.take_along(mission, questers, form.sender(request.user), table_dice())
        messages.success(request, "They are in the party, and in each battle that is prepared.")
    if form.cleaned_data.get("in_room"):
        return redirect("missions:room", mission_id)
    return redirect(mission)
