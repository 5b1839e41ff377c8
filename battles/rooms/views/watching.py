"""A room's page, its polls and its past."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.cache import patch_cache_control
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from battles.rooms import reading, regions
from battles.rooms.access import Guest, guest_of, member_in
from battles.rooms.forms.talk import PostForm, SearchForm
from battles.rooms.models import Room
from battles.rooms.services import posts as services
from battles.rooms.unread import unread
from ssq_site.accounts.requests import SignedInRequest
from ssq_site.campaigns.access import member_of
from ssq_site.core.http import Request, no_content, number_in
from ssq_site.live import polling, presence, tickets

PICTURE_SECONDS = 10 * 60


def room_page(request: HttpRequest, guest: Guest, form: PostForm | None = None) -> HttpResponse:
    context = {"member": guest.member, "form": form or PostForm(), **regions.since(guest, None)}
    if guest.member:
        context["unread"] = next(iter(unread([guest.member], pk=guest.room.pk)), None)
    return render(request, "battles/rooms/page.html", context)


@never_cache
def stadium(request: SignedInRequest, campaign_id: int) -> HttpResponse:
    member = member_of(request, campaign_id)
    return room_page(request, Guest(Room.objects.of(campaign_id), member))


def in_play(request: SignedInRequest, campaign_id: int) -> HttpResponse:
    member_of(request, campaign_id)
    return redirect(Room.objects.in_play(campaign_id))


@never_cache
def room(request: HttpRequest, token: str) -> HttpResponse:
    return room_page(request, guest_of(request, token=token))


@never_cache
def screen(request: HttpRequest, token: str) -> HttpResponse:
    context = regions.since(guest_of(request, token=token), None)
    return render(request, "battles/rooms/screen.html", context)


@never_cache
def poll(request: HttpRequest, **where: Any) -> HttpResponse:
    guest, version = guest_of(request, **where), number_in(request.GET, "version")
    if version != guest.room.version:
        response = render(request, "battles/rooms/page.html#update", regions.since(guest, version))
    else:
        response = polling.only_company(guest.room, request.GET, guest.user_id)
    response["Room-Version"] = guest.room.version
    response["Room-Ticket"] = tickets.issue(guest.room)
    return response


@require_POST
def here(request: SignedInRequest, room_id: int) -> HttpResponse:
    member, guest = member_in(request, room_id)
    presence.report(guest.room, member.user_id, request.POST)
    if read := number_in(request.POST, "read"):
        services.mark_read(guest.room, member, read)
    return no_content()


@never_cache
def posts(request: Request, **where: Any) -> HttpResponse:
    """Paging back, through everything or through what a search finds."""
    guest, form = guest_of(request, **where), SearchForm(request.GET)
    search = form.cleaned_data["search"] if form.is_valid() else ""
    page = reading.before(guest, number_in(request.GET, "before"), search=search)
    template = "battles/rooms/posts.html" if request.htmx else "battles/rooms/past.html"
    return _past(request, guest, template, page=page, form=form, search=search)


@never_cache
def post(request: HttpRequest, number: int, **where: Any) -> HttpResponse:
    guest = guest_of(request, **where)
    page, onward = reading.around(guest, guest.post(number))
    context = {"page": page, "onward": onward, "form": SearchForm()}
    return _past(request, guest, "battles/rooms/past.html", **context)


def picture(request: HttpRequest, number: int, **where: Any) -> HttpResponse:
    if not (handout := guest_of(request, **where).post(number).handout):
        raise Http404
    response = HttpResponse(bytes(handout.webp), content_type="image/webp")
    patch_cache_control(response, private=True, max_age=PICTURE_SECONDS)
    return response


def _past(request: HttpRequest, guest: Guest, template: str, **context: Any) -> HttpResponse:
    context |= {"guest": guest, "room": guest.room, "member": guest.member, "urls": guest.urls}
    return render(request, template, context)
