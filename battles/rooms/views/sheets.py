"""A Quester's sheet in the drawer: its rolls, its items and the way to the shop."""

from django.http import HttpResponse, HttpResponseBadRequest
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST
from django_htmx.http import trigger_client_event

from battles.rooms import party
from battles.rooms.access import member_in
from battles.rooms.forms.talk import RollForm
from battles.rooms.models import Room
from battles.rooms.services import health, talking
from characters.access import controls, own_quester
from characters.readouts import ability_lines, move_lines
from characters.rules.attacks import BASIC_ATTACKS
from characters.rules.wounds import healing
from ssq_site.accounts.requests import SignedInRequest
from ssq_site.core.dice import table_dice
from ssq_site.core.forms import OnceForm
from ssq_site.core.http import go_to, number_in, refusal_as_message

from .answers import panel, tap

CAME_FROM = "room"  # in the session, for the shop's way back


@never_cache
def sheet(request: SignedInRequest, room_id: int) -> HttpResponse:
    member, guest = member_in(request, room_id)
    room = guest.room
    own = member.campaign.questers.in_play().filter(owner=member.user_id)
    going = list(room.party)
    offered = [q for q in dict.fromkeys([*going, *own]) if controls(member, q)]
    wanted = number_in(request.GET, "quester")
    if not (chosen := next((q for q in offered if q.pk == wanted), next(iter(offered), None))):
        return panel(request, guest, "battles/rooms/panels/sheet.html", "Sheet")
    quester = member.campaign.questers.with_sheets().get(pk=chosen.pk)
    context = {
        "offered": offered,
        "quester": quester,
        "vitals": party.vitals(room, member, quester)[0],
        "abilities": ability_lines(quester.sheet),
        "moves": move_lines(quester.sheet),
        "items": [(held, healing(held.design)) for held in quester.holdings.items],
        "basic_attacks": [(attack, quester.sheet.attack_pool(attack)) for attack in BASIC_ATTACKS],
        "controls": True,
    }
    return panel(request, guest, "battles/rooms/panels/sheet.html", quester.name, **context)


@require_POST
def roll(request: SignedInRequest, quester_id: int) -> HttpResponse:
    """Into the room that it was tapped in, or from the sheet's own page, the room in play."""
    member, quester = own_quester(request, quester_id)
    form = RollForm(request.POST)
    if not form.is_valid() or not quester.is_built:
        return HttpResponseBadRequest()
    tapped_in = member.campaign.rooms.filter(pk=number_in(request.POST, "room") or 0).first()
    room = tapped_in or Room.objects.in_play(member.campaign_id)
    with refusal_as_message(request):
        rolled = form.cleaned_data["roll"]
        post = talking.roll_ability(room, member, quester, rolled, form.request_key, table_dice())
        if not request.htmx:
            return redirect(room)
        context = {"post": post, "room": None if tapped_in else room}
        response = render(request, "battles/rooms/parts.html#rolled", context)
        return trigger_client_event(response, "posted")
    return go_to(request, (tapped_in or quester).get_absolute_url())


@require_POST
def use(request: SignedInRequest, room_id: int, quester_id: int) -> HttpResponse:
    member, guest = member_in(request, room_id)
    get_object_or_404(member.campaign.questers, pk=quester_id)
    _, quester = own_quester(request, quester_id)
    gear = get_object_or_404(member.campaign.gear, pk=number_in(request.POST, "gear") or 0)
    form = OnceForm(request.POST)

    def eat() -> None:
        health.use_item(guest.room, request.user, quester, gear, form.sender(request.user))

    return tap(request, guest.room, eat, form)


def shop(request: SignedInRequest, room_id: int) -> HttpResponse:
    member, guest = member_in(request, room_id)
    request.session[CAME_FROM] = guest.room.pk
    chosen = {"quester": pk} if (pk := number_in(request.GET, "quester")) else None
    return redirect(reverse("shop:counter", args=[member.campaign_id], query=chosen))
