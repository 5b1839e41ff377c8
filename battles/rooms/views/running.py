"""What the GM does from a room."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_POST

from battles.rooms.access import gm_in
from battles.rooms.forms.gm import GiveForm, HealthForm
from battles.rooms.models import Room
from battles.rooms.services import giving, health
from battles.rooms.services.posts import Audience
from ssq_site.accounts.requests import SignedInRequest
from ssq_site.campaigns.access import gm_of
from ssq_site.core.http import number_in, posted, refusal_on
from ssq_site.core.tokens import new_token

from .answers import done, form_panel, panel
from .watching import PICTURE_SECONDS


@never_cache
def give(request: SignedInRequest, room_id: int) -> HttpResponse:
    """What is given for a whisper is as private as the whisper."""
    _, guest = gm_in(request, room_id)
    post = guest.post(number) if (number := number_in(request.GET, "post")) else None
    form = GiveForm(posted(request), guest.room, post)
    is_private = bool(post and post.is_private)
    if form.is_valid():
        with refusal_on(form):
            questers, style = form.cleaned_data["questers"], form.cleaned_data["style"] or 0
            to = Audience.players_of(questers) if is_private else None
            sender = form.sender(request.user)
            giving.give(guest.room, request.user, questers, form.reward, sender, style=style, to=to)
            return done(request, guest.room)
    label = "Give in secret" if is_private else "Give"
    return form_panel(request, guest, form, label, label)


@never_cache
def treat(request: SignedInRequest, room_id: int) -> HttpResponse:
    _, guest = gm_in(request, room_id)
    form = HealthForm(posted(request), guest.room)
    if form.is_valid():
        with refusal_on(form):
            sender = form.sender(request.user)
            health.treat(guest.room, request.user, sender=sender, **form.arguments())
            return done(request, guest.room)
    return form_panel(request, guest, form, "Traps and rests", "Make it happen")


@never_cache
def link(request: SignedInRequest, room_id: int) -> HttpResponse:
    return panel(
        request, gm_in(request, room_id)[1], "battles/rooms/panels/link.html", "Spectator link"
    )


@require_POST
def replace_link(request: SignedInRequest, room_id: int, old: str) -> HttpResponse:
    _, guest = gm_in(request, room_id)
    Room.objects.filter(pk=room_id, spectator_token=old).update(spectator_token=new_token())
    messages.success(request, "The spectator link is replaced. The old one no longer works.")
    return redirect("rooms:link", guest.room.pk)


@cache_control(private=True, max_age=PICTURE_SECONDS)
def handout(request: SignedInRequest, campaign_id: int, handout_id: int) -> HttpResponse:
    found = get_object_or_404(gm_of(request, campaign_id).campaign.handouts, pk=handout_id)
    return HttpResponse(bytes(found.webp), content_type="image/webp")
