"""Looking back: any moment of a battle, its results, and its log as text."""

from bisect import bisect_right
from gzip import GzipFile
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.middleware.gzip import re_accepts_gzip
from django.shortcuts import render
from django.utils.cache import patch_vary_headers

from battles.live import regions
from battles.live.access import onlooker_of
from battles.live.pages import page_of
from battles.log import history
from battles.log.replay_steps import list_public_steps
from battles.log.transcript import transcript
from ssq_site.core.http import download as attachment
from ssq_site.core.http import number_in


def replay(request: HttpRequest, **where: Any) -> HttpResponse:
    onlooker = onlooker_of(request, **where)
    battle = onlooker.battle
    steps = range(1, battle.version + 1) if onlooker.is_gm else list_public_steps(battle)
    if step := number_in(request.GET, "step"):
        public_steps = list_public_steps(battle) if onlooker.is_gm else steps
        requested = public_steps[min(step, len(public_steps)) - 1]
    else:
        requested = number_in(request.GET, "at") or 0
    position = max(1, bisect_right(steps, requested))
    at = steps[position - 1]
    upto = at if position < len(steps) else battle.version
    state = history.state_at(battle, at)
    viewer = onlooker.viewer_of(state)
    picture = onlooker.game.picture(state, viewer)
    context = {
        "member": onlooker.member,
        "battle": battle,
        "urls": onlooker.urls,
        "at": at,
        # The GM's position is an entry number. Anyone else's counts only the public steps.
        "parameter": "at" if onlooker.is_gm else "step",
        "position": position,
        "step_count": len(steps),
        "picture": picture,
        "board": regions.board(onlooker, picture),
        "entries": history.page(battle, viewer, upto=upto, as_of=upto),
    }
    return render(request, "battles/live/replay.html", context)


def results(request: HttpRequest, **where: Any) -> HttpResponse:
    onlooker = onlooker_of(request, **where)
    context = {
        "member": onlooker.member,
        "onlooker": onlooker,
        "battle": onlooker.battle,
        "urls": onlooker.urls,
    }
    template = f"battles/{onlooker.battle.game}/results.html"
    return render(request, template, context | page_of(onlooker.battle).results(onlooker))


def download(request: HttpRequest, **where: Any) -> HttpResponse:
    onlooker = onlooker_of(request, **where)
    chunks = transcript(onlooker.battle, onlooker.viewer)
    response = attachment(b"", f"{onlooker.battle}.txt", "text/plain; charset=utf-8")
    patch_vary_headers(response, ["Accept-Encoding"])
    if re_accepts_gzip.search(request.headers.get("Accept-Encoding", "")):
        # `GZipMiddleware`'s level is several times slower on dice, and needs the whole text.
        response["Content-Encoding"] = "gzip"
        with GzipFile(fileobj=response, mode="wb", compresslevel=1) as file:
            file.writelines(chunks)
    else:
        response.writelines(chunks)
    return response
