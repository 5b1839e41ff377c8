"""The GM's "How hard is this?" page."""

from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from battles.live.access import gm_at
from battles.live.onlookers import Onlooker
from battles.ticks import forecasts
from battles.ticks.engine.forecast import VERDICTS, summary
from battles.ticks.forms.setup import ForecastForm
from battles.ticks.game import TickGame
from battles.ticks.models import Forecast
from ssq_site.accounts.requests import SignedInRequest
from ssq_site.core.dice import table_dice
from ssq_site.core.http import number_in, posted, refusal_on


@never_cache
def forecast(request: SignedInRequest, battle_id: int) -> HttpResponse:
    onlooker = _gm_at_ticks(request, battle_id)
    battle, form = onlooker.battle, ForecastForm(posted(request))
    if form.is_valid():
        with refusal_on(form):
            forecasts.start(battle, form.sender(request.user), table_dice(), **form.arguments())
            return redirect("ticks:forecast", battle_id)
    context: dict[str, Any] = {
        "member": onlooker.member,
        "battle": battle,
        "form": form,
        "verdicts": VERDICTS,
    }
    if latest := Forecast.objects.filter(battle=battle).first():
        played, played_from = latest.trials, latest.setup
        context |= {
            "forecast": latest,
            "played": len(played),
            "stage": played_from.state.stage,
            "phases": [p for f in played_from.state.order for p in f.profile.phases],
            "had_items": any(played_from.stock.values()),
            "summary": played and summary(played_from.state, played),
        }
    return render(request, "battles/ticks/forecast.html", context | {"wanted": forecasts.BATTLES})


@require_POST
def cancel(request: SignedInRequest, battle_id: int) -> HttpResponse:
    battle = _gm_at_ticks(request, battle_id).battle
    forecasts.cancel(battle, number_in(request.POST, "forecast") or 0)
    return redirect("ticks:forecast", battle_id)


def _gm_at_ticks(request: SignedInRequest, battle_id: int) -> Onlooker:
    onlooker = gm_at(request, battle_id)
    if onlooker.battle.game != TickGame.key:
        raise Http404
    return onlooker
