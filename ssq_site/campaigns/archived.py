"""An archived campaign refuses every change. `access.member_of` asks here, so no view need."""

from collections.abc import Callable
from http import HTTPStatus

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from ssq_site.accounts.unsent import SendAgainForm
from ssq_site.core.http import Request

from .models import Member

# The only routes that an archived campaign takes a post at.
STILL_OPEN = {
    # These change nothing in it.
    "battles:here",
    "rooms:here",
    "characters:copy",
    "characters:lab",
    "characters:preview_move",
    "characters:recipe_hints",
    "missions:preview",
    # These settle who may read it.
    "campaigns:set_role",
    "home:remove_member",
    "battles:replace_link",
    "rooms:replace_link",
    "transfer:replace_seat_link",
    "characters:share",
    "missions:set_public",
    # And these whether it stays archived.
    "home:archive",
    "home:bring_back",
}


class Archived(PermissionDenied):
    def __init__(self, member: Member) -> None:
        who = "You can bring it back from its home" if member.is_gm else "A GM can bring it back"
        super().__init__(f"{member.campaign} is archived, so nothing was changed. {who}.")
        self.member = member


def refuse_changes(request: HttpRequest, member: Member) -> None:
    if request.method in ("GET", "HEAD"):
        return
    assert request.resolver_match
    if request.resolver_match.view_name not in STILL_OPEN and member.campaign.archived_at:
        raise Archived(member)


class ArchivedMiddleware:
    """Says why a change was refused, and keeps what was typed."""

    def __init__(self, get_response: Callable[[Request], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: Request) -> HttpResponse:
        return self.get_response(request)

    def process_exception(self, request: Request, error: Exception) -> HttpResponse | None:
        if not isinstance(error, Archived):
            return None
        if request.htmx:
            # htmx swaps nothing in, so the form stays as it is; site.js shows this in a toast.
            return HttpResponse(str(error), "text/plain; charset=utf-8", status=HTTPStatus.LOCKED)
        context = {"member": error.member, "form": SendAgainForm(request.POST)}
        return render(request, "campaigns/not_changed.html", context, status=HTTPStatus.LOCKED)
