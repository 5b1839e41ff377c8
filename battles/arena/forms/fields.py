from collections.abc import Iterable
from enum import StrEnum
from typing import Any

from django import forms

from battles.arena.engine.powers import Amount, Condition
from battles.arena.engine.squares import HOW_TO_NAME, SPELLING, Square, square, squares
from characters.rules.refusal import Refusal
from ssq_site.core.fields import LineField
from ssq_site.core.text import storable


def _choices(options: Iterable[StrEnum]) -> list[tuple[str, str]]:
    return [(option.value, option[0].upper() + option[1:]) for option in options]


def one_of(kind: type[StrEnum], *, none: str = "", **kwargs: Any) -> forms.TypedChoiceField:
    blank = [("", none)] if none else []
    return forms.TypedChoiceField(
        choices=blank + _choices(kind), coerce=kind, empty_value=None, required=not none, **kwargs
    )


class ConditionsField(forms.MultipleChoiceField):
    widget = forms.CheckboxSelectMultiple

    def __init__(self) -> None:
        super().__init__(choices=_choices(Condition), required=False)

    def clean(self, value: Any) -> tuple[Condition, ...]:
        return tuple(map(Condition, super().clean(value)))


def _square_box(example: str, pattern: str) -> forms.TextInput:
    """With the pattern, a browser that runs no script also keeps a bad square in its form."""
    hints = {"placeholder": f"Such as {example}", "autocapitalize": "characters"}
    return forms.TextInput({**hints, "pattern": pattern, "title": HOW_TO_NAME})


class SquareField(forms.Field):
    widget = _square_box("H5", f" *{SPELLING} *")

    def read(self, text: str) -> Square | tuple[Square, ...]:
        return square(text)

    def to_python(self, value: Any) -> Square | tuple[Square, ...] | None:
        try:
            return self.read(storable(value)) if value else None
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from None


class SquaresField(SquareField):
    widget = _square_box("J4 J5", f" *({SPELLING}[ ,]*)+")

    def read(self, text: str) -> tuple[Square, ...]:
        return squares(text.replace(",", " "))


class AmountField(LineField):
    def __init__(self, **kwargs: Any) -> None:
        kwargs.setdefault("required", False)
        super().__init__(widget=forms.TextInput({"placeholder": "Such as 1d8+4"}), **kwargs)

    def prepare_value(self, value: Any) -> str:
        return str(value or "")

    def clean(self, value: Any) -> Amount:
        text = super().clean(value)
        try:
            return Amount.read(text) if text else Amount()
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from None
