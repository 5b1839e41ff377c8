"""Finding a campaign's gear, and its copy of the starting catalogue."""

from collections.abc import Iterable

from characters import formats
from characters.models import Gear
from characters.models.gear import GearQuerySet
from characters.rules.gear import Design, Kind
from characters.rules.shelves import Shelves
from ssq_site.campaigns.models import Campaign


def standard(campaign: Campaign, design: Design) -> Gear:
    """The campaign's version of a starting ware, whatever the GM has since made of it."""
    stored = {"design_data": formats.DESIGN.pack(design), "lineage": design.name}
    return campaign.gear.get_or_create(origin=design.name, defaults=stored)[0]


def stock(campaign: Campaign, designs: Iterable[Design]) -> list[Gear]:
    """For a new campaign."""
    return Gear.objects.bulk_create(
        Gear(
            campaign=campaign,
            origin=design.name,
            lineage=design.name,
            design_data=formats.DESIGN.pack(design),
        )
        for design in designs
    )


def badges_on_offer(campaign: Campaign) -> GearQuerySet:
    return campaign.gear.filter(kind=Kind.BADGE, hidden=False, retired=False)


class CampaignShelves(Shelves):
    """Looks a name up when it is asked for, as a catalogue may be long."""

    def __init__(self, gear: GearQuerySet) -> None:
        self._gear, self._starting = gear, _stock(gear.starting())
        super().__init__(self._starting.values())

    def named(self, kind: Kind, name: str, *, exactly: bool = False) -> Design | None:
        return self._like(name).named(kind, name, exactly=exactly)

    def has(self, design: Design) -> bool:
        return self._like(design.name).has(design)

    def _like(self, name: str) -> Shelves:
        found = self._starting | _stock(self._gear.spelt_like(name))
        return Shelves(found[pk] for pk in sorted(found))


def _stock(gear: Iterable[Gear]) -> dict[int, tuple[Design, str]]:
    return {piece.pk: (piece.design, piece.origin) for piece in gear}
