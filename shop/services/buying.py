"""Gear that leaves the shop: bought, rolled for, or handed out."""

from collections.abc import Iterable
from dataclasses import replace
from uuid import uuid5

from django.db import transaction

from characters.models import Gear, Quester
from characters.rules.dice import Dice
from characters.rules.refusal import Refusal
from characters.rules.shopping import Price, lot, obstacle, price_of, roll_face
from characters.rules.words import counted, listed
from characters.services import ledger
from characters.services.equipment import equip_if_there_is_room, require_in_play
from characters.services.ledger import Cause
from shop.models import Sale
from shop.shelves import random_table, shelf_of
from ssq_site.campaigns.models import Campaign
from ssq_site.campaigns.services import announce
from ssq_site.core.author_and_key import AuthorAndKey

from .catalogue import lock


def purse_of(quester: Quester) -> Price:
    return Price(quester.holdings.coins, quester.holdings.tokens)


@transaction.atomic
def buy(quester: Quester, gear: Gear, sender: AuthorAndKey, *, each: int, count: int = 1) -> Sale:
    """`each` is the price that the buyer saw: nobody is charged any other."""
    lock(quester.campaign_id)
    quester = ledger.lock(quester)
    if first := _first_sale(quester, sender):
        return first
    require_in_play(quester)
    shelf = shelf_of(gear)
    design, price = shelf.design, price_of(shelf.ware, count)
    if not (shelf.is_on_show and shelf.price and price):
        raise Refusal("That is not on sale any more.")
    _require_price(shelf.price, each, design.name)
    owned = gear.pk in quester.holdings.gear
    if why := obstacle(shelf.ware, count, purse_of(quester), owned=owned):
        raise Refusal(f"{quester} cannot buy {lot(design, count)}. {why}")
    row = ledger.write(
        quester,
        Cause.PURCHASE,
        f"Bought {lot(design, count)} for {price}.",
        sender,
        coins=-price.coins,
        tokens=-price.tokens,
        gear=shelf.gear,
        uses=count * design.uses,
    )
    equip_if_there_is_room(quester, shelf.gear)
    return Sale.objects.create(row=row, from_stock=count)


@transaction.atomic
def buy_random_item(quester: Quester, sender: AuthorAndKey, *, coins: int, dice: Dice) -> Sale:
    """Pay, then roll. The prize does not come out of the shop's stock."""
    price = Price(lock(quester.campaign_id).random_item_coins)
    quester = ledger.lock(quester)
    if first := _first_sale(quester, sender):
        return first
    require_in_play(quester)
    if not (table := random_table(quester.campaign)):
        raise Refusal("The random table is empty.")
    _require_price(price, coins, "The random item")
    if why := price.shortfall(purse_of(quester)):
        raise Refusal(f"{quester} cannot buy a random item. {why}")
    face = roll_face(table, dice)
    prize = table[face]
    row = ledger.write(
        quester,
        Cause.RANDOM_ITEM,
        f"Paid {price} for a random item, rolled {face} and got {prize.design.name}.",
        sender,
        coins=-price.coins,
        gear=prize.gear,
        uses=prize.design.uses,
    )
    return Sale.objects.create(row=row, face=face)


@transaction.atomic
def hand_out(
    campaign: Campaign,
    questers: Iterable[Quester],
    sender: AuthorAndKey,
    *,
    gear: Gear | None = None,
    count: int = 1,
    coins: int = 0,
    reason: str = "",
) -> str:
    """Give each Quester the same loot, free and not from stock, and say so."""
    if not (gear or coins):
        raise Refusal("Pick some gear, or enter some coins.")
    lock(campaign.pk)
    party = ledger.lock_all(quester.pk for quester in questers)
    things, uses = [counted(coins, "coin")] if coins else [], 0
    if gear:
        gear.refresh_from_db()
        things.insert(0, lot(gear.design, count))
        uses = count * gear.design.uses
    loot, names = listed(things), listed(map(str, party.values()))
    news = f"{names} {'each ' if len(party) > 1 else ''}got {loot}."
    # A key for each Quester, so that one share can be taken back without the others.
    shares = {q: replace(sender, key=uuid5(sender.key, str(q.pk))) for q in party.values()}
    if any(ledger.is_repeat(quester, share) for quester, share in shares.items()):
        return news
    for quester, share in shares.items():
        require_in_play(quester)
        text = f"Got {loot} as loot."
        ledger.write(
            quester, Cause.REWARD, text, share, coins=coins, gear=gear, uses=uses, reason=reason
        )
    announce(campaign, news)
    return news


def _first_sale(quester: Quester, sender: AuthorAndKey) -> Sale | None:
    return Sale.objects.filter(row__quester=quester, row__key=sender.key).first()


def _require_price(price: Price, seen: int, name: str) -> None:
    if price.amount != seen:
        raise Refusal(f"{name} now costs {price}, so nothing was bought.")
