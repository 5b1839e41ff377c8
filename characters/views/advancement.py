from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache

from characters import price_list
from characters.access import controls, own_quester, seen_quester
from characters.forms.advancement import AdjustForm, AdvanceForm, SpecialtyForm, TakeBackForm
from characters.history import CURRENCIES, entries, rows_of
from characters.models import Quester
from characters.rules.abilities import SPECIALTY_DICE
from characters.services import advancement, refunds
from ssq_site.accounts.requests import SignedInRequest
from ssq_site.campaigns.access import require_gm
from ssq_site.core.http import posted, refusal_as_message, refusal_on

from .sheets import built

ROWS_PER_PAGE = 50


@never_cache
def advance(request: SignedInRequest, quester_id: int) -> HttpResponse:
    member, quester = built(own_quester(request, quester_id))
    is_specialty = "name" in request.POST
    form = SpecialtyForm(request.POST if is_specialty else None, quester)
    if request.method == "POST" and not is_specialty:
        if (button := AdvanceForm(request.POST)).is_valid():
            with refusal_as_message(request):
                _buy(request, quester, button)
        return redirect("characters:advance", quester.pk)
    if form.is_valid():
        with refusal_on(form):
            _buy(request, quester, form)
            return redirect("characters:advance", quester.pk)
        form.show_todays_price()
    context = {
        "member": member,
        "quester": quester,
        "stats": price_list.stat_offers(quester),
        "levels": price_list.level_offers(quester),
        "specialty_dice": SPECIALTY_DICE,
        "form": form,
    }
    return render(request, "characters/advance.html", context)


def _buy(request: SignedInRequest, quester: Quester, form: AdvanceForm) -> None:
    if row := advancement.buy(quester, form.wish, form.sender(request.user), terms=form.terms):
        messages.success(request, row.text)


def history(request: SignedInRequest, quester_id: int) -> HttpResponse:
    member, quester = built(seen_quester(request, quester_id))
    only = request.GET.get("only", "")
    page = Paginator(rows_of(quester, member, only), ROWS_PER_PAGE).get_page(
        request.GET.get("page")
    )
    page.object_list = entries(quester, page.object_list, member)  # type: ignore[arg-type,assignment]
    context = {
        "member": member,
        "quester": quester,
        "controls": controls(member, quester),
        "page": page,
        "filters": {"": "All", **CURRENCIES, "gear": "Gear"},
        "only": only,
    }
    return render(request, "characters/history.html", context)


def take_back(request: SignedInRequest, quester_id: int, row_id: int) -> HttpResponse:
    member, quester = own_quester(request, quester_id)
    row = get_object_or_404(quester.rows, pk=row_id)
    form = TakeBackForm(posted(request), is_gm=member.is_gm)
    if form.is_valid():
        with refusal_on(form):
            reason = form.cleaned_data.get("reason", "")
            refunds.take_back(row, form.sender(request.user), is_gm=member.is_gm, reason=reason)
            messages.success(request, f"Taken back: {row}")
            return redirect("characters:history", quester.pk)
    context = {
        "member": member,
        "quester": quester,
        "rows": refunds.companions(row)[::-1],
        "objections": refunds.objections(row, is_gm=member.is_gm),
        "form": form,
    }
    return render(request, "characters/take_back.html", context)


@never_cache
def adjust(request: SignedInRequest, quester_id: int) -> HttpResponse:
    member, quester = built(seen_quester(request, quester_id))
    require_gm(member)
    form = AdjustForm(posted(request), quester)
    if form.is_valid():
        with refusal_on(form):
            sender, reason = form.sender(request.user), form.cleaned_data["reason"]
            advancement.adjust(quester, form.change, sender, reason=reason, gear=form.chosen_gear)
            messages.success(request, str(form.change))
            return redirect("characters:history", quester.pk)
    context = {"member": member, "quester": quester, "form": form}
    return render(request, "characters/adjust.html", context)
