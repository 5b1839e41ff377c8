"""Choosing one piece of a campaign's gear: from a menu, which is searched once it is long."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import Any, NamedTuple

from django import forms
from django.db.models import Case, When
from django.urls import reverse

from characters.models import Gear, Quester
from characters.models.gear import GearQuerySet
from characters.rules.gear import Kind
from characters.rules.shelves import letters_of
from ssq_site.campaigns.models import Campaign
from ssq_site.core.text import mended

LONG, MATCHES = 50, 20
Groups = dict[str, list[tuple[int, str]]]  # each kind's ids and labels


class Among(StrEnum):
    ALL = "all"
    IN_USE = "in-use"
    ITEMS = "items"
    PRIZES = "prizes"  # the items of the catalogue


_FILTERS: dict[Among, dict[str, Any]] = {
    Among.ALL: {},
    Among.IN_USE: {"retired": False},
    Among.ITEMS: {"retired": False, "kind": Kind.ITEM},
    Among.PRIZES: {"retired": False, "kind": Kind.ITEM, "listing__isnull": False},
}


@dataclass(frozen=True)
class GearMenu:
    campaign: Campaign
    among: Among = Among.IN_USE
    holder: Quester | None = None  # whose uses are being changed

    @property
    def gear(self) -> GearQuerySet:
        return self.campaign.gear.filter(**_FILTERS[self.among])

    @cached_property
    def is_long(self) -> bool:
        return self.gear.order_by()[LONG:].exists()

    @cached_property
    def whole(self) -> Groups:
        return self.grouped(list(self.gear))

    def url(self, field: str, blank: str) -> str:
        holder = self.holder.pk if self.holder else ""
        query = {"among": self.among, "holder": holder, "field": field, "blank": blank}
        return reverse("shop:find_gear", args=[self.campaign.pk], query=query)

    def with_id(self, pk: object) -> Gear | None:
        return (
            self.gear.filter(pk=str(pk)).first() if re.fullmatch("[0-9]{1,18}", str(pk)) else None
        )

    def found(self, words: str) -> dict[str, Any]:
        """For the `options` partial. A long menu starts with what its holder has."""
        if not words.strip():
            held = self.holder.holdings.gear.values() if self.holder else ()
            pieces = [holding.gear for holding in held]
            return {"groups": self.grouped(pieces), "hint": "Search for the rest."}
        letters = letters_of(mended(words))
        nearness = Case(
            When(letters=letters, then=0), When(letters__contains=letters, then=1), default=2
        )
        pieces = list(self.gear.search(words).order_by(nearness, "id")[: MATCHES + 1])
        hint = "There are more: type more of the name." if pieces[MATCHES:] else ""
        return {
            "groups": self.grouped(pieces[:MATCHES]),
            "best": pieces[0].pk if pieces else None,
            "hint": hint if pieces else "Nothing matches.",
        }

    def grouped(self, pieces: list[Gear]) -> Groups:
        return {
            f"{kind.label}s": [(gear.pk, self._label(gear)) for gear in pieces if gear.kind == kind]
            for kind in (Kind.ITEM, Kind.WEAPON, Kind.BADGE)
        }

    def _label(self, gear: Gear) -> str:
        design = gear.design
        if not self.holder:
            return f"{design.name} (hidden)" if gear.hidden else design.name
        unit = f", by the use ({design.uses} in each)" if design.uses > 1 else ""
        held = self.holder.holdings.uses(gear)
        return f"{design.name}{unit}{f' (has {held})' if held else ''}"


class _Sought(NamedTuple):
    """Words in the search box, with nothing chosen."""

    words: str


class GearSelect(forms.Widget):
    template_name = "characters/widgets/gear.html"

    def __init__(self, menu: GearMenu, blank: str) -> None:
        super().__init__()
        self.menu, self.blank = menu, blank

    def value_from_datadict(self, data: Mapping[str, Any], files: Any, name: str) -> Any:
        words = data.get(f"{name}-words", "").strip()
        return data.get(name) or (_Sought(words) if words else None)

    def get_context(self, name: str, value: Any, attrs: Any) -> dict[str, Any]:
        menu, chosen = self.menu, self.menu.with_id(value)
        shown: dict[str, Any] = {"blank": self.blank, "chosen": chosen and chosen.pk}
        if menu.is_long:
            words = value.words if isinstance(value, _Sought) else ""
            shown |= menu.found(words) | {"words": words, "search_url": menu.url(name, self.blank)}
        if chosen or not menu.is_long:
            shown["groups"] = menu.grouped([chosen]) if chosen and menu.is_long else menu.whole
        return super().get_context(name, value, attrs) | shown


class GearField(forms.Field):
    """Cleans to the gear, or None."""

    def __init__(self, menu: GearMenu, *, blank: str = "Nothing", **kwargs: Any) -> None:
        super().__init__(required=False, widget=GearSelect(menu, blank), **kwargs)
        self.menu = menu

    def to_python(self, value: Any) -> Gear | None:
        if isinstance(value, _Sought):
            raise forms.ValidationError("Choose what you searched for, or clear the search.")
        gear = self.menu.with_id(value)
        if value and not gear:
            raise forms.ValidationError("That has left the catalogue. Choose something else.")
        return gear
