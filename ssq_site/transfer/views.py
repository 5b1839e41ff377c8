from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from ssq_site.accounts.forms import SignUpForm
from ssq_site.accounts.models import User
from ssq_site.accounts.repeats import repeated_sign_up
from ssq_site.accounts.requests import SignedInRequest
from ssq_site.campaigns.access import gm_of
from ssq_site.campaigns.models import Seat
from ssq_site.campaigns.views import no_new_members
from ssq_site.core.addresses import site_url
from ssq_site.core.http import Request, download, go_to, posted, refusal_as_message, refusal_on

from . import exporting, importing, seats
from .forms import ImportForm
from .links import get_origin
from .pacing import Paced
from .spooling import spooled


def move(request: SignedInRequest, campaign_id: int) -> HttpResponse:
    return render(request, "transfer/move.html", {"member": gm_of(request, campaign_id)})


@never_cache
def export(request: SignedInRequest, campaign_id: int) -> StreamingHttpResponse:
    gm = gm_of(request, campaign_id)
    name = f"{gm.campaign} {timezone.now():%Y-%m-%d}.zip"
    headers = download(b"", name, "application/zip").headers
    origins = sorted({get_origin(site_url(request)), get_origin(request.build_absolute_uri())})
    return StreamingHttpResponse(spooled(exporting.export(gm, Paced(), origins)), headers=headers)


def bring_in(request: SignedInRequest) -> HttpResponse:
    form = ImportForm(posted(request), request.FILES or None)
    if form.is_valid():
        with refusal_on(form):
            file, key = form.cleaned_data["file"], form.request_key
            return redirect(importing.begin(request.user, file, key, get_origin(site_url(request))))
    context = {"form": form, "latest": request.user.imports.last()}
    return render(request, "transfer/import.html", context)


@never_cache
def progress(request: SignedInRequest, import_id: int) -> HttpResponse:
    watched = get_object_or_404(request.user.imports, pk=import_id)
    if not watched.is_done:
        return render(request, "transfer/progress.html", {"import": watched})
    if not (campaign := watched.campaign):
        raise Http404
    messages.success(request, f"{campaign} is here. Battles in progress are paused.")
    return go_to(request, reverse("campaigns:members", args=[campaign.pk]))


@login_not_required
@never_cache
def claim(request: Request, token: str) -> HttpResponse:
    found = Seat.objects.filter(token=token, member__campaign__deleted_at=None)
    seat = found.select_related("member__campaign", "member__user").first()
    if not seat:
        if request.method == "POST" and (request.user.pk or repeated_sign_up(request)):
            return redirect("home:front")  # most likely a second press of the button
        return render(request, "transfer/old_seat.html", {"why": seats.GONE}, status=404)
    if seat.member.campaign.archived_at:
        return no_new_members(request, seat.member.campaign)
    campaign, name, form = seat.member.campaign, seats.own_name(seat.member.user.name), None
    if not isinstance(request.user, User):
        form = SignUpForm(posted(request), initial={"name": name})
        if form.is_valid():
            with refusal_on(form):
                typed = form.cleaned_data
                login(request, seats.claim_as_newcomer(seat, typed["name"], typed["password"]))
                return redirect(campaign)
            if repeated_sign_up(request, memberships__campaign=campaign):
                return redirect(campaign)
    elif request.method == "POST":
        with refusal_as_message(request):
            seats.claim(seat, request.user)
            return redirect(campaign)
    questers = campaign.questers.filter(owner=seat.member.user)
    context = {"campaign": campaign, "name": name, "questers": questers, "form": form}
    return render(request, "transfer/claim.html", context)


@require_POST
def replace_seat_link(request: SignedInRequest, campaign_id: int, token: str) -> HttpResponse:
    seats.replace_link(gm_of(request, campaign_id).campaign, token)
    messages.success(request, "Here is the new link. The old one no longer works.")
    return redirect("campaigns:members", campaign_id)
