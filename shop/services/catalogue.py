"""The GM's changes to the catalogue."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from django.db import transaction
from django.db.models import Q

from characters import formats
from characters.models import Gear, LedgerRow
from characters.models.gear import LABELS
from characters.rules.catalogue import RANDOM_ITEM_COINS, WARES, Ware
from characters.rules.gear import Kind
from characters.rules.refusal import Refusal
from characters.rules.words import folded, listed
from characters.services import equipment, ledger
from characters.services.gear import stock
from shop import limits
from shop.models import Face, Listing, Shop
from shop.shelves import Shelf, shelf_of, shelves_of
from ssq_site.campaigns.models import Campaign
from ssq_site.campaigns.services import announce
from ssq_site.core.bulk_sql import Statement, build_upserts, execute, reserve_ids
from ssq_site.core.edits import require_unchanged


@dataclass(frozen=True)
class Edit:
    old: Shelf | None
    new: Ware
    is_listed: bool = True

    @property
    def is_a_change(self) -> bool:
        return not self.old or self.old.ware != self.new

    @property
    def keeps_its_faces(self) -> bool:
        """A retired item's faces wait for it, unless something else is given them."""
        if not self.old or self.new.design.kind is not Kind.ITEM:
            return False
        return self.new.retired or (self.old.ware.retired and not self.new.faces)


@dataclass(frozen=True)
class PreparedEdits:
    edits_by_gear: dict[Gear, Edit]
    redesigned_ids: set[int]
    statements: list[Statement]


def open_shop(campaign: Campaign) -> None:
    """Stock a new campaign with the starting catalogue."""
    shop = Shop.objects.create(campaign=campaign, random_item_coins=RANDOM_ITEM_COINS)
    stocked = dict(zip(stock(campaign, (ware.design for ware in WARES)), WARES, strict=True))
    Listing.objects.bulk_create(Listing(gear=gear, coins=w.coins) for gear, w in stocked.items())
    _add_faces(shop, ((n, gear) for gear, ware in stocked.items() for n in ware.faces))


def lock(campaign_id: int) -> Shop:
    return Shop.objects.select_for_update(no_key=True).get(pk=campaign_id)


@transaction.atomic
def add(campaign: Campaign, ware: Ware) -> None:
    shop = lock(campaign.pk)
    namesake = _namesake(campaign, ware)
    if namesake and namesake.ware == ware:
        return  # the same form, sent twice
    if namesake:
        raise Refusal(_name_is_taken(namesake))
    apply(shop, [Edit(None, ware)])


@transaction.atomic
def edit(gear: Gear, ware: Ware, *, version: int, restock: bool) -> list[str]:
    """Save a ware, and say what else that changed.

    Without `restock` the stock stays as it is, whatever was sold while the form was open.
    """
    shop, old = lock(gear.campaign_id), shelf_of(gear)
    ware = replace(ware, faces=old.ware.faces, stock=ware.stock if restock else old.ware.stock)
    if ware == old.ware:
        return []
    require_unchanged(old.version, version)
    namesake = _namesake(shop.campaign, ware)
    if not namesake or namesake.gear == gear:
        return [*apply(shop, [Edit(old, ware)]), *_random_table_news(old)]
    if old.is_listed or not ware.hidden or ware.coins is not None or ware.stock is not None:
        raise Refusal(_name_is_taken(namesake))
    stays = f"It stays one of a kind, as the catalogue already has {namesake.gear}."
    return [stays, *apply(shop, [Edit(old, ware, is_listed=False)])]


@transaction.atomic
def set_status(gear: Gear, *, hidden: bool | None = None, retired: bool | None = None) -> list[str]:
    """Hide or show, retire or bring back, and say what that did to the random table."""
    shop, old = lock(gear.campaign_id), shelf_of(gear)
    if not old.is_listed:
        raise Refusal(f"{gear} is one of a kind. Edit it to put it in the catalogue.")
    ware = replace(
        old.ware,
        hidden=old.ware.hidden if hidden is None else hidden,
        retired=old.ware.retired if retired is None else retired,
    )
    if ware != old.ware:
        apply(shop, [Edit(old, ware)])
    return _random_table_news(old)


def _random_table_news(old: Shelf) -> list[str]:
    new, name = shelf_of(old.gear).ware, old.gear.design.name
    if new.retired == old.ware.retired or new.design.kind is not Kind.ITEM:
        return []
    if new.faces:
        return [f"{name} is back on the random table, on {listed(map(str, new.faces))}."]
    if old.ware.faces:
        return [f"{name} is off the random table until you bring it back."]
    return [] if new.retired else [f"{name} is back, but is not on the random table."]


@transaction.atomic
def set_random_table(
    campaign: Campaign, faces: Mapping[int, Gear], *, coins: int, version: int
) -> None:
    shop = lock(campaign.pk)
    saved = {face.number: face.gear for face in shop.faces.select_related("gear")}
    resting = {number: gear for number, gear in saved.items() if gear.retired}
    if (saved, shop.random_item_coins) == ({**resting, **faces}, coins):
        return
    require_unchanged(shop.table_version, version)
    for gear in Gear.objects.filter(pk__in=[gear.pk for gear in faces.values()]):
        if gear.retired or gear.design.kind is not Kind.ITEM:
            raise Refusal(f"The table takes only items that are not retired, so not {gear}.")
    shop.faces.all().delete()
    _add_faces(shop, {**resting, **faces}.items())
    shop.random_item_coins = coins
    shop.table_version += 1
    shop.save()


def objections(campaign: Campaign, edits: Sequence[Edit]) -> list[str]:
    """Why these edits could not be made."""
    changing_kind = [e.old for e in edits if e.old and e.old.design.kind is not e.new.design.kind]
    ledger_rows = LedgerRow.objects.filter(gear__in=[old.gear.pk for old in changing_kind])
    owned_ids = set(ledger_rows.values_list("gear", flat=True))
    found = [
        f"{old.design.name} has had an owner, so it must stay among the {old.design.kind}s. "
        "Retire it, and make a new one under another name."
        for old in changing_kind
        if old.gear.pk in owned_ids
    ]
    added = sum(edit.old is None for edit in edits)
    listings = Listing.objects.filter(gear__campaign=campaign)
    if added and listings.count() + added > limits.CATALOGUE_WARES:
        found.append(f"A catalogue holds at most {limits.CATALOGUE_WARES:,} things.")
    return found


def apply(shop: Shop, edits: Sequence[Edit]) -> list[str]:
    """Write edits to a locked shop, and say who had to take something off."""
    return apply_prepared(shop, prepare_edits(shop.campaign, edits))


def apply_prepared(shop: Shop, prepared: PreparedEdits) -> list[str]:
    """The shop must be locked, and unchanged since the edits were made."""
    campaign, saved = shop.campaign, prepared.edits_by_gear
    # With the party locked, nobody can equip a badge by the BP that it used to take.
    ledger.hold(campaign.questers.all())
    if found := objections(campaign, list(saved.values())):
        raise Refusal(" ".join(found))
    execute(prepared.statements)
    _save_faces(shop, saved)
    changed, news = {gear.pk for gear in saved}, []
    redesigned = prepared.redesigned_ids
    wearers = campaign.questers.filter(Q(badges__in=redesigned) | Q(weapon__in=redesigned))
    for quester in wearers.distinct():
        if taken_off := equipment.shed(quester, changed):
            names = listed(map(str, taken_off))
            news.append(f"{quester} had to take off {names} after a change to the catalogue.")
            announce(campaign, news[-1], quester.get_absolute_url())
    return news


def prepare_edits(campaign: Campaign, edits: Sequence[Edit]) -> PreparedEdits:
    """Build the SQL for `edits`. It needs no lock, and writes nothing but an id reservation."""
    new_ids: Iterator[int] = iter(())
    if new_count := sum(not edit.old for edit in edits):
        with transaction.atomic():
            new_ids = iter(reserve_ids(Gear, new_count))
    pieces = [e.old.gear if e.old else Gear(next(new_ids), campaign=campaign) for e in edits]
    for gear, edit in zip(pieces, edits, strict=True):
        gear.design_data = formats.DESIGN.pack(edit.new.design)
        gear.hidden, gear.retired = edit.new.hidden, edit.new.retired
        gear.labelled()
    edits_by_gear = dict(zip(pieces, edits, strict=True))
    listings = [_build_listing(gear, e) for gear, e in edits_by_gear.items() if e.is_listed]
    gear_columns = ["design_data", "hidden", "retired", *LABELS]
    listing_columns = ["coins", "supply", "version"]
    return PreparedEdits(
        edits_by_gear,
        {e.old.gear.pk for e in edits if e.old and e.old.design != e.new.design},
        [
            *build_upserts(pieces, unique_columns=["id"], update_columns=gear_columns),
            *build_upserts(listings, unique_columns=["gear_id"], update_columns=listing_columns),
        ],
    )


def _build_listing(gear: Gear, edit: Edit) -> Listing:
    sold, version = (edit.old.sold, edit.old.version) if edit.old else (0, 0)
    supply = None if edit.new.stock is None else edit.new.stock + sold
    return Listing(gear=gear, coins=edit.new.coins, supply=supply, version=version + 1)


def _save_faces(shop: Shop, saved: Mapping[Gear, Edit]) -> None:
    before = {face.number: face.gear for face in shop.faces.select_related("gear")}
    moved = {gear for gear, edit in saved.items() if not edit.keeps_its_faces}
    after = {number: gear for number, gear in before.items() if gear not in moved}
    for gear, edit in saved.items():
        if not gear.retired:
            after |= dict.fromkeys(edit.new.faces, gear)
    if after != before:
        shop.faces.all().delete()
        _add_faces(shop, after.items())
        shop.table_version += 1
        shop.save()


def _add_faces(shop: Shop, faces: Iterable[tuple[int, Gear]]) -> None:
    Face.objects.bulk_create(Face(shop=shop, number=number, gear=gear) for number, gear in faces)


def _namesake(campaign: Campaign, ware: Ware) -> Shelf | None:
    name = folded(ware.design.name)
    alike = shelves_of(campaign.gear.spelt_like(ware.design.name))
    same = (s for s in alike if s.is_listed and folded(s.design.name) == name)
    return next(same, None)


def _name_is_taken(namesake: Shelf) -> str:
    retired = "retired " if namesake.ware.retired else ""
    design = namesake.design
    return f"The catalogue already has the {retired}{design.kind} {design.name}. Pick another name."
