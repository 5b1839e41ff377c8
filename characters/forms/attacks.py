"""The numbers of an attack, wherever a GM sets them."""

import json
from collections.abc import Sequence
from typing import Any

from crispy_forms.layout import HTML
from django import forms

from characters.rules import limits
from characters.rules.abilities import ATTACKING, Ability
from characters.rules.attacks import Attack, Bonus, Trait
from characters.rules.delivery import Method
from characters.rules.effects import Effect
from characters.rules.options import Options
from characters.rules.outcome_limit import get_outcome_error
from ssq_site.core.fields import LineField, NumberField
from ssq_site.core.forms import row

from .delivery import DELIVERY_LAYOUT, DeliveryFields, delivery_initial

MOST_MODIFIER = 20
ATTACK_LAYOUT = (
    row("ability", "modifier"),
    row("damage", "bonus_amount", "bonus_per"),
    row("speed", "rate"),
    "traits",
    "other",
    *DELIVERY_LAYOUT,
)

PRESETS = HTML('{% include "characters/parts.html#presets" %}')
LAB = HTML("{% load balance %}{% balance_lab form bench %}")


class AttackFields(DeliveryFields):
    ability = forms.ChoiceField(
        label="Accuracy",
        choices=[
            *((a.value, a.label) for a in ATTACKING),
            ("For a test", [(a.value, a.label) for a in Ability if a not in ATTACKING]),
        ],
    )
    modifier = NumberField(-MOST_MODIFIER, MOST_MODIFIER, label="Extra dice", initial=0)
    damage = NumberField(0, limits.DAMAGE)
    bonus_amount = NumberField(0, limits.DAMAGE, label="Bonus", initial=1)
    bonus_per = NumberField(1, limits.POOL, label="per", initial=2)
    speed = NumberField(1, limits.SPEED, help_text="Ticks it takes. Lower is faster.")
    rate = NumberField(0, limits.RATE, help_text="Actions that can join it in a combo.")
    traits = forms.MultipleChoiceField(
        choices=[(trait.value, trait.label) for trait in Trait],
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )
    other = LineField(
        max_length=limits.TEXT, required=False, help_text="Anything that you will rule by hand."
    )

    def clean_ability(self) -> str:
        ability: str = self.cleaned_data["ability"]
        method = self.cleaned_data.get("method") or Method.ATTACK
        is_other = ability and Ability(ability) not in ATTACKING
        if is_other and method == Method.CERTAIN:
            return Ability.MELEE  # it rolls nothing
        if is_other and method == Method.ATTACK:
            raise forms.ValidationError(
                "An attack rolls Melee or Ranged. For another ability, change its Roll."
            )
        return ability

    def check_outcomes(self, attack: Attack | None, effects: Sequence[Effect]) -> bool:
        """Return whether `attack` and `effects` are within the limit. If not, add a form error."""
        if error := get_outcome_error(attack, effects):
            self.add_error(None, error)
        return not error

    def ticked(self, name: str) -> list[str]:
        """A browser sends boxes in the page's order, which must not count as a change."""
        saved: list[str] = self.initial.get(name, [])
        sent = set(self.cleaned_data[name])
        if sent == set(saved):
            return saved
        return [box.data["value"] for box in self[name].subwidgets if box.data["value"] in sent]

    def attack(self, name: str) -> Attack:
        data = self.cleaned_data
        return Attack(
            name,
            Ability(data["ability"]),
            data["damage"],
            Bonus(data["bonus_amount"], data["bonus_per"]),
            data["speed"],
            data["rate"],
            data["modifier"],
            tuple(map(Trait, self.ticked("traits"))),
            data["other"],
            data["once_a_turn"],
            delivery=self.delivery,
        )


def attack_initial(attack: Attack) -> dict[str, Any]:
    traits = [trait.value for trait in attack.traits]
    more = {"traits": traits, "other": attack.other, "once_a_turn": attack.once_a_turn}
    return _numbers(attack) | more | delivery_initial(attack.delivery)


def preset_buttons(options: Options, prefix: str = "") -> dict[str, str]:
    """For each preset, the `data-fill` that writes its numbers into the form."""
    return {
        preset.name: json.dumps({prefix + name: value for name, value in _numbers(preset).items()})
        for preset in options.presets.values()
    }


def fill(attack: Attack, *, unlike: Attack) -> str:
    """The `data-fill` that turns one attack into another, and touches nothing else."""
    old = _numbers(unlike)
    return json.dumps({name: new for name, new in _numbers(attack).items() if new != old[name]})


def _numbers(attack: Attack) -> dict[str, Any]:
    return {
        "ability": attack.ability.value,
        "modifier": attack.modifier,
        "damage": attack.damage,
        "bonus_amount": attack.bonus.amount,
        "bonus_per": attack.bonus.per,
        "speed": attack.speed,
        "rate": attack.rate,
    }
