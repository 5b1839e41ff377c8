"""Picking the condition that an effect gives."""

from collections.abc import Sequence

from django import forms
from django.core import signing

from characters import formats
from characters.rules.effects import Condition


class ConditionChoice(forms.ChoiceField):
    """One of the campaign's goes by its name. Any other is a copy that an effect already holds.

    A copy travels whole in its option, signed, so whoever reads the form needs nothing else.
    """

    def __init__(self, help_text: str) -> None:
        super().__init__(required=False, help_text=help_text)
        self._by_value: dict[str, Condition] = {}

    def offer(self, conditions: Sequence[Condition], chosen: str | None) -> None:
        self._by_value = {condition.name: condition for condition in conditions}
        choices = [("", "Pick one"), *((name, name) for name in self._by_value)]
        if chosen and chosen not in self._by_value and (held := _held_in(chosen)):
            self._by_value[chosen] = held
            choices.append((chosen, f"{held.name} (its own copy)"))
        self.choices = choices

    def clean(self, value: str | None) -> Condition | None:
        return self._by_value.get(super().clean(value))


def value_of(condition: Condition, conditions: Sequence[Condition]) -> str:
    if condition in conditions:
        return condition.name
    return _signer().sign_object(formats.CONDITION.pack(condition), compress=True)


def _held_in(value: str) -> Condition | None:
    try:
        return formats.CONDITION.unpack(_signer().unsign_object(value))
    except signing.BadSignature:
        return None


def _signer() -> signing.Signer:
    return signing.Signer(salt="held condition")
