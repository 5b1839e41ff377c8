"""Short ways to set a scene in the shop."""

from dataclasses import replace

from django.db import transaction

from characters.models import Quester
from characters.services import ledger
from shop.services import buying, catalogue, weaponsmith
from shop.shelves import shelf_of, shelves
from tests.factories import QuesterFactory, fresh, sender


def assert_sound_books():
    questers = Quester.objects.with_books().select_related("campaign")
    for quester in questers:
        assert not quester.is_built or list(ledger.faults(quester)) == []
    for campaign in {quester.campaign for quester in questers}:
        assert all((shelf.ware.stock or 0) >= 0 for shelf in shelves(campaign))


def shelf(cast, name):
    return next(shelf for shelf in shelves(cast.campaign) if shelf.design.name == name)


def gear(cast, name):
    return shelf(cast, name).gear


def friend(cast, name="Vega", **more):
    return QuesterFactory(member=cast.fellow.member, name=name, **more)


def change(cast, name, design=None, **terms):
    """The GM edits a ware. `design` holds fields of its design."""
    old = shelf(cast, name)
    ware = replace(old.ware, design=replace(old.design, **design or {}), **terms)
    return catalogue.edit(old.gear, ware, version=old.version, restock=True)


def grant(cast, name=None, *, to=None, count=1, coins=0):
    piece = gear(cast, name) if name else None
    loot = {"gear": piece, "count": count, "coins": coins}
    buying.hand_out(cast.campaign, [to or cast.quester], sender(), **loot)
    return piece


def buy(cast, name, *, by=None, quester=None, follow=True, **data):
    piece = gear(cast, name)
    if "price" not in data:
        data["price"] = shelf_of(piece).price.amount
    quester = quester or cast.quester
    return (by or cast.owner).post("shop:buy", quester.pk, piece.pk, follow=follow, **data)


def has(quester):
    """What a Quester has, by name: coins, tokens, and the uses of each piece of gear."""
    held = fresh(quester).holdings
    uses = {holding.design.name: holding.uses for holding in held.gear.values()}
    return {"coins": held.coins, "tokens": held.tokens, **uses}


START = {"coins": 10, "tokens": 5, "Mushroom": 3}


@transaction.atomic
def refund(row):
    ledger.reverse(ledger.lock(row.quester), row, "Refunded.", sender())


@transaction.atomic
def use(quester, piece):
    ledger.write(ledger.lock(quester), ledger.Cause.USE, "Used.", sender(), gear=piece, uses=-1)


def order(cast):
    return weaponsmith.ask(cast.quester, grant(cast, "Fan"), "Sharper, please.", sender())


def quoted(cast, coins=8):
    asked = order(cast)
    old = asked.weapon.design
    better = replace(old, name="War Fan", attack=replace(old.attack, name="War Fan", damage=5))
    weaponsmith.quote(asked, better, coins=coins, version=1)
    return fresh(asked)


def as_shown(form):
    """What a browser would send for a form and its effects, if nothing were touched."""
    fields = [*form, *(field for effect in form.effects.forms for field in effect)]
    sent = {}
    for field in fields:
        value = field.value()
        if value is None and field.widget_type == "select":
            value = field.field.choices[0][0]
        if value is not None and value is not False:
            sent[field.html_name] = value
    return sent
