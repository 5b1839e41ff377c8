from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from characters.forms.attacks import preset_buttons
from characters.forms.gear import Among, GearMenu
from characters.lab import Bench, Subject
from characters.rules.gear import Design, Kind
from characters.services.kit import recipes_of
from shop.access import managed_gear
from shop.forms.catalogue import LootForm, RandomTableForm
from shop.forms.counter import SearchForm
from shop.forms.gear import WareForm
from shop.services import buying, catalogue
from shop.shelves import Shelf, in_order, shelf_of
from ssq_site.accounts.requests import SignedInRequest
from ssq_site.campaigns.access import gm_of
from ssq_site.campaigns.models import Member
from ssq_site.core.http import number_in, posted, refusal_as_message, refusal_on

from .pages import back, page_of_shelves

_STATUSES = {
    "hide": {"hidden": True},
    "show": {"hidden": False},
    "retire": {"retired": True},
    "restore": {"retired": False},
}


@never_cache
def browse(request: SignedInRequest, campaign_id: int) -> HttpResponse:
    member = gm_of(request, campaign_id)
    search = SearchForm(request.GET)
    found = in_order(search.among(member.campaign.gear.all()))
    context = {"member": member, "search": search, "page": page_of_shelves(request, found)}
    return render(request, "shop/catalogue/browse.html", context | {"kinds": list(Kind)})


def find_gear(request: SignedInRequest, campaign_id: int) -> HttpResponse:
    """The options of a long menu that match what was typed above it."""
    campaign, asked = gm_of(request, campaign_id).campaign, request.GET
    among = next((each for each in Among if each == asked.get("among")), Among.IN_USE)
    holder = campaign.questers.filter(pk=number_in(asked, "holder") or 0).first()
    found = GearMenu(campaign, among, holder).found(asked.get(f"{asked.get('field')}-words", ""))
    shown = found | {"blank": asked.get("blank", ""), "chosen": found.get("best")}
    return render(request, "characters/widgets/gear.html#options", shown)


def add(request: SignedInRequest, campaign_id: int, kind: str) -> HttpResponse:
    member = gm_of(request, campaign_id)
    if kind not in list(Kind):
        raise Http404
    recipes = {r.name: r for r in recipes_of(member.campaign) if r.as_gear(Kind(kind))}
    recipe = recipes.get(request.GET.get("recipe", ""))
    start = recipe.as_gear(Kind(kind)) if recipe else None
    form = WareForm(posted(request), member.campaign, start or Design(Kind(kind), ""))
    if form.is_valid():
        with refusal_on(form):
            catalogue.add(member.campaign, form.ware)
            return _saved(request, member, form)
    return _editor(request, member, form, None, recipes=recipes.values(), recipe=recipe)


def edit(request: SignedInRequest, gear_id: int) -> HttpResponse:
    member, gear = managed_gear(request, gear_id)
    shelf = shelf_of(gear)
    form = WareForm(posted(request), member.campaign, shelf.design, shelf)
    if form.is_valid():
        with refusal_on(form):
            version = form.cleaned_data["version"]
            for news in catalogue.edit(gear, form.ware, version=version, restock=form.restocks):
                messages.warning(request, news)
            return _saved(request, member, form)
        form.restate("version", shelf.version)
    return _editor(request, member, form, shelf)


def _editor(
    request: SignedInRequest, member: Member, form: WareForm, shelf: Shelf | None, **more: object
) -> HttpResponse:
    presets = preset_buttons(member.campaign.options)
    context = {"member": member, "form": form, "shelf": shelf, "presets": presets, **more}
    bench = Bench(member.campaign, Subject.WEAPON, gear_id=shelf.gear.pk if shelf else None)
    return render(request, "shop/catalogue/edit.html", context | {"bench": bench})


def _saved(request: SignedInRequest, member: Member, form: WareForm) -> HttpResponse:
    design = form.design
    messages.success(request, " ".join([f"{design.name} is saved.", *design.sentences]))
    return redirect(reverse("shop:catalogue", args=[member.campaign_id], query={"kind": form.kind}))


@require_POST
def set_status(request: SignedInRequest, gear_id: int) -> HttpResponse:
    member, gear = managed_gear(request, gear_id)
    with refusal_as_message(request):
        for news in catalogue.set_status(gear, **_STATUSES.get(request.POST.get("do", ""), {})):
            messages.info(request, news)
    return back(request, reverse("shop:catalogue", args=[member.campaign_id]))


def random_table(request: SignedInRequest, campaign_id: int) -> HttpResponse:
    member = gm_of(request, campaign_id)
    shop = member.campaign.shop
    form = RandomTableForm(posted(request), shop)
    if form.is_valid():
        with refusal_on(form):
            terms = {name: form.cleaned_data[name] for name in ("coins", "version")}
            catalogue.set_random_table(member.campaign, form.faces, **terms)
            messages.success(request, "The random table is saved.")
            return redirect("shop:random_item", campaign_id)
        form.restate("version", shop.table_version)
    return render(request, "shop/catalogue/random_table.html", {"member": member, "form": form})


@never_cache
def loot(request: SignedInRequest, campaign_id: int) -> HttpResponse:
    member = gm_of(request, campaign_id)
    form = LootForm(posted(request), member.campaign, request.GET.get("gear", ""))
    if form.is_valid():
        with refusal_on(form):
            data, sender = form.cleaned_data, form.sender(request.user)
            share = {name: data[name] for name in ("gear", "count", "reason")}
            told = buying.hand_out(
                member.campaign, data["questers"], sender, coins=data["coins"] or 0, **share
            )
            messages.success(request, told)
            return redirect("shop:catalogue", campaign_id)
    return render(request, "shop/catalogue/loot.html", {"member": member, "form": form})
