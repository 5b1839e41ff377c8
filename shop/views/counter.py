from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from characters.rules.catalogue import RANDOM_ITEM_COINS
from characters.rules.dice import SIDES
from characters.rules.gear import Kind
from characters.rules.shopping import Price
from shop.access import built_quester, visit
from shop.forms.counter import BundleForm, BuyForm, PayForm, SearchForm
from shop.models import Sale
from shop.readouts import Offer, has_house_table, odds
from shop.services import buying, recommended
from shop.shelves import get_reachable_kinds, on_show, order_kinds_first, random_table, within_reach
from ssq_site.accounts.requests import SignedInRequest
from ssq_site.core.dice import table_dice
from ssq_site.core.http import refusal_as_message

from .pages import back, page_of_shelves, report_errors, url_for


@never_cache
def counter(request: SignedInRequest, campaign_id: int) -> HttpResponse:
    here = visit(request, campaign_id)
    search = SearchForm(request.GET, has_buyer=bool(here.quester))
    found = search.among(on_show(here.member.campaign))
    if search.cleaned_data.get("buyable"):
        found = within_reach(found, here.quester)
    # A purchase returns with `first`, so that a smaller purse does not reorder the page.
    first = [kind for kind in Kind if kind in request.GET.getlist("first")]
    first = first or get_reachable_kinds(found, here.quester)
    page = page_of_shelves(request, order_kinds_first(found, first))
    page.object_list = [Offer(shelf, here.quester) for shelf in page]
    context = here.context | {"search": search, "page": page, "first_kinds": first}
    if here.quester and request.GET.get("welcome"):
        bundle, holdings = recommended.bundle_for(here.quester), here.quester.holdings
        context["bundle"] = bundle
        context["is_choosing"] = bool(bundle.shelves or (holdings.tokens and not holdings.badges))
    return render(request, "shop/counter.html", context)


@require_POST
def buy(request: SignedInRequest, quester_id: int, gear_id: int) -> HttpResponse:
    member, quester = built_quester(request, quester_id)
    gear, form = get_object_or_404(member.campaign.gear, pk=gear_id), BuyForm(request.POST)
    if form.is_valid():
        with refusal_as_message(request):
            each, count = form.cleaned_data["price"], form.cleaned_data["count"] or 1
            sale = buying.buy(quester, gear, form.sender(request.user), each=each, count=count)
            messages.success(request, str(sale))
    report_errors(request, form)
    return back(request, url_for(quester, "shop:counter"))


@require_POST
def buy_recommended(request: SignedInRequest, quester_id: int) -> HttpResponse:
    _, quester = built_quester(request, quester_id)
    form = BundleForm(request.POST)
    if form.is_valid():
        with refusal_as_message(request):
            recommended.buy_bundle(quester, form.sender(request.user), **form.arguments())
            messages.success(request, f"{quester} is wearing the recommended badges.")
    report_errors(request, form)
    # The next step is at the top.
    return redirect(url_for(quester, "shop:counter", kind=Kind.BADGE, welcome="yes") + "#main")


@never_cache
def random_item(request: SignedInRequest, campaign_id: int) -> HttpResponse:
    here = visit(request, campaign_id)
    price = Price(here.member.campaign.shop.random_item_coins)
    table = random_table(here.member.campaign)
    rolls = Sale.objects.filter(row__quester=here.quester, face__isnull=False).order_by("-pk")
    latest = rolls.select_related("row__gear").first()
    context = here.context | {
        "price": price,
        "is_house_price": price.coins == RANDOM_ITEM_COINS,
        "is_house_table": has_house_table(table),
        "odds": odds(table),
        "has_blanks": len(table) < SIDES,
        "obstacle": here.quester and price.shortfall(buying.purse_of(here.quester)),
        "form": PayForm(initial={"price": price.amount}),
        "sale": latest if latest and str(latest.pk) == request.GET.get("sale") else None,
    }
    return render(request, "shop/random_item.html", context)


@require_POST
def buy_random_item(request: SignedInRequest, quester_id: int) -> HttpResponse:
    _, quester = built_quester(request, quester_id)
    form = PayForm(request.POST)
    if form.is_valid():
        with refusal_as_message(request):
            sender, coins = form.sender(request.user), form.cleaned_data["price"]
            sale = buying.buy_random_item(quester, sender, coins=coins, dice=table_dice())
            return redirect(url_for(quester, "shop:random_item", sale=sale.pk))
    report_errors(request, form)
    return redirect(url_for(quester, "shop:random_item"))
