from uuid import uuid4

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from characters.access import seen_quester
from characters.models import Quester
from ssq_site.accounts.requests import SignedInRequest
from ssq_site.campaigns.access import require_gm
from ssq_site.campaigns.models import Member
from ssq_site.core.author_and_key import AuthorAndKey
from ssq_site.core.http import posted, refusal_as_message, refusal_on
from ssq_site.transfer import seats

from . import services
from .forms import HandOverForm


def _as_gm(request: SignedInRequest, quester_id: int) -> tuple[Member, Quester]:
    member, quester = seen_quester(request, quester_id)
    require_gm(member)
    return member, quester


@never_cache
def hand_over(request: SignedInRequest, quester_id: int) -> HttpResponse:
    gm, quester = _as_gm(request, quester_id)
    form = HandOverForm(posted(request), quester)
    if form.is_valid():
        with refusal_on(form):
            sender, was = form.sender(request.user), form.cleaned_data["was"]
            if not form.member:
                services.to_newcomer(quester, form.cleaned_data["name"], sender, was=was)
                return redirect("handing:hand_over", quester.pk)
            services.to_member(quester, form.member, sender, was=was)
            messages.success(request, f"{quester} is now played by {form.member}.")
            return redirect(quester)
        form.restate("was", quester.owner_id)
    context = {
        "member": gm,
        "quester": quester,
        "form": form,
        "has_owner_left": services.has_owner_left(quester),
        "seat": services.seat_of(quester),
        "name": seats.own_name(quester.owner.name),
    }
    return render(request, "transfer/handing/hand_over.html", context)


@require_POST
def replace_link(request: SignedInRequest, quester_id: int, token: str) -> HttpResponse:
    gm, quester = _as_gm(request, quester_id)
    seats.replace_link(gm.campaign, token)
    messages.success(request, "The old link no longer works.")
    return redirect("handing:hand_over", quester.pk)


@require_POST
def withdraw_link(request: SignedInRequest, quester_id: int, token: str) -> HttpResponse:
    gm, quester = _as_gm(request, quester_id)
    with refusal_as_message(request):
        services.withdraw(quester, gm, token, AuthorAndKey(request.user.name, uuid4()))
        messages.success(request, f"The link no longer works, and {quester} is yours for now.")
    return redirect("handing:hand_over", quester.pk)
