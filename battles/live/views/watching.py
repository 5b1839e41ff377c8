"""The live page, its polls and its dialogs."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseNotFound
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from battles.live import regions, speaking
from battles.live.access import onlooker_of, polling_onlooker
from battles.live.forms import ChatForm
from battles.live.onlookers import Onlooker
from battles.live.pages import page_of
from battles.log import history
from battles.log.models import Battle
from ssq_site.accounts.requests import SignedInRequest
from ssq_site.core.http import Request, no_content, number_in
from ssq_site.live import polling, presence, tickets


@never_cache
def live(request: HttpRequest, **where: Any) -> HttpResponse:
    return live_page(request, onlooker_of(request, **where), ChatForm())


@never_cache
def screen(request: HttpRequest, token: str) -> HttpResponse:
    return render(
        request, "battles/live/screen.html", regions.since(onlooker_of(request, token=token), None)
    )


def live_page(request: HttpRequest, onlooker: Onlooker, form: ChatForm) -> HttpResponse:
    form.initial["state_version"] = onlooker.battle.state_version
    context = {"member": onlooker.member, "chat_form": form, **regions.since(onlooker, None)}
    if onlooker.member:
        context["speakers"] = speaking.speakers_of(onlooker)
    return render(request, "battles/live/page.html", context)


@never_cache
def poll(request: HttpRequest, **where: Any) -> HttpResponse:
    try:
        onlooker = polling_onlooker(request, **where)
    except Http404:
        if "battle_id" not in where or Battle.objects.filter(pk=where["battle_id"]).exists():
            raise
        # It has no page, which would use up the message meant for where the tab goes next.
        messages.info(request, "The battle that you were in has been deleted.")
        return HttpResponseNotFound()
    battle, version = onlooker.battle, number_in(request.GET, "version")
    has_unfolded = onlooker.is_gm and request.GET.get("fold") == "empty"
    if version == battle.version and not has_unfolded:
        response = polling.only_company(battle, request.GET, onlooker.user_id)
    elif "gzip" in request.headers.get("Accept-Encoding", "") and regions.is_bystander(
        onlooker, version
    ):
        headers = {"Content-Encoding": "gzip", "Vary": "Accept-Encoding"}
        response = HttpResponse(regions.shared_update(onlooker, version), headers=headers)
    else:
        context = regions.since(onlooker, version, redraw=has_unfolded)
        response = render(request, "battles/live/page.html#update", context)
    response["Battle-Version"] = battle.version
    response["Battle-State-Version"] = battle.state_version
    response["Battle-Ticket"] = tickets.issue(battle)
    return response


@require_POST
def here(request: SignedInRequest, battle_id: int) -> HttpResponse:
    presence.report(onlooker_of(request, battle_id).battle, request.user.pk, request.POST)
    return no_content()


def older(request: HttpRequest, **where: Any) -> HttpResponse:
    onlooker = onlooker_of(request, **where)
    battle = onlooker.battle
    upto = min(number_in(request.GET, "upto") or battle.version, battle.version)
    entries = history.page(battle, onlooker.viewer, upto=upto)
    context = {
        "battle": battle,
        "entries": entries,
        "older": regions.older(entries),
        "urls": onlooker.urls,
    }
    return render(request, "battles/live/entries.html", context)


@never_cache
def dialog(request: Request, battle_id: int, name: str) -> HttpResponse:
    onlooker = onlooker_of(request, battle_id)
    if name not in page_of(onlooker.battle).dialogs:
        raise Http404
    fill = page_of(onlooker.battle).dialogs[name]
    context = fill(onlooker, number_in(request.GET, "fighter") or 0) | {
        "member": onlooker.member,
        "onlooker": onlooker,
        "battle": onlooker.battle,
        "frame": "battles/live/dialog.html" if request.htmx else "battles/live/dialog_page.html",
    }
    return render(request, f"battles/{onlooker.battle.game}/dialogs/{name}.html", context)
