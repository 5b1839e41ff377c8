"""Whom a move is for, what it rolls and how often it works. Left alone, it is a plain attack."""

from typing import Any

from crispy_forms.layout import Div
from django import forms

from characters.rules import limits
from characters.rules.abilities import Ability
from characters.rules.delivery import PLAIN, Aim, Delivery, Method
from ssq_site.core.fields import LineField, NumberField
from ssq_site.core.forms import FoldUnlessFilled, Form, row

from .provisos import about_field, condition_name_field, proviso_from, proviso_initial, tag_field

MOST_USES = 99
_LIFE, _BATTLE = "life", "battle"

DELIVERY_LAYOUT = (
    FoldUnlessFilled(
        "Aim, roll and tags",
        Div(
            row("aim", "method"),
            Div("needs", css_class="if-test"),
            Div("against", css_class="if-contest"),
            css_class="stack aim-and-roll",
        ),
        row("tags", "answers"),
        "wind_up",
    ),
    FoldUnlessFilled(
        "Limits",
        "once_a_turn",
        row("rest", "times", "times_in"),
        row("use_about", "use_has", "use_lacks", "use_past"),
    ),
)


class DeliveryFields(Form):
    marks_optional = False

    aim = forms.ChoiceField(
        label="Aimed at",
        choices=[(aim.value, aim.label.capitalize()) for aim in Aim],
        initial=PLAIN.aim,
        required=False,
    )
    method = forms.ChoiceField(
        label="Roll",
        choices=[(method.value, method.label) for method in Method],
        initial=PLAIN.method,
        required=False,
    )
    needs = NumberField(1, limits.POOL, label="Target number", initial=PLAIN.needs, required=False)
    against = forms.ChoiceField(
        label="The target rolls",
        choices=[(ability.value, ability.label) for ability in Ability],
        initial=PLAIN.against,
        required=False,
    )
    tags = LineField(
        max_length=limits.TEXT,
        required=False,
        help_text="With commas: energy, fire. Melee and projectile go without saying.",
    )
    answers = tag_field("A defense against", "A tag. The move is then no action, but a defense.")
    wind_up = NumberField(
        0,
        limits.TICKS,
        label="Wind-up",
        required=False,
        help_text="Ticks until it lands, unless its user is hit first.",
    )
    once_a_turn = forms.BooleanField(required=False)
    rest = NumberField(0, limits.TURNS, required=False, help_text="Turns between uses.")
    times = NumberField(0, MOST_USES, label="Times", required=False, help_text="Empty for any.")
    times_in = forms.ChoiceField(
        label="In each",
        choices=[(_LIFE, "Life"), (_BATTLE, "Battle")],
        initial=_LIFE,
        required=False,
    )
    use_about = about_field()
    use_has = condition_name_field("Has the condition")
    use_lacks = condition_name_field("Lacks the condition")
    use_past = NumberField(0, limits.HP, label="Is hurt by", required=False, help_text="Or more.")

    def clean_tags(self) -> tuple[str, ...]:
        words = (word.strip() for word in self.cleaned_data["tags"].split(","))
        tags = tuple(dict.fromkeys(filter(None, words)))
        if len(tags) > limits.TAGS or any(len(tag) > limits.NAME for tag in tags):
            raise forms.ValidationError(
                f"Give at most {limits.TAGS} tags, of up to {limits.NAME} characters each."
            )
        return tags

    def get_targeting(self) -> Delivery:
        """Return the aim, the roll and the defense tag as the form holds them, valid or not."""
        aim, method = self["aim"].value(), self["method"].value()
        return Delivery(
            aim=Aim(aim) if aim in Aim else PLAIN.aim,
            method=Method(method) if method in Method else PLAIN.method,
            answers=(self["answers"].value() or "").strip(),
        )

    @property
    def delivery(self) -> Delivery:
        data = self.cleaned_data
        method = Method(data["method"] or PLAIN.method)
        needs = data["needs"] if method is Method.TEST else None
        against = data["against"] if method is Method.CONTEST else None
        return Delivery(
            aim=Aim(data["aim"] or PLAIN.aim),
            method=method,
            needs=needs or PLAIN.needs,
            against=Ability(against or PLAIN.against),
            tags=data["tags"],
            wind_up=data["wind_up"] or 0,
            answers=data["answers"],
            rest=data["rest"] or 0,
            uses=data["times"] or 0,
            is_per_life=data["times_in"] != _BATTLE,
            only=proviso_from(data, "use_"),
        )


def delivery_initial(delivery: Delivery) -> dict[str, Any]:
    """A count of 0 is shown as an empty box."""
    counts = {"wind_up": delivery.wind_up, "rest": delivery.rest, "times": delivery.uses}
    return {
        **{name: count for name, count in counts.items() if count},
        **proviso_initial(delivery.only, "use_"),
        "aim": delivery.aim,
        "method": delivery.method,
        "needs": delivery.needs,
        "against": delivery.against,
        "tags": ", ".join(delivery.tags),
        "answers": delivery.answers,
        "times_in": _LIFE if delivery.is_per_life else _BATTLE,
    }
