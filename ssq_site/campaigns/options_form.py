"""The house rules, on the settings page."""

from dataclasses import replace
from operator import attrgetter
from typing import Any

from crispy_forms.layout import HTML
from django import forms
from django.http import QueryDict

from characters.rules import limits
from characters.rules.attacks import Bonus
from characters.rules.options import HOUSE, Options
from ssq_site.core.fields import ExpField, NumberField
from ssq_site.core.forms import Form, row

from .models import Campaign

_LATEST_SUDDEN_DEATH = 9999
_PRESETS = ("quick", "solid", "heavy")
_BONUS = {"bonus__amount": ("Bonus", 0, limits.DAMAGE), "bonus__per": ("per", 1, limits.POOL)}
_PRESET = {
    "damage": ("Damage", 0, limits.DAMAGE),
    **_BONUS,
    "speed": ("Speed", 1, limits.SPEED),
    "rate": ("Rate", 0, limits.RATE),
}
_THROW = {
    "damage": ("Damage", 0, limits.DAMAGE),
    "held_damage": ("If held", 0, limits.DAMAGE),
    **_BONUS,
    "unheld_penalty": ("Dice lost if not held", 0, limits.POOL),
}
_GROUPS = {**dict.fromkeys(_PRESETS, _PRESET), "throw": _THROW}


def _group(title: str, *fields: Any, about: str = "") -> tuple[Any, ...]:
    help_line = f'<p class="help">{about}</p>' if about else ""
    return HTML(f"<hr><div><h3>{title} {{% house %}}</h3>{help_line}</div>"), *fields


def _figures(group: str) -> Any:
    return row(*(f"{group}__{name}" for name in _GROUPS[group]))


def _fair(label: str) -> forms.FloatField:
    widget = forms.NumberInput({"step": "0.1"})
    return forms.FloatField(label=label, min_value=0, max_value=limits.DAMAGE, widget=widget)


class OptionsForm(Form):
    """A field's name is its path in `Options`, with "__" for each dot."""

    marks_optional = False
    layout = (
        *_group("Rule options", "cheap_combat_specialties", "hit_needs_a_success"),
        *_group(
            "Opposed attacks",
            "opposed_percent",
            about="One that wins deals part of its Damage, and its whole Bonus.",
        ),
        *_group(
            "Sudden death",
            "sudden_death",
            about="Nothing heals, shields or gives lives, and everyone takes growing damage.",
        ),
        *_group("A mission’s suggested reward", row("mission_exp", "mission_coins")),
        *_group(
            "A fair move",
            row("fair_low", "fair_high"),
            about="The expected damage a tick of its best combo, with 5 dice against DV 5.",
        ),
        *(part for name in _PRESETS for part in _group(f"{name.title()} preset", _figures(name))),
        *_group("Throw", _figures("throw")),
    )

    version = forms.IntegerField(widget=forms.HiddenInput)
    cheap_combat_specialties = forms.BooleanField(
        label="A combat specialty costs ½ EXP", required=False, help_text="By default it costs 1."
    )
    hit_needs_a_success = forms.BooleanField(
        label="A hit needs at least one success",
        required=False,
        help_text="By default, 0 successes against 0 is a hit.",
    )
    opposed_percent = NumberField(0, 100, label="Per cent of its Damage")
    sudden_death = NumberField(0, _LATEST_SUDDEN_DEATH, label="From tick (0 for never)")
    mission_exp = ExpField(label="EXP")
    mission_coins = NumberField(0, limits.MISSION_COINS, label="Coins")
    fair_low = _fair("From")
    fair_high = _fair("To")

    def __init__(self, data: QueryDict | None, campaign: Campaign) -> None:
        super().__init__(data, auto_id="rules_%s", initial={"version": campaign.version})
        for group, figures in _GROUPS.items():
            for name, (label, low, high) in figures.items():
                field = self.fields[f"{group}__{name}"] = NumberField(low, high, label=label)
                field.widget.attrs["aria-label"] = f"{group.title()}: {label}"
        for name, option in self._options().items():
            self.initial[name], default = map(_getter(name), (campaign.options, HOUSE))
            option.help_text = option.help_text or f"Default {default:g}"
        if data and data.get("rules") == "defaults":
            for name in self._options():
                self.restate(name, _getter(name)(HOUSE))

    def _options(self) -> dict[str, forms.Field]:
        return {name: field for name, field in self.fields.items() if name != "version"}

    def clean_mission_exp(self) -> float:
        return float(self.cleaned_data["mission_exp"])

    def clean(self) -> None:
        if not self.errors and self.cleaned_data["fair_low"] > self.cleaned_data["fair_high"]:
            self.add_error("fair_high", "This cannot be below “From”.")

    @property
    def options(self) -> Options:
        data = self.cleaned_data
        options = {name: data[name] for name in self._options() if "__" not in name}
        for group, figures in _GROUPS.items():
            given = {name: data[f"{group}__{name}"] for name in figures}
            bonus = Bonus(given.pop("bonus__amount"), given.pop("bonus__per"))
            options[group] = replace(getattr(HOUSE, group), bonus=bonus, **given)
        return Options(**options)


def _getter(name: str) -> attrgetter[Any]:
    return attrgetter(name.replace("__", "."))
