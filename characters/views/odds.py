from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from characters.forms.odds import OddsForm


@login_not_required
def odds(request: HttpRequest) -> HttpResponse:
    form = OddsForm(request.GET)
    context = {"form": form, "odds": form.odds if form.is_valid() else None}
    return render(request, "characters/odds.html", context)
