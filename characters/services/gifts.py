"""Coins and gear that pass from one Quester to another."""

from django.db import transaction

from characters.models import Gear, Quester
from characters.rules.gear import Kind
from characters.rules.refusal import Refusal
from characters.rules.shopping import lot
from characters.rules.words import counted, listed
from ssq_site.campaigns.services import announce
from ssq_site.core.author_and_key import AuthorAndKey

from . import ledger
from .equipment import holding_of, require_in_play
from .ledger import Cause


@transaction.atomic
def give(
    giver: Quester,
    receiver: Quester,
    sender: AuthorAndKey,
    *,
    coins: int = 0,
    gear: Gear | None = None,
    count: int = 1,
) -> str:
    """Hand over coins, gear or both, and say so. A part-used item is the last to go."""
    if giver == receiver or giver.campaign_id != receiver.campaign_id:
        raise Refusal("Pick another member of the party.")
    locked = ledger.lock_all([giver.pk, receiver.pk])
    giver, receiver = locked[giver.pk], locked[receiver.pk]
    if ledger.is_repeat(giver, sender):
        return giver.rows.get(key=sender.key).text
    require_in_play(giver)
    require_in_play(receiver)
    if coins < 0 or count < 1 or not (coins or gear):
        raise Refusal("Enter some coins, or pick something to give.")
    things, uses = [counted(coins, "coin")] if coins else [], 0
    if gear:
        held = holding_of(giver, gear)
        if held.design.kind is Kind.BADGE:
            raise Refusal("A badge stays with its owner.")
        if count > held.pieces:
            raise Refusal(f"{giver} has only {held.pieces} × {held.design.name}.")
        uses = min(count * held.design.uses, held.uses)
        things.append(lot(held.design, count))
    gift = listed(things)
    gave, got = f"Gave {gift} to {receiver}.", f"Got {gift} from {giver}."
    ledger.write(giver, Cause.GIFT, gave, sender, coins=-coins, gear=gear, uses=-uses)
    ledger.write(receiver, Cause.GIFT, got, sender, coins=coins, gear=gear, uses=uses)
    announce(giver.campaign, f"{giver} gave {gift} to {receiver}.", receiver.get_absolute_url())
    return gave
