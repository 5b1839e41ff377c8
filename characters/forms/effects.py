"""The effects of a move or a piece of gear, as a list of small forms."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import Any

from crispy_forms.layout import Div
from django import forms
from django.http import QueryDict

from characters.rules import limits
from characters.rules.delivery import TAGS, Delivery
from characters.rules.effects import (
    KINDS,
    ROLLS,
    Condition,
    Effect,
    EffectKind,
    Instant,
    Lasting,
    Per,
    When,
    Whom,
)
from ssq_site.core.fields import LineField, NumberField
from ssq_site.core.forms import FoldUnlessFilled, get_field_values, row

from .attacks import ATTACK_LAYOUT, AttackFields, attack_initial
from .condition_choice import ConditionChoice, value_of
from .provisos import about_field, condition_name_field, proviso_from, proviso_initial, tag_field

_GRANTED = {"attack_name", *AttackFields.base_fields}


def usual_when(*, used: bool, hits: bool) -> When:
    """When an effect applies, unless the GM says otherwise."""
    if not used:
        return When.ALWAYS
    return When.ON_HIT if hits else When.ON_USE


@cache
def _possible_whens(**can: bool) -> list[When]:
    """Those at which some kind of effect could work."""
    return [
        when
        for when in When
        if any(not Effect(key, 1, when, ticks=1).objection(**can) for key in KINDS)
    ]


class KindSelect(forms.Select):
    """Each option names the fields that its kind uses, and the stylesheet shows only those."""

    def create_option(self, name: str, value: Any, *args: Any, **kwargs: Any) -> dict[str, Any]:
        option = super().create_option(name, value, *args, **kwargs)
        if kind := KINDS.get(value):
            option["attrs"]["data-uses"] = " ".join(_fields_of(kind))
            option["attrs"]["data-text-label"] = kind.text_label or False
        return option


class WhenSelect(forms.Select):
    """In the same way, an option can add a field, or take one away."""

    def create_option(self, name: str, value: Any, *args: Any, **kwargs: Any) -> dict[str, Any]:
        option = super().create_option(name, value, *args, **kwargs)
        option["attrs"]["data-uses"] = "ticks" if value is When.LATER else False
        option["attrs"]["data-standing"] = When(value).is_standing
        return option


def _fields_of(kind: EffectKind) -> list[str]:
    uses = {
        "amount": kind.has_amount,
        "per": kind.has_amount,
        "turns": kind.has_condition or not isinstance(kind, Instant),
        "ticks": kind.has_condition,
        "rolls": kind.has_rolls,
        "attack": kind.has_attack,
        "condition": kind.has_condition,
        "text": bool(kind.text_label),
    }
    return [name for name, is_used in uses.items() if is_used]


def _kinds(sort: type) -> list[tuple[str, str]]:
    return [(kind.key, kind.label) for kind in KINDS.values() if isinstance(kind, sort)]


def _if_used(name: str) -> Any:
    return Div(name, css_class=f"uses-{name}")


class EffectForm(AttackFields):
    sends_csrf = False
    layout = (
        "does",
        Div(
            _if_used("condition"),
            _if_used("text"),
            "when",
            "whom",
            row(*map(_if_used, ("amount", "per", "turns", "ticks"))),
            Div("rolls", css_class="stack for-rolls"),
            Div("attack_name", *ATTACK_LAYOUT, css_class="stack for-attack"),
            FoldUnlessFilled(
                "Only sometimes",
                row("only_about", "only_has", "only_lacks", "only_past"),
                row("only_tag", "only_margin"),
                row("only_lowest", "only_highest"),
            ),
            css_class="stack for-any",
        ),
    )

    does = forms.ChoiceField(
        label="Effect",
        choices=[("", "None"), ("Happens once", _kinds(Instant)), ("Lasts", _kinds(Lasting))],
        widget=KindSelect,
    )
    amount = NumberField(-limits.DAMAGE, limits.DAMAGE, help_text="Negative for less.")
    per = forms.ChoiceField(label="Counted as", choices=[(per, per.label) for per in Per])
    when = forms.ChoiceField(choices=[(when, when.label) for when in When], widget=WhenSelect)
    whom = forms.ChoiceField(
        label="On whom",
        choices=[("", "As usual"), (Whom.SELF, "Its user"), (Whom.TARGET, "The target")],
        help_text="Usually whoever the move is aimed at, but an attack helps its user.",
    )
    turns = NumberField(0, limits.TURNS, help_text="How long, if it lasts.")
    ticks = NumberField(0, limits.TICKS, help_text="Until it happens, or ends.")
    rolls = forms.MultipleChoiceField(
        label="Which rolls", choices=list(ROLLS.items()), widget=forms.CheckboxSelectMultiple
    )
    attack_name = LineField(label="Name of the attack")
    condition = ConditionChoice(help_text="An Amount sets its strength. Empty, it is as usual.")
    text = LineField(label="Its words", max_length=limits.TEXT)
    only_about = about_field()
    only_has = condition_name_field("Has the condition")
    only_lacks = condition_name_field("Lacks the condition")
    only_past = NumberField(0, limits.HP, label="Is hurt by", help_text="Or more.")
    only_tag = tag_field("The attack is tagged")
    only_margin = NumberField(0, limits.POOL, label="The margin is", help_text="Or more.")
    only_lowest = NumberField(
        0, limits.DAMAGE, label="The die shows", help_text="One that an effect above rolls."
    )
    only_highest = NumberField(0, limits.DAMAGE, label="Up to")

    def __init__(
        self,
        *args: Any,
        can: dict[str, bool],
        conditions: Sequence[Condition],
        delivery: Delivery | None,
        **kwargs: Any,
    ) -> None:
        super().__init__(*args, **kwargs)
        self.can, self._move_delivery = can, delivery
        self.fields["when"].initial = usual_when(used=can["used"], hits=can["hits"])
        # An item may be given an attack on the same page.
        offered = {*_possible_whens(**can | {"hits": True}), self["when"].value()}
        self.fields["when"].widget.choices = [(w, w.label) for w in When if w in offered]
        condition = self.fields["condition"]
        assert isinstance(condition, ConditionChoice)
        condition.offer(conditions, self["condition"].value())
        kind = KINDS.get(self["does"].value())
        if kind and kind.text_label:
            self.fields["text"].label = kind.text_label
        for name, field in self.fields.items():
            if name in _GRANTED:
                field.required = field.required and bool(kind and kind.has_attack)
            else:
                field.required = bool(kind) and name == "when"

    def clean(self) -> None:
        # A field that this kind of effect hides must not hold the form up, unseen.
        for name in self._unused():
            self.errors.pop(name, None)
            self.cleaned_data[name] = None
        if not self.errors and self.effect and (why := self.effect.objection(**self.can)):
            self.add_error("does", why)

    def _unused(self) -> set[str]:
        if not self.cleaned_data.get("does"):
            return set(self.fields) - {"does"}
        used = set(_fields_of(KINDS[self.cleaned_data["does"]]))
        when = When(self.cleaned_data.get("when") or When.ON_USE)
        if when is When.LATER:
            used.add("ticks")
        if when.is_standing:
            used.discard("turns")
        unused = {"amount", "per", "turns", "ticks", "condition", "text"} - used
        return unused if "attack" in used else unused | _GRANTED

    @property
    def effect(self) -> Effect | None:
        data = self.cleaned_data
        if not data.get("does"):
            return None
        kind = KINDS[data["does"]]
        effect = Effect(
            kind.key,
            data["amount"] or 0,
            When(data["when"]),
            Whom(data["whom"] or kind.usual_whom),
            tuple(self.ticked("rolls")) if kind.has_rolls else (),
            data["turns"] or 0,
            self.attack(data["attack_name"]) if kind.has_attack else None,
            per=Per(data["per"] or Per.FLAT),
            only=proviso_from(data, "only_"),
            ticks=data["ticks"] or 0,
            condition=data["condition"],
            text=data["text"] or "",
        )
        if data["whom"]:
            return effect
        return replace(effect, whom=effect.get_default_target(self._move_delivery))


class EffectList:
    """The saved effects, and blank rows for more. Render with "characters/effects.html".

    `worn`, `used` and `hits` say what their bearer can do, and so when an effect can apply.
    `delivery` is that of their move, if they have one, and decides their default targets.
    """

    tags = TAGS

    def __init__(
        self,
        data: QueryDict | None,
        effects: Sequence[Effect],
        conditions: Sequence[Condition],
        *,
        worn: bool,
        used: bool,
        hits: bool,
        in_condition: bool = False,
        delivery: Delivery | None = None,
    ) -> None:
        rows = len(effects) + 3
        if data is not None:
            rows = sum(f"effect{row}-does" in data for row in range(limits.EFFECTS))
        initials = {row: _initial(effect, conditions) for row, effect in enumerate(effects)}
        for index, effect in enumerate(effects if delivery else ()):
            if effect.whom is effect.get_default_target(delivery):
                initials[index]["whom"] = ""  # so that it follows a change of aim
        can = {"worn": worn, "used": used, "hits": hits, "in_condition": in_condition}
        self.conditions = conditions
        self.forms = [
            EffectForm(
                data,
                prefix=f"effect{row}",
                initial=initials.get(row),
                can=can,
                conditions=conditions,
                delivery=delivery,
            )
            for row in range(min(rows, limits.EFFECTS))
        ]

    def is_valid(self) -> bool:
        return all([form.is_valid() for form in self.forms])  # noqa: C419 (each shows its errors)

    @property
    def any_chosen(self) -> bool:
        return any(form["does"].value() for form in self.forms)

    @property
    def effects(self) -> tuple[Effect, ...]:
        return tuple(form.effect for form in self.forms if form.effect)


def _initial(effect: Effect, conditions: Sequence[Condition]) -> dict[str, Any]:
    initial = get_field_values(effect) | proviso_initial(effect.only, "only_")
    initial |= {name: initial[name] or None for name in ("amount", "turns", "ticks")}
    initial["rolls"] = list(effect.rolls)
    if effect.condition:
        initial["condition"] = value_of(effect.condition, conditions)
    if effect.attack:
        initial |= attack_initial(effect.attack) | {"attack_name": effect.attack.name}
    return initial
