"""Tests are called and rolled in rooms. Their own page lists them all."""

from collections.abc import Callable
from functools import partial

from django.core.paginator import Page, Paginator
from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from battles.missions.access import seen_test
from battles.missions.boards import Board
from battles.missions.forms.calls import CallForm
from battles.missions.models import Attempt, CalledTest
from battles.missions.services import calls
from battles.rooms.access import Guest, gm_in
from battles.rooms.models import Room
from battles.rooms.services.posts import Audience
from battles.rooms.views.answers import done, form_panel, tap
from characters.access import own_quester
from ssq_site.accounts.requests import SignedInRequest
from ssq_site.campaigns.access import member_of, require_gm
from ssq_site.campaigns.models import Member
from ssq_site.core.dice import table_dice
from ssq_site.core.http import posted, refusal_on, render_if_changed

TESTS_PER_PAGE = 10


@never_cache
def call(request: SignedInRequest, room_id: int) -> HttpResponse:
    return _call(request, gm_in(request, room_id)[1])


def tests(request: SignedInRequest, campaign_id: int) -> HttpResponse:
    member = member_of(request, campaign_id)
    if request.method == "POST" or (member.is_gm and request.GET.keys() & {"ability", "quester"}):
        require_gm(member)
        return _call(request, Guest(Room.objects.in_play(campaign_id), member))
    page, board = _page_of_tests(request, member)
    context = {"member": member, "page": page, "board": board}
    return render(request, "battles/missions/tests.html", context)


@never_cache
def results(request: SignedInRequest, campaign_id: int) -> HttpResponse:
    return _if_changed(request, _page_of_tests(request, member_of(request, campaign_id))[1])


@never_cache
def asked(request: SignedInRequest, campaign_id: int) -> HttpResponse:
    """Those that wait for this member."""
    member = member_of(request, campaign_id)
    own = Attempt.objects.filter(quester__owner=member.user_id, quester__retired=False)
    due = own.filter(roll_data__isnull=True, test__is_ended=False).values("test")
    waiting = member.campaign.called_tests.heard_by(member).filter(pk__in=due)
    return _if_changed(request, Board(member, waiting))


@require_POST
def roll(request: SignedInRequest, test_id: int, quester_id: int) -> HttpResponse:
    _, test = seen_test(request, test_id)
    _, quester = own_quester(request, quester_id)
    if not test.attempts.filter(quester=quester).exists():
        raise Http404
    specialty = request.POST.get("specialty", "")
    act = partial(calls.roll, test, quester, request.user, table_dice(), specialty)
    return tap(request, _place_of(test), act)


@require_POST
def roll_for_the_rest(request: SignedInRequest, test_id: int) -> HttpResponse:
    act = partial(calls.roll_for_the_rest, gm=request.user, dice=table_dice())
    return _as_gm(request, test_id, act)


@require_POST
def end(request: SignedInRequest, test_id: int) -> HttpResponse:
    return _as_gm(request, test_id, calls.end)


@require_POST
def open_up(request: SignedInRequest, test_id: int) -> HttpResponse:
    return _as_gm(request, test_id, calls.open_up)


def _call(request: SignedInRequest, guest: Guest) -> HttpResponse:
    """A link may name the ability, and who rolls. Otherwise that is the room's party."""
    room = guest.room
    party = request.GET.getlist("quester") or [str(quester.pk) for quester in room.party]
    initial = {"ability": request.GET.get("ability"), "questers": party}
    form = CallForm(posted(request), room.campaign.questers.in_play(), initial)
    if form.is_valid():
        with refusal_on(form):
            questers = form.cleaned_data["questers"]
            to = Audience.players_of(questers) if form.cleaned_data["is_private"] else None
            calls.call(
                room, request.user, questers, form.terms, form.request_key, table_dice(), to=to
            )
            return done(request, room)
    return form_panel(request, guest, form, "Call a test", "Call for the roll")


def _as_gm(
    request: SignedInRequest, test_id: int, act: Callable[[CalledTest], None]
) -> HttpResponse:
    member, test = seen_test(request, test_id)
    require_gm(member)
    return tap(request, _place_of(test), partial(act, test))


def _place_of(test: CalledTest) -> Room | CalledTest:
    return test.post.room if test.post else test


def _page_of_tests(request: SignedInRequest, member: Member) -> tuple[Page[CalledTest], Board]:
    every = member.campaign.called_tests.heard_by(member)
    page = Paginator(every, TESTS_PER_PAGE).get_page(request.GET.get("page"))
    start = (page.number - 1) * TESTS_PER_PAGE
    return page, Board(member, every[start : start + TESTS_PER_PAGE])


def _if_changed(request: SignedInRequest, board: Board) -> HttpResponse:
    context = {"member": board.member, "board": board}
    return render_if_changed(request, board.stamp, "battles/missions/tests/results.html", context)
