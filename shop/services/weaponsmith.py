"""The conversation between a player and the GM about a better weapon."""

from itertools import chain, count

from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse

from characters import formats
from characters.models import Gear, Quester
from characters.rules import limits
from characters.rules.gear import Design, Kind
from characters.rules.refusal import Refusal
from characters.rules.words import folded
from characters.services import equipment, ledger
from characters.services.ledger import Cause
from shop.models import Order
from ssq_site.campaigns import notices
from ssq_site.campaigns.models import Campaign
from ssq_site.campaigns.services import announce
from ssq_site.core.author_and_key import AuthorAndKey

from . import catalogue
from .buying import purse_of

Status = Order.Status


def orders(campaign: Campaign) -> QuerySet[Order]:
    """Oldest first."""
    in_play = Order.objects.filter(quester__campaign=campaign, quester__retired=False)
    return in_play.select_related("quester", "weapon", "payment__reversal")


@transaction.atomic
def ask(quester: Quester, weapon: Gear, wish: str, sender: AuthorAndKey) -> Order:
    quester = ledger.lock(quester)
    if first := quester.orders.filter(key=sender.key).first():
        return first
    equipment.require_in_play(quester)
    if equipment.holding_of(quester, weapon).design.kind is not Kind.WEAPON:
        raise Refusal("The weaponsmith works only on weapons.")
    if quester.orders.filter(weapon=weapon, status__in=Order.OPEN).exists():
        raise Refusal(f"There is already a request for {weapon}. Settle or withdraw it first.")
    text = f"{quester} is waiting for a quote from the weaponsmith."
    notices.send(
        quester.campaign, notices.Topic.APPROVALS, text, quester.campaign.get_absolute_url()
    )
    return quester.orders.create(weapon=weapon, wish=wish, key=sender.key)


@transaction.atomic
def quote(order: Order, design: Design, *, coins: int, comment: str = "", version: int) -> str:
    """Offer new numbers at a price, and give the name that the weapon will have.

    The GM may quote again until the player answers.
    """
    catalogue.lock(order.quester.campaign_id)  # so that two quotes cannot take one name
    order = _lock(order)
    design = design.named(free_name(order, design.name))
    if order.is_quoted and (order.design, order.coins, order.comment) == (design, coins, comment):
        return design.name
    _require_open(order, version, "Another quote was sent meanwhile. Send again to replace it.")
    if why := nothing_to_work_on(order):
        raise Refusal(why)
    order.design_data, order.coins, order.comment = formats.DESIGN.pack(design), coins, comment
    _move_on(order, Status.QUOTED)
    return design.name


def free_name(order: Order, name: str) -> str:
    """The name, with a number after it if other gear or another quote has it."""
    campaign = order.quester.campaign
    quotes = orders(campaign).filter(status=Status.QUOTED).exclude(pk=order.pk)
    quoted = {folded(each.design.name) for each in quotes if each.design}
    others = campaign.gear.exclude(pk=order.weapon_id)

    def is_taken(name: str) -> bool:
        return folded(name) in quoted | {folded(str(gear)) for gear in others.spelt_like(name)}

    endings = chain([""], (f" {number}" for number in count(2)))
    names = (name[: limits.NAME - len(ending)].rstrip() + ending for ending in endings)
    return next(name for name in names if not is_taken(name))


@transaction.atomic
def refuse(order: Order, *, comment: str, version: int) -> None:
    order = _lock(order)
    if order.status == Status.REFUSED:
        return
    _require_open(order, version, "A quote was sent meanwhile. Send again to withdraw it.")
    if not comment:
        raise Refusal("Add a comment, so that the player knows why.")
    order.design_data, order.comment = None, comment
    _move_on(order, Status.REFUSED)
    campaign = order.quester.campaign
    news = f"The weaponsmith turned down the request for {order}."
    announce(campaign, news, reverse("shop:weaponsmith", args=[campaign.pk]))


@transaction.atomic
def decline(order: Order, *, version: int) -> None:
    """Say no to a quote, or withdraw a request that has none yet."""
    order = _lock(order)
    if order.status != Status.DECLINED:
        _require_open(order, version, "There is a new quote. Read it before you decline.")
        _move_on(order, Status.DECLINED)


@transaction.atomic
def accept(order: Order, sender: AuthorAndKey, *, version: int) -> None:
    """Pay, and swap the old weapon for one of a kind. Other copies of it stay as they are."""
    order = _lock(order)
    if order.status == Status.ACCEPTED:
        return
    _require_open(order, version, "The quote has changed, so nothing was paid. Read it again.")
    if why := obstacle(order):
        raise Refusal(why)
    quester, old = order.quester, order.weapon
    was_equipped = quester.weapon == old
    new = quester.campaign.gear.create(
        design_data=order.design_data, lineage=old.lineage, hidden=True
    )
    handed, paid = f"Handed {old} to the weaponsmith.", f"Paid {order.price} for {new}, an upgrade."
    ledger.write(quester, Cause.UPGRADE, handed, sender, gear=old, uses=-1)
    order.payment = ledger.write(
        quester, Cause.UPGRADE, paid, sender, coins=-order.coins, gear=new, uses=1
    )
    if was_equipped:
        equipment.equip(quester, new)
    _move_on(order, Status.ACCEPTED)
    news = f"The weaponsmith forged {new} for {quester}."
    announce(quester.campaign, news, quester.get_absolute_url())


def obstacle(order: Order) -> str | None:
    """Why the player cannot accept just now."""
    if not order.is_quoted:
        return "There is no quote yet."
    return nothing_to_work_on(order) or order.price.shortfall(purse_of(order.quester))


def nothing_to_work_on(order: Order) -> str | None:
    quester = order.quester
    if quester.retired:
        return f"{quester} has retired."
    if not quester.holdings.uses(order.weapon):
        return f"{quester} no longer has {order.weapon}."
    return None


def _lock(order: Order) -> Order:
    """An order changes only under its Quester's lock."""
    quester = ledger.lock(order.quester)
    return quester.orders.get(pk=order.pk)


def _require_open(order: Order, version: int, if_stale: str) -> None:
    if not order.is_open:
        raise Refusal(f"This request is closed: {order.get_status_display().lower()}.")
    if order.version != version:
        raise Refusal(if_stale)


def _move_on(order: Order, status: Status) -> None:
    order.status = status
    order.version += 1
    if not order.is_open:
        order.before_data = order.weapon.design_data
    order.save()
