"""The arena's rules, with every figure taken from the engine."""

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from battles.arena.engine import cards, dungeoneers, gravity, items, match, odds, pushes
from battles.arena.engine.ready_made import READY_MADE
from battles.arena.engine.state import State
from battles.arena.picture import Picture


@login_not_required
def rules(request: HttpRequest) -> HttpResponse:
    context = {
        "picture": Picture(State()),
        "ready_made": READY_MADE.values(),
        "fly": dungeoneers.FLY,
        "pit": gravity.PIT_DAMAGE,
        "from_above": odds.DEATH_FROM_ABOVE,
        "break_minutes": match.LONGEST_GAP // 60,
        "pushes": pushes,
        "cards": cards,
        "items": items,
    }
    return render(request, "battles/arena/rules.html", context)
