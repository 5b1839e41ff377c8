"""Spending EXP, and the GM's adjustments."""

from dataclasses import replace

from django.db import transaction

from characters.models import Gear, LedgerRow, Quester
from characters.rules.advancement import Wish, quote
from characters.rules.change import Change
from characters.rules.refusal import Refusal
from characters.rules.sheet import Growth
from ssq_site.core.author_and_key import AuthorAndKey

from . import ledger
from .ledger import Cause


@transaction.atomic
def buy(quester: Quester, wish: Wish, sender: AuthorAndKey, *, terms: str) -> LedgerRow | None:
    """`terms` are those of the quote that the buyer saw. A repeat gives None."""
    quester = _lock_built(quester)
    if ledger.is_repeat(quester, sender):
        return None
    if quester.retired:
        raise Refusal(f"{quester} is retired. Bring them back first.")
    advance = quote(quester.sheet, wish, quester.campaign.options)
    if advance.terms != terms:
        raise Refusal(
            "That level or price has changed, so nothing was bought. Here is the new list."
        )
    return ledger.write(
        quester,
        Cause.ADVANCE,
        advance.text,
        sender,
        exp=-advance.price,
        tokens=advance.tokens,
        growth=advance.growth,
    )


@transaction.atomic
def adjust(
    quester: Quester, change: Change, sender: AuthorAndKey, *, reason: str, gear: Gear | None = None
) -> None:
    """Give or take anything. `gear` is the campaign's row for the design in `change`."""
    quester = _lock_built(quester)
    if ledger.is_repeat(quester, sender):
        return
    if not (change.gains or change.losses):
        raise Refusal("Fill in something to give or take.")
    if not reason:
        raise Refusal("Give a reason: it goes in the history.")
    ledger.tie_specialties(quester, sender)
    taught = tuple(map(quester.sheet.tie, change.growth.specialties))
    change = replace(change, growth=replace(change.growth, specialties=taught))
    for specialty in change.growth.dropped:
        if specialty not in quester.sheet.specialties:
            raise Refusal(f"{quester} no longer has the specialty {specialty}.")
    kept = [each for each in quester.sheet.specialties if each not in change.growth.dropped]
    for specialty in taught:
        if known := next(filter(specialty.is_like, kept), None):
            raise Refusal(f"{quester} would have the specialty {known} twice.")
    ledger.write(
        quester,
        Cause.ADJUSTMENT,
        str(change),
        sender,
        coins=change.coins,
        exp=change.exp,
        tokens=change.tokens,
        gear=gear,
        uses=change.uses,
        growth=None if change.growth == Growth() else change.growth,
        reason=reason,
    )


def _lock_built(quester: Quester) -> Quester:
    quester = ledger.lock(quester)
    if not quester.is_built:
        raise Refusal("Finish the Quester first.")
    return quester
