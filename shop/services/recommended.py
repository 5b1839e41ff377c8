"""The badges that a Quester's starting build recommends."""

from dataclasses import dataclass, replace
from uuid import uuid5

from django.db import transaction

from characters.models import Quester
from characters.rules.gear import Kind
from characters.rules.refusal import Refusal
from characters.rules.shopping import Price, obstacle
from characters.rules.starters import STARTERS
from characters.services import ledger
from shop.shelves import Shelf, on_show, shelves_of
from ssq_site.core.author_and_key import AuthorAndKey

from .buying import buy
from .catalogue import lock


@dataclass(frozen=True)
class Bundle:
    shelves: tuple[Shelf, ...]

    @property
    def price(self) -> Price:
        return Price(tokens=sum(shelf.design.tokens for shelf in self.shelves))

    @property
    def terms(self) -> str:
        """Tells whether it is still what the buyer saw."""
        return ",".join(f"{shelf.gear.pk}@{shelf.design.tokens}" for shelf in self.shelves)


def bundle_for(quester: Quester) -> Bundle:
    """Those that it lacks, as far as it can pay for them and wear them."""
    wanted = on_show(quester.campaign).filter(origin__in=_names(quester))
    stocked = {shelf.gear.origin: shelf for shelf in shelves_of(wanted)}
    sheet, found = quester.sheet_without_moves, []
    tokens, bp = quester.holdings.tokens, sheet.bp.total - sheet.bp_used
    for shelf in (stocked[name] for name in _names(quester) if name in stocked):
        badge, owned = shelf.design, shelf.gear.pk in quester.holdings.gear
        can_buy = not obstacle(shelf.ware, 1, Price(tokens=tokens), owned=owned)
        if badge.kind is Kind.BADGE and can_buy and badge.bp <= bp:
            found.append(shelf)
            tokens, bp = tokens - badge.tokens, bp - badge.bp
    return Bundle(tuple(found))


@transaction.atomic
def buy_bundle(quester: Quester, sender: AuthorAndKey, *, terms: str) -> None:
    lock(quester.campaign_id)
    quester = ledger.lock(quester)
    # A key for each badge, so that one can be taken back without the others.
    senders = {name: replace(sender, key=uuid5(sender.key, name)) for name in _names(quester)}
    if any(ledger.is_repeat(quester, each) for each in senders.values()):
        return
    bundle = bundle_for(quester)
    if bundle.terms != terms:
        raise Refusal("That offer has changed, so nothing was bought.")
    for shelf in bundle.shelves:
        buy(quester, shelf.gear, senders[shelf.gear.origin], each=shelf.design.tokens)


def _names(quester: Quester) -> tuple[str, ...]:
    starter = STARTERS.get(quester.starter)
    return starter.badges if starter else ()
