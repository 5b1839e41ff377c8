from django.conf import settings
from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.db import Error
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from battles.rooms.models import Room
from ssq_site.campaigns.models import Campaign

from . import demo


@login_not_required
@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    try:
        Campaign.objects.exists()
    except Error:
        return HttpResponse("The database does not answer.\n", "text/plain", status=503)
    return HttpResponse("ok\n", "text/plain")


@login_not_required
def demo_page(request: HttpRequest) -> HttpResponse:
    if not settings.DEMO:
        raise Http404
    campaign = demo.set_up()
    battle, match = (campaign.battles.filter(game=game).last() for game in ("ticks", "arena"))
    room = Room.objects.in_play(campaign.pk)
    if role := request.POST.get("role"):
        login(request, demo.visitor(campaign, role))
        if role == "new":
            return redirect("characters:new", campaign.pk)
        return redirect(match if match and "arena" in request.GET else room)
    context = {"campaign": campaign, "battle": battle, "match": match, "room": room}
    return render(request, "hosting/demo.html", context)
