"""The GM's editor for a condition."""

from collections.abc import Sequence

from crispy_forms.layout import HTML
from django import forms
from django.http import QueryDict

from characters.rules import limits
from characters.rules.abilities import Ability
from characters.rules.conditions import ICONS
from characters.rules.effects import Condition
from ssq_site.core.fields import LineField, NumberField
from ssq_site.core.forms import Form, get_field_values, row
from ssq_site.core.http import stamp_of

from .effects import EffectList
from .provisos import tag_field


class ConditionForm(Form):
    marks_optional = False
    layout = (
        "name",
        HTML('{% include "characters/kit/parts.html#icons" %}'),
        HTML('{% include "characters/effects.html" with effects=form.effects open=True %}'),
        HTML('<h2 class="heading">How it ends</h2>'),
        row("turns", "ends_on_tag"),
        "ends_on_hit",
        "ends_at_turn",
        row("test", "needs"),
    )

    name = LineField()
    icon = forms.ChoiceField(choices=[(icon, icon) for icon in ICONS], widget=forms.RadioSelect)
    turns = NumberField(
        0,
        limits.TURNS,
        label="Turns it lasts",
        required=False,
        help_text="Empty for no limit.",
    )
    ends_on_tag = tag_field("On a hit with the tag", "Such as fire.")
    ends_on_hit = forms.BooleanField(label="On any hit", required=False)
    ends_at_turn = forms.BooleanField(label="As its bearer’s next turn starts", required=False)
    test = forms.ChoiceField(
        label="On passing a test",
        choices=[("", "No test"), *((ability.value, ability.label) for ability in Ability)],
        required=False,
        help_text="Rolled as each of its bearer’s turns starts.",
    )
    needs = NumberField(1, limits.POOL, label="Target number", required=False)
    version = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(
        self, data: QueryDict | None, condition: Condition, conditions: Sequence[Condition]
    ) -> None:
        shown = {"turns": condition.turns or None, "version": stamp_of(condition)}
        super().__init__(data, initial=get_field_values(condition) | shown)
        can = {"worn": True, "used": False, "hits": True, "in_condition": True}
        self.effects = EffectList(data, condition.effects, conditions, delivery=None, **can)

    def is_valid(self) -> bool:
        return self.effects.is_valid() & super().is_valid()

    @property
    def condition(self) -> Condition:
        data = self.cleaned_data
        return Condition(
            data["name"],
            data["icon"],
            self.effects.effects,
            turns=data["turns"] or 0,
            ends_on_hit=data["ends_on_hit"],
            ends_on_tag=data["ends_on_tag"],
            ends_at_turn=data["ends_at_turn"],
            test=Ability(data["test"]) if data["test"] else None,
            needs=data["needs"] or 1,
        )
