"""The cast: whom the players have met, and for the GM, everyone."""

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from battles.rooms.access import member_in
from battles.rooms.forms.cast import CastForm, EditCastForm
from battles.rooms.models import CastMember
from battles.rooms.services import cast as services
from ssq_site.accounts.requests import SignedInRequest
from ssq_site.campaigns.access import gm_of, member_of
from ssq_site.campaigns.models import Member
from ssq_site.core.http import number_in, posted, refusal_as_message, refusal_on, stamp_of

from .answers import panel


def cast(request: SignedInRequest, campaign_id: int) -> HttpResponse:
    member = member_of(request, campaign_id)
    return render(request, "battles/rooms/cast.html", {"member": member, "cast": _known_to(member)})


@never_cache
def cast_in_room(request: SignedInRequest, room_id: int) -> HttpResponse:
    member, guest = member_in(request, room_id)
    return panel(
        request, guest, "battles/rooms/panels/cast.html", "The cast", cast=_known_to(member)
    )


def add(request: SignedInRequest, campaign_id: int) -> HttpResponse:
    member = gm_of(request, campaign_id)
    initial = {"colour": services.next_colour(member.campaign)}
    form = CastForm(posted(request), request.FILES or None, initial=initial)
    if form.is_valid():
        with refusal_on(form):
            services.add(member.campaign, form.request_key, **form.arguments())
            services.offer_afresh(campaign_id)
            mission, scene = number_in(request.GET, "mission"), number_in(request.GET, "scene")
            if mission and scene:
                return redirect("missions:add_part", mission, scene, "cast")
            return redirect("rooms:cast", campaign_id)
    return render(request, "battles/rooms/cast_member.html", {"member": member, "form": form})


def edit(request: SignedInRequest, campaign_id: int, cast_id: int) -> HttpResponse:
    member = gm_of(request, campaign_id)
    someone = get_object_or_404(member.campaign.cast, pk=cast_id)
    form = EditCastForm(posted(request), request.FILES or None, initial=vars(someone))
    if not someone.portrait_id:
        form.fields["drops_picture"].widget = form.fields["drops_picture"].hidden_widget()
    if form.is_valid():
        with refusal_on(form):
            services.edit(someone, **form.cleaned_data)
            messages.success(request, "Saved.")
            return redirect("rooms:cast", campaign_id)
        form.restate("version", someone.version)
    scenes = services.list_scenes(someone)
    context = {
        "member": member,
        "someone": someone,
        "form": form,
        "scenes": scenes,
        "scenes_stamp": stamp_of(scenes),
    }
    return render(request, "battles/rooms/cast_member.html", context)


@require_POST
def delete(request: SignedInRequest, campaign_id: int, cast_id: int) -> HttpResponse:
    if not (someone := gm_of(request, campaign_id).campaign.cast.filter(pk=cast_id).first()):
        return redirect("rooms:cast", campaign_id)
    with refusal_as_message(request):
        services.delete(someone, confirmed_stamp=request.POST.get("scenes", ""))
        messages.success(request, f"{someone} has left the cast.")
        return redirect("rooms:cast", campaign_id)
    return redirect("rooms:edit_cast", campaign_id, cast_id)


def _known_to(member: Member) -> QuerySet[CastMember]:
    everyone = member.campaign.cast.all()
    return everyone if member.is_gm else everyone.filter(is_met=True).defer("secret_notes")
