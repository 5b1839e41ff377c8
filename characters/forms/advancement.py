from fractions import Fraction
from typing import Any

from crispy_forms.layout import HTML
from django import forms
from django.http import QueryDict

from characters.models import Gear, Quester
from characters.rules import limits
from characters.rules.abilities import Ability, Specialty
from characters.rules.advancement import Stat, Wish, quote
from characters.rules.change import Change
from characters.rules.sheet import Growth
from characters.rules.words import halves
from ssq_site.core.fields import LineField, NumberField, TextField
from ssq_site.core.forms import OnceForm, row

from .gear import Among, GearField, GearMenu

_ABILITIES = [("", "None"), *((ability.value, ability.label) for ability in Ability)]
_WISHES: dict[str, Stat | Ability] = {str(wish): wish for kind in (Stat, Ability) for wish in kind}


class OfferField(forms.ChoiceField):
    """A stat or an ability with the terms that were shown beside it, as "will:5@2"."""

    def valid_value(self, value: str) -> bool:
        # Old terms are for the purchase to refuse, in its own words.
        return value.partition(":")[0] in _WISHES

    def clean(self, value: Any) -> tuple[Stat | Ability, str]:
        wish, _, terms = super().clean(value).partition(":")
        return _WISHES[wish], terms


class AdvanceForm(OnceForm):
    offer = OfferField()

    @property
    def wish(self) -> Wish:
        wish: Wish = self.cleaned_data["offer"][0]
        return wish

    @property
    def terms(self) -> str:
        return str(self.cleaned_data["offer"][1])


class SpecialtyForm(AdvanceForm):
    layout = (row("offer", "name"),)

    offer = OfferField(label="Ability, and price")
    name = LineField(label="Specialty", help_text="A narrow part of it, or one attack’s name.")

    def __init__(self, data: QueryDict | None, quester: Quester) -> None:
        super().__init__(data)
        options, field = quester.campaign.options, self.fields["offer"]
        assert isinstance(field, OfferField)
        quotes = {a: quote(quester.sheet, Specialty(a, ""), options) for a in Ability}
        values = {ability.value: f"{ability}:{q.terms}" for ability, q in quotes.items()}
        field.choices = [
            ("", "Pick one"),
            *((values[a], f"{a.label}: {halves(q.price)} EXP") for a, q in quotes.items()),
        ]
        self._values = values

    def clean_offer(self) -> tuple[Ability, str]:
        ability, terms = self.cleaned_data["offer"]
        if not isinstance(ability, Ability):
            raise forms.ValidationError("Pick an ability.")
        return ability, terms

    def show_todays_price(self) -> None:
        self.restate("offer", self._values[self.cleaned_data["offer"][0]])

    @property
    def wish(self) -> Wish:
        return Specialty(self.cleaned_data["offer"][0], self.cleaned_data["name"])


class TakeBackForm(OnceForm):
    reason = TextField(rows=2, help_text="The whole party can read it in the history.")

    def __init__(self, data: QueryDict | None, *, is_gm: bool) -> None:
        super().__init__(data)
        if not is_gm:
            del self.fields["reason"]


def _amount(most: int, label: str, help_text: str = "") -> NumberField:
    return NumberField(-most, most, label=label, required=False, help_text=help_text)


class AdjustForm(OnceForm):
    marks_optional = False
    layout = (
        row("coins", "exp", "tokens"),
        row("hp", "bp"),
        HTML("<hr>"),
        row("ability", "levels"),
        row("gear", "uses"),
        HTML("<hr>"),
        row("specialty_ability", "specialty_name"),
        "dropped",
        HTML("<hr>"),
        "reason",
    )

    coins = _amount(limits.AWARD, "Coins")
    exp = forms.DecimalField(
        label="EXP",
        required=False,
        min_value=-limits.AWARD,
        max_value=limits.AWARD,
        decimal_places=2,
        widget=forms.NumberInput({"step": "0.5"}),
    )
    tokens = _amount(limits.AWARD, "Tokens")
    hp = _amount(limits.HP, "Maximum HP")
    bp = _amount(limits.BP, "BP")
    ability = forms.ChoiceField(choices=_ABILITIES, required=False)
    levels = _amount(limits.LEVEL, "Levels")
    uses = _amount(limits.AWARD, "How many")
    specialty_ability = forms.ChoiceField(
        label="A new specialty in", choices=_ABILITIES, required=False
    )
    specialty_name = LineField(label="Called", required=False)
    dropped = forms.ChoiceField(label="Take a specialty away", required=False)
    reason = TextField(rows=2, help_text="The whole party can read it in the history.")

    def __init__(self, data: QueryDict | None, quester: Quester) -> None:
        super().__init__(data)
        self.fields["gear"] = GearField(
            GearMenu(quester.campaign, Among.ALL, quester), blank="None"
        )
        self._specialties = {str(specialty): specialty for specialty in quester.sheet.specialties}
        options: list[tuple[str, list[tuple[object, str]]]] = [
            ("ability", [(a.value, f"{a.label} (now {quester.sheet.level(a)})") for a in Ability]),
            ("dropped", [(name, name) for name in self._specialties]),
        ]
        for name, choices in options:
            field = self.fields[name]
            assert isinstance(field, forms.ChoiceField)
            field.choices = [("", "None"), *choices]

    def clean_exp(self) -> Fraction:
        exp = Fraction(self.cleaned_data["exp"] or 0)
        if exp.denominator > 2:
            raise forms.ValidationError("EXP comes in whole or half points, such as 2 or 2.5.")
        return exp

    def clean(self) -> None:
        for pair in [
            ("ability", "levels"),
            ("gear", "uses"),
            ("specialty_ability", "specialty_name"),
        ]:
            empty = [name for name in pair if not self.cleaned_data.get(name)]
            if len(empty) == 1 and empty[0] not in self.errors:
                self.add_error(empty[0], "Fill this in too, or clear the field beside it.")

    @property
    def chosen_gear(self) -> Gear | None:
        gear: Gear | None = self.cleaned_data["gear"]
        return gear

    @property
    def change(self) -> Change:
        data, gear = self.cleaned_data, self.chosen_gear
        taught, name = data["specialty_ability"], data["specialty_name"]
        growth = Growth(
            data["hp"] or 0,
            data["bp"] or 0,
            {Ability(data["ability"]): data["levels"]} if data["ability"] else {},
            (Specialty(Ability(taught), name),) if taught else (),
            (self._specialties[data["dropped"]],) if data["dropped"] else (),
        )
        coins, tokens, uses = (data[name] or 0 for name in ("coins", "tokens", "uses"))
        return Change(coins, data["exp"], tokens, growth, gear.design if gear else None, uses)
