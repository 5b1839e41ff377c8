"""The catalogue as it stands, read in the same few queries whatever its size."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from django.db.models import Case, OuterRef, Q, QuerySet, Subquery, Sum, When
from django.db.models.functions import Coalesce

from characters.models import Gear, Quester
from characters.models.gear import GearQuerySet
from characters.rules.catalogue import Ware, house_figures
from characters.rules.gear import Design, Kind
from characters.rules.shopping import Price, price_of
from ssq_site.campaigns.models import Campaign

from .models import Face, Listing, Sale


@dataclass(frozen=True)
class Shelf:
    gear: Gear
    ware: Ware
    version: int  # 0 for gear that is one of a kind
    sold: int

    @property
    def design(self) -> Design:
        return self.ware.design

    @property
    def is_listed(self) -> bool:
        return self.version > 0

    @property
    def is_on_show(self) -> bool:
        return self.is_listed and not self.ware.hidden and not self.ware.retired

    @property
    def price(self) -> Price | None:
        return price_of(self.ware) if self.is_listed else None

    @property
    def house_figures(self) -> list[str]:
        return house_figures(self.gear.origin, self.ware)


def shelves(campaign: Campaign) -> list[Shelf]:
    """All of them. A page asks `shelves_of` for only those that it shows."""
    return shelves_of(in_order(campaign.gear.all()))


def in_order(gear: GearQuerySet) -> GearQuerySet:
    """Badges, then items, then weapons, each in the order in which they were made."""
    return gear.order_by("kind", "id")


def shelves_of(gear: GearQuerySet) -> list[Shelf]:
    pieces: QuerySet[Any] = gear.select_related("listing").annotate(sold=_sold())
    faces = defaultdict(list)
    for face in Face.objects.filter(gear__in=[piece.pk for piece in pieces if not piece.retired]):
        faces[face.gear_id].append(face.number)
    return [_shelf(piece, tuple(faces[piece.pk]), piece.sold) for piece in pieces]


def shelf_of(gear: Gear) -> Shelf:
    """Read afresh, so that it can be trusted once the shop is locked."""
    return shelves_of(Gear.objects.filter(pk=gear.pk))[0]


def random_table(campaign: Campaign) -> dict[int, Shelf]:
    """By face, without the blank ones."""
    prizes = Gear.objects.filter(pk__in=Face.objects.filter(shop_id=campaign.pk).values("gear"))
    return dict(sorted((face, s) for s in shelves_of(prizes) for face in s.ware.faces))


def on_show(campaign: Campaign) -> GearQuerySet:
    return campaign.gear.filter(listing__isnull=False, hidden=False, retired=False)


def within_reach(gear: GearQuerySet, quester: Quester | None) -> GearQuerySet:
    """Of what is on show, that which has no `obstacle`. A test holds the two together."""
    badges, others = Q(kind=Kind.BADGE), ~Q(kind=Kind.BADGE) & Q(listing__coins__isnull=False)
    if quester:
        held = quester.holdings
        badges &= Q(tokens__lte=held.tokens) & ~Q(pk__in=[h.gear.pk for h in held.badges])
        others &= Q(listing__coins__lte=held.coins)
    return gear.filter(badges | others, Q(listing__supply=None) | Q(listing__supply__gt=_sold()))


def get_reachable_kinds(gear: GearQuerySet, quester: Quester | None) -> list[Kind]:
    reachable = within_reach(gear, quester)
    return [kind for kind in Kind if reachable.filter(kind=kind).exists()]


def order_kinds_first(gear: GearQuerySet, kinds: list[Kind]) -> GearQuerySet:
    if not kinds:  # an empty Case is a bare number, which PostgreSQL takes for a column's
        return in_order(gear)
    return gear.order_by(Case(When(kind__in=kinds, then=0), default=1), "kind", "id")


def _sold() -> Coalesce:
    standing = Sale.objects.filter(row__gear=OuterRef("pk"), row__reversal__isnull=True)
    sums = standing.values("row__gear").annotate(sold=Sum("from_stock")).values("sold")
    return Coalesce(Subquery(sums), 0)


def _shelf(gear: Gear, faces: tuple[int, ...], sold: int) -> Shelf:
    listing = getattr(gear, "listing", None) or Listing(version=0)
    stock = None if listing.supply is None else listing.supply - sold
    ware = Ware(gear.design, listing.coins, faces, stock, gear.hidden, gear.retired)
    return Shelf(gear, ware, listing.version, sold)
