from django.contrib import messages
from django.db.models import Case, When
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from characters.forms.attacks import preset_buttons
from characters.lab import Assessment, Bench, Subject
from shop.access import built_quester, own_order, visit
from shop.forms.weaponsmith import AnswerForm, QuoteForm, RefusalForm, WishForm
from shop.models import Order
from shop.services import weaponsmith
from ssq_site.accounts.requests import SignedInRequest
from ssq_site.campaigns.access import require_gm
from ssq_site.core.http import posted, refusal_as_message, refusal_on

from .pages import page_of, report_errors


@never_cache
def forge(request: SignedInRequest, campaign_id: int) -> HttpResponse:
    here = visit(request, campaign_id)
    orders = weaponsmith.orders(here.member.campaign).filter(quester__in=here.choices)
    context = here.context | {
        "form": here.quester and WishForm(None, here.quester),
        "page": page_of(
            request, orders.order_by(Case(When(status__in=Order.OPEN, then=0), default=1), "-id")
        ),
    }
    return render(request, "shop/weaponsmith/forge.html", context)


@require_POST
def ask(request: SignedInRequest, quester_id: int) -> HttpResponse:
    member, quester = built_quester(request, quester_id)
    form = WishForm(request.POST, quester)
    if form.is_valid():
        with refusal_on(form):
            weapon, wish = form.cleaned_data["weapon"], form.cleaned_data["wish"]
            return redirect(weaponsmith.ask(quester, weapon, wish, form.sender(request.user)))
    context = {"member": member, "quester": quester, "form": form}
    return render(request, "shop/weaponsmith/forge.html", context)


@never_cache
def order(request: SignedInRequest, order_id: int) -> HttpResponse:
    member, order = own_order(request, order_id)
    context: dict[str, object] = {
        "member": member,
        "quester": order.quester,
        "order": order,
        "obstacle": weaponsmith.obstacle(order),
        "nothing_to_work_on": weaponsmith.nothing_to_work_on(order),
        "form": AnswerForm(initial={"version": order.version}),
    }
    if order.is_quoted and order.design:
        bench = Bench(member.campaign, Subject.WEAPON, order.quester_id)
        for when, design in [("before", order.before), ("after", order.design)]:
            context[when] = design.attack and Assessment(bench, design.attack, design.effects)
    return render(request, "shop/weaponsmith/order.html", context)


@require_POST
def answer(request: SignedInRequest, order_id: int) -> HttpResponse:
    _, order = own_order(request, order_id)
    form = AnswerForm(request.POST)
    if form.is_valid():
        with refusal_as_message(request):
            version = form.cleaned_data["version"]
            if "accept" in request.POST:
                weaponsmith.accept(order, form.sender(request.user), version=version)
            else:
                weaponsmith.decline(order, version=version)
    report_errors(request, form)
    return redirect(order)


def quote(request: SignedInRequest, order_id: int) -> HttpResponse:
    member, order = own_order(request, order_id)
    require_gm(member)
    if not order.is_open and request.method != "POST":
        return redirect(order)
    form = QuoteForm(posted(request), order)
    refusal = RefusalForm(posted(request), initial={"version": order.version})
    is_refusal = "refuse" in request.POST
    why_not = weaponsmith.nothing_to_work_on(order)
    shown = refusal if why_not else form
    if refusal.is_valid() if is_refusal else form.is_valid():
        with refusal_on(shown):
            if is_refusal:
                weaponsmith.refuse(order, **refusal.cleaned_data)
            else:
                said = {name: form.cleaned_data[name] for name in ("coins", "comment", "version")}
                name = weaponsmith.quote(order, form.design, **said)
                if name != form.design.name:
                    messages.warning(request, f"{form.design.name} is taken, so it is {name}.")
            messages.success(request, f"Your answer is with {order.quester.owner.name}.")
            return redirect(order)
        shown.restate("version", order.version)
    context = {"member": member, "quester": order.quester, "order": order, "form": shown}
    context["nothing_to_work_on"] = why_not
    context["presets"] = preset_buttons(member.campaign.options)
    context["bench"] = Bench(member.campaign, Subject.WEAPON, order.quester_id)
    return render(request, "shop/weaponsmith/quote.html", context)
