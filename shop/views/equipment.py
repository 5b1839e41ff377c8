from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from characters.models import Quester
from characters.services import equipment, gifts
from shop.access import built_quester
from shop.forms.counter import GiftForm
from ssq_site.accounts.requests import SignedInRequest
from ssq_site.core.http import posted, refusal_as_message, refusal_on

from .pages import back


@never_cache
def gear(request: SignedInRequest, quester_id: int) -> HttpResponse:
    member, quester = built_quester(request, quester_id)
    return render(request, "shop/gear.html", {"member": member, "quester": quester})


@require_POST
def equip(request: SignedInRequest, quester_id: int, gear_id: int) -> HttpResponse:
    member, quester = built_quester(request, quester_id)
    piece = get_object_or_404(member.campaign.gear, pk=gear_id)
    with refusal_as_message(request):
        if "off" in request.POST:
            equipment.unequip(quester, piece)
        else:
            equipment.equip(quester, piece)
    return back(request, reverse("shop:gear", args=[quester.pk]))


@never_cache
def give(request: SignedInRequest, quester_id: int) -> HttpResponse:
    member, quester = built_quester(request, quester_id)
    party = list(Quester.objects.in_play().filter(campaign=member.campaign).exclude(pk=quester.pk))
    form = GiftForm(posted(request), quester, party)
    if form.is_valid():
        with refusal_on(form):
            data = form.cleaned_data
            gift = {"coins": data["coins"] or 0, "gear": data["gear"], "count": data["count"]}
            told = gifts.give(quester, data["receiver"], form.sender(request.user), **gift)
            messages.success(request, told)
            return redirect("shop:gear", quester.pk)
    context = {"member": member, "quester": quester, "party": party, "form": form}
    return render(request, "shop/give.html", context)
