"""The GM's editor for a badge, an item or a weapon."""

from typing import Any

from crispy_forms.layout import HTML, Div
from django import forms
from django.http import QueryDict

from characters.forms.attacks import ATTACK_LAYOUT, LAB, PRESETS, AttackFields, attack_initial
from characters.forms.delivery import DELIVERY_LAYOUT
from characters.forms.effects import EffectList
from characters.rules import limits as text_limits
from characters.rules.actions import USE_ITEM
from characters.rules.catalogue import Ware
from characters.rules.gear import Design, Kind
from characters.services.kit import conditions_of
from shop import limits
from shop.shelves import Shelf
from ssq_site.campaigns.models import Campaign
from ssq_site.core.fields import LineField, NumberField
from ssq_site.core.forms import get_field_values, row

EFFECTS = HTML('{% include "characters/effects.html" with effects=form.effects open=True %}')
WEAPON_LAYOUT = (PRESETS, *ATTACK_LAYOUT, LAB)
_THROWN = Div(
    row("ability", "modifier"),
    row("damage", "bonus_amount", "bonus_per"),
    "traits",
    "other",
    *DELIVERY_LAYOUT,
    css_class="stack if-attacks",
)
_LAYOUTS = {
    Kind.BADGE: (row("tokens", "bp", "stock"),),
    Kind.ITEM: (row("coins", "uses", "stock"), "attacks", _THROWN),
    Kind.WEAPON: (row("coins", "stock"), *WEAPON_LAYOUT),
}
_ONLY_FOR = {
    "tokens": {Kind.BADGE},
    "bp": {Kind.BADGE},
    "uses": {Kind.ITEM},
    "attacks": {Kind.ITEM},
    "coins": {Kind.ITEM, Kind.WEAPON},
    **dict.fromkeys(AttackFields.base_fields, frozenset({Kind.ITEM, Kind.WEAPON})),
    "speed": {Kind.WEAPON},
    "rate": {Kind.WEAPON},
}


class DesignForm(AttackFields):
    """What a piece of gear does. It keeps only the fields that its kind uses."""

    name = LineField()
    description = LineField(max_length=text_limits.TEXT, required=False)
    tokens = NumberField(0, limits.TOKENS, help_text="Its price.")
    bp = NumberField(0, limits.BP, label="BP", help_text="To wear it.")
    uses = NumberField(1, limits.USES, help_text="In each one.")
    attacks = forms.BooleanField(label="It is thrown or fired at a target", required=False)
    version = forms.IntegerField(widget=forms.HiddenInput)

    def __init__(
        self, data: QueryDict | None, campaign: Campaign, design: Design, initial: dict[str, Any]
    ) -> None:
        attack = attack_initial(design.attack) if design.attack else {}
        super().__init__(
            data, initial=get_field_values(design) | attack | {"attacks": bool(attack)} | initial
        )
        self.kind = design.kind
        for name, kinds in _ONLY_FOR.items():
            if self.kind not in kinds:
                self.fields.pop(name, None)
        is_thrown = "attacks" in self.fields and self["attacks"].value()
        self.has_attack = self.kind is Kind.WEAPON or bool(is_thrown)
        can = self.kind.can(attacks=self.has_attack)
        delivery = self.get_targeting() if self.has_attack else None
        conditions = conditions_of(campaign)
        self.effects = EffectList(data, design.effects, conditions, delivery=delivery, **can)

    def clean(self) -> None:
        if not self.has_attack:
            for name in AttackFields.base_fields:
                self.errors.pop(name, None)
        if self.kind is Kind.ITEM:
            self.cleaned_data |= {"speed": USE_ITEM.speed, "rate": USE_ITEM.rate}

    def is_valid(self) -> bool:
        has_valid_parts = self.effects.is_valid() & super().is_valid()
        return has_valid_parts and self.check_outcomes(self.design.attack, self.design.effects)

    @property
    def design(self) -> Design:
        data = self.cleaned_data
        return Design(
            self.kind,
            data["name"],
            self.effects.effects,
            self.attack(data["name"]) if self.has_attack else None,
            **{
                name: data[name] for name in ("tokens", "bp", "uses", "description") if name in data
            },
        )


class WareForm(DesignForm):
    coins = NumberField(0, limits.COINS, required=False, help_text="Empty if it is not sold.")
    stock = NumberField(0, limits.STOCK, required=False, help_text="Empty for no limit.")
    stock_shown = forms.IntegerField(widget=forms.HiddenInput, required=False)
    hidden = forms.BooleanField(
        required=False, help_text="Players do not see it in the shop. You can still hand it out."
    )
    retired = forms.BooleanField(
        required=False, help_text="It is out of the shop and the random table. Owners keep theirs."
    )

    def __init__(
        self, data: QueryDict | None, campaign: Campaign, start: Design, shelf: Shelf | None = None
    ) -> None:
        ware = shelf.ware if shelf else Ware(start)
        initial = get_field_values(ware) | {
            "stock_shown": ware.stock,
            "version": shelf.version if shelf else 0,
        }
        if not shelf:
            initial |= {"tokens": None, "bp": None}  # so that no badge is free by oversight
        super().__init__(data, campaign, ware.design, initial)
        self.fields["description"].help_text = "Optional. Shown after what it does."
        status = row("hidden", "retired") if shelf else "hidden"
        self.layout = ("name", *_LAYOUTS[start.kind], EFFECTS, "description", status)

    @property
    def restocks(self) -> bool:
        return bool(self.cleaned_data["stock"] != self.cleaned_data["stock_shown"])

    @property
    def ware(self) -> Ware:
        data = self.cleaned_data
        return Ware(
            self.design, data.get("coins"), (), data["stock"], data["hidden"], data["retired"]
        )
