"""How often a route may be used, and how large any post may be."""

from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.core.exceptions import RequestDataTooBig, TooManyFieldsSent, TooManyFilesSent
from django.http import HttpResponse
from django.shortcuts import render

from ssq_site.accounts.rates import Rate, TooOften, address_of
from ssq_site.accounts.unsent import SendAgainForm
from ssq_site.core.http import Request

from .body_limits import (
    BODY_ERROR,
    SMALL_BODY_BYTES,
    BodyError,
    check_body_size,
    get_content_length,
)
from .thread_pools import FULL_POOL, RETRY_AFTER_SECONDS

CHAT = Rate(120, "messages")  # the typed box also rolls and fights
COMMANDS = Rate(600, "battle commands")
ROLLS = Rate(120, "rolls")
SIGN_UPS = Rate(60, "sign-ups from one network", minutes=60)  # a whole club shares an address
SIMULATIONS = Rate(30, "simulations and practice fights")
PASSWORDS = Rate(20, "password checks", minutes=5)
EXPORTS = Rate(30, "exports", minutes=10)

# Counted for each account, or for each address if signed out. Routes with one rate share its count.
RATES = {
    "battles:say": CHAT,
    "rooms:say": CHAT,
    "rooms:options": CHAT,
    "missions:recap": CHAT,
    "battles:do": COMMANDS,
    "rooms:roll": ROLLS,
    "missions:roll": ROLLS,
    "missions:roll_for_the_rest": ROLLS,
    "shop:buy_random_item": ROLLS,
    "characters:lab": Rate(300, "balance readings"),
    "characters:preview_move": Rate(300, "previews of a move"),
    "ticks:try_move": SIMULATIONS,
    "ticks:move_test": SIMULATIONS,
    "ticks:forecast": SIMULATIONS,
    "ticks:practise": SIMULATIONS,
    "campaigns:join": SIGN_UPS,
    "transfer:claim": SIGN_UPS,
    "transfer:import": Rate(10, "campaign imports", minutes=60),
    "accounts:account": PASSWORDS,
    "home:delete_account": PASSWORDS,
    "hosting:backup": PASSWORDS,
    "hosting:back_up": Rate(10, "backups", minutes=10),
}
# Of these, a look counts too.
PAGE_RATES = {
    "characters:odds": Rate(300, "looks at the odds"),  # each tap on + is one
    "transfer:export": EXPORTS,
    "shop:export": EXPORTS,
    "mission_files:export": EXPORTS,
}


class LimitsMiddleware:
    def __init__(self, get_response: Callable[[Request], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: Request) -> HttpResponse:
        if error := request.META.get(BODY_ERROR):
            page = "too_large" if error.status == 413 else "not_received"
            return _refuse(request, str(error), f"hosting/{page}.html", error.status)
        if request.method == "POST" and (problem := _too_large(request)):
            # A browser that is cut off while sending shows its own error instead of ours.
            while request.read(2**16):
                pass
            return _refuse(request, problem, "hosting/too_large.html", 413)
        return self.get_response(request)

    def process_view(self, request: Request, *view: Any) -> HttpResponse | None:
        assert request.resolver_match
        if what := request.META.get(FULL_POOL):
            why = f"The site is busy with other {what}. Try again in a moment."
            return _ask_to_wait(request, why, RETRY_AFTER_SECONDS, 503)
        rates = PAGE_RATES | RATES if request.method == "POST" else PAGE_RATES
        if rate := rates.get(request.resolver_match.view_name):
            try:
                rate.spend(f"user {request.user.pk}" if request.user.pk else address_of(request))
            except TooOften as refusal:
                return _ask_to_wait(request, str(refusal), refusal.seconds, 429)
        return None


def _too_large(request: Request) -> str:
    most = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
    try:
        # Django does not limit files, and under another WSGI server there is no ASGI front.
        if (byte_count := get_content_length(request.META)) > SMALL_BODY_BYTES:
            check_body_size(request.META, byte_count, is_signed_in=request.user.is_authenticated)
        request.POST  # noqa: B018 (reading it is the check)
    except BodyError as error:
        return str(error)
    except RequestDataTooBig:
        return f"The site takes at most {most // 2**20} MB of text at once."
    except TooManyFieldsSent:
        return f"A form holds at most {settings.DATA_UPLOAD_MAX_NUMBER_FIELDS:,} fields."
    except TooManyFilesSent:
        return f"A form holds at most {settings.DATA_UPLOAD_MAX_NUMBER_FILES} files."
    return ""


def _ask_to_wait(request: Request, why: str, seconds: int, status: int) -> HttpResponse:
    page = "hosting/too_often.html" if request.method == "POST" else "hosting/look_later.html"
    response = _refuse(request, why, page, status, form=SendAgainForm(request.POST))
    response["Retry-After"] = seconds
    return response


def _refuse(request: Request, why: str, page: str, status: int, **context: Any) -> HttpResponse:
    if request.htmx:
        # htmx swaps nothing in, so the form stays as it is; site.js shows this in a toast.
        text = f"{why} What you typed is still here."
        return HttpResponse(text, "text/plain; charset=utf-8", status=status)
    return render(request, page, {"why": why, **context}, status=status)
