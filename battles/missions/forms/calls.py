from collections.abc import Iterable
from typing import Any

from crispy_forms.layout import Div
from django import forms
from django.http import QueryDict
from django.utils.html import format_html

from battles.missions import limits
from battles.missions.terms import Manner, Terms
from characters.forms.party import QuestersField, offer
from characters.models import Quester
from characters.rules.abilities import Ability
from characters.rules.dice import Target
from characters.rules.limits import POOL
from ssq_site.core.fields import LineField, NumberField, Stepper
from ssq_site.core.forms import Form, OnceForm, row
from ssq_site.core.templatetags.ssq import house

_SCALE = ", ".join(f"{target.value} {target.label}" for target in Target)


class TermsFields(Form):
    terms_layout = (
        "ability",
        Div(
            "manner",
            Div("target", css_class="for-a-target"),
            Div(row("rival", "rival_dice"), css_class="for-a-contest"),
            css_class="stack terms",
        ),
        "purpose",
    )

    ability = forms.TypedChoiceField(
        coerce=Ability,
        choices=[("", "Choose one"), *((ability.value, ability.label) for ability in Ability)],
        error_messages={"required": "Choose the ability to roll."},
    )
    manner = forms.TypedChoiceField(
        label="Kind of test",
        coerce=Manner,
        choices=Manner.choices,
        initial=Manner.OPEN,
        required=False,
        empty_value=Manner.OPEN,
        widget=forms.RadioSelect,
    )
    target = NumberField(
        1,
        limits.TARGET,
        initial=Target.STANDARD.value,
        widget=Stepper("the target"),
        help_text=format_html("Successes needed: {}. {}", _SCALE, house()),
    )
    rival = LineField(
        label="Against whom?", required=False, help_text="With nobody, the best roll wins."
    )
    rival_dice = NumberField(0, POOL, label="Their dice", required=False)
    purpose = LineField(label="What for?", required=False, help_text="The players see this.")

    def clean(self) -> None:
        data = self.cleaned_data
        if data.get("manner") is not Manner.CONTEST:
            data |= {"rival": "", "rival_dice": 0}
        elif data.get("rival") and data.get("rival_dice", 0) is None:
            self.add_error("rival_dice", "Say how many dice they roll.")
        elif data.get("rival_dice") and data.get("rival") == "":
            data["rival"] = "The other side"

    @property
    def terms(self) -> Terms:
        data = {name: self.cleaned_data[name] for name in TermsFields.base_fields}
        data["rival_dice"] = data["rival_dice"] or 0
        return Terms(**data)


class CallForm(OnceForm, TermsFields):
    layout = ("questers", *TermsFields.terms_layout, "is_private")

    questers = QuestersField(label="Who rolls?")
    is_private = forms.BooleanField(label="Only their players see it", required=False)

    def __init__(
        self, data: QueryDict | None, questers: Iterable[Quester], initial: dict[str, Any]
    ) -> None:
        super().__init__(data, initial=initial)
        offer(self, "questers", questers)
