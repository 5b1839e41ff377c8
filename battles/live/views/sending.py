"""What is sent from the live page."""

from collections.abc import Callable
from functools import partial
from uuid import uuid4

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from battles.live import chat, computer
from battles.live.access import gm_at, host_at, onlooker_of
from battles.live.forms import (
    ChatForm,
    ComputerForm,
    OddsForm,
    PauseForm,
    RedoForm,
    TimerForm,
    UndoForm,
)
from battles.live.onlookers import Onlooker
from battles.live.pages import page_of
from battles.live.submitting import submit
from battles.log import undoing, writer
from battles.rooms.typed import Hint
from characters.rules.refusal import Refusal
from ssq_site.accounts.requests import SignedInRequest
from ssq_site.core.dice import table_dice
from ssq_site.core.forms import OnceForm
from ssq_site.core.http import Request

from .watching import live_page


@require_POST
def do(request: SignedInRequest, battle_id: int, name: str) -> HttpResponse:
    onlooker = onlooker_of(request, battle_id)
    if not (reader := page_of(onlooker.battle).forms.get(name)):
        raise Http404
    if reader.is_for_gm and not onlooker.is_gm:
        raise PermissionDenied("Only a GM of this campaign can do that.")
    form = reader(onlooker, request.POST)

    def play() -> None:
        sender, epoch = form.sender(request.user), form.cleaned_data["epoch"]
        submit(onlooker, form.command(), sender, table_dice(), epoch=epoch)

    return _answer(request, onlooker, form, play)


@require_POST
def say(request: SignedInRequest, battle_id: int) -> HttpResponse:
    onlooker, form = onlooker_of(request, battle_id), ChatForm(request.POST)

    def type_in() -> Hint | None:
        sender = form.sender(request.user)
        return chat.type_in(onlooker, sender=sender, dice=table_dice(), **form.arguments())

    return _answer(request, onlooker, form, type_in)


@require_POST
def undo(request: SignedInRequest, battle_id: int) -> HttpResponse:
    return _as_host(request, battle_id, UndoForm, undoing.undo)


@require_POST
def redo(request: SignedInRequest, battle_id: int) -> HttpResponse:
    return _as_host(request, battle_id, RedoForm, undoing.redo)


@require_POST
def pause(request: SignedInRequest, battle_id: int) -> HttpResponse:
    return _as_host(request, battle_id, PauseForm, writer.set_paused)


@require_POST
def set_timer(request: SignedInRequest, battle_id: int) -> HttpResponse:
    return _run_the_log(request, gm_at(request, battle_id), TimerForm, writer.set_timer)


@require_POST
def set_odds(request: SignedInRequest, battle_id: int) -> HttpResponse:
    return _run_the_log(request, gm_at(request, battle_id), OddsForm, writer.set_odds)


@require_POST
def go_on(request: SignedInRequest, battle_id: int) -> HttpResponse:
    return _as_host(request, battle_id, OnceForm, computer.go_on)


@require_POST
def hand_over(request: SignedInRequest, battle_id: int) -> HttpResponse:
    onlooker, form = onlooker_of(request, battle_id), ComputerForm(request.POST)

    def hand() -> None:
        computer.hand_over(onlooker, form.sender(request.user), **form.arguments())

    return _answer(request, onlooker, form, hand)


def _as_host(
    request: SignedInRequest, battle_id: int, reader: type[OnceForm], change: Callable[..., None]
) -> HttpResponse:
    onlooker = host_at(request, battle_id)
    return _run_the_log(request, onlooker, reader, partial(change, by=onlooker.title))


def _run_the_log(
    request: SignedInRequest,
    onlooker: Onlooker,
    reader: type[OnceForm],
    change: Callable[..., None],
) -> HttpResponse:
    form = reader(request.POST)

    def run() -> None:
        change(onlooker.battle, form.sender(request.user), **form.arguments())

    return _answer(request, onlooker, form, run)


def _answer(
    request: Request, onlooker: Onlooker, form: OnceForm, act: Callable[[], Hint | None]
) -> HttpResponse:
    """Only says how it went. What changed reaches everyone, the sender too, by their next poll."""
    hint, problem = None, ""
    try:
        if form.is_valid():
            hint = act()
        else:
            problem = form.problems
    except Refusal as refusal:
        problem = str(refusal)
    if not request.htmx:
        if problem or hint:
            messages.add_message(
                request,
                messages.ERROR if problem else messages.INFO,
                hint.text if hint else problem,
            )
        if problem and isinstance(form, ChatForm):
            return live_page(
                request, onlooker, ChatForm(initial={"text": request.POST.get("text")})
            )
        return redirect(onlooker.battle)
    context = {"problem": problem, "hint": hint, "form": form, "battle": onlooker.battle}
    response = render(request, "battles/live/feedback.html", context)
    if not problem:
        response["Battle-Next-Key"] = str(uuid4())
    return response


@require_POST
def replace_link(request: SignedInRequest, battle_id: int, old: str) -> HttpResponse:
    onlooker = gm_at(request, battle_id)
    writer.replace_spectator_link(onlooker.battle, old)
    messages.success(request, "The spectator link is replaced. The new one is in the settings.")
    return redirect(onlooker.battle)
