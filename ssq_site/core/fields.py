"""Form fields that name their limits and never cut what was typed."""

import re
from fractions import Fraction
from typing import Any

from django import forms

from characters.rules import limits
from characters.rules.refusal import Refusal

from .markdown import validate_talk
from .text import storable


class LineField(forms.CharField):
    """One line, such as a name."""

    def __init__(self, *, max_length: int = limits.NAME, **kwargs: Any) -> None:
        super().__init__(max_length=max_length, **kwargs)

    def tidy(self, text: str) -> str:
        return " ".join(text.split())

    def to_python(self, value: Any) -> str:
        try:
            return storable(self.tidy(super().to_python(value) or ""), self.max_length)
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from None

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        # With `maxlength`, a browser silently drops the end of pasted text.
        attrs = super().widget_attrs(widget)
        attrs.pop("maxlength", None)
        return attrs


class TextField(LineField):
    """A few paragraphs."""

    def __init__(
        self, *, max_length: int = limits.TEXT, rows: int = 3, placeholder: str = "", **kwargs: Any
    ) -> None:
        widget = forms.Textarea({"rows": rows, "placeholder": placeholder or False})
        super().__init__(max_length=max_length, widget=widget, **kwargs)

    def tidy(self, text: str) -> str:
        return text


class TalkField(TextField):
    """Text that a room will show through `markdown.render_talk`."""

    def tidy(self, text: str) -> str:
        validate_talk(storable(text, self.max_length))
        return text


class NumberField(forms.IntegerField):
    def __init__(self, low: int, high: int, **kwargs: Any) -> None:
        outside = f"Enter a whole number from {low:,} to {high:,}."
        kwargs["error_messages"] = {
            **dict.fromkeys(("invalid", "min_value", "max_value"), outside),
            **kwargs.get("error_messages", {}),
        }
        super().__init__(min_value=low, max_value=high, **kwargs)
        # A phone's digits-only keypad has no minus sign.
        if low >= 0:
            self.widget.attrs["inputmode"] = "numeric"


class ExpField(forms.CharField):
    """EXP, which comes in halves: 4, 4.5, 4,5, 4½ or 4 1/2."""

    widget = forms.TextInput({"inputmode": "decimal", "autocomplete": "off"})
    _AMOUNT = re.compile(r"([0-9]{0,9})(?:[.,]0*|([.,]50*| ?½|(?:^| )1/2))?")

    def prepare_value(self, value: Any) -> Any:
        return f"{value:g}" if isinstance(value, float) else value

    def clean(self, value: Any) -> Fraction | None:
        if not (text := super().clean(value)):
            return None
        if (match := self._AMOUNT.fullmatch(text)) and any(match.groups()):
            amount = int(match[1] or 0) + Fraction(bool(match[2]), 2)
            if amount <= limits.MISSION_EXP:
                return amount
        raise forms.ValidationError(
            f"Enter 0 to {limits.MISSION_EXP}, in wholes or halves, such as 2.5."
        )


class Stepper(forms.NumberInput):
    """A number between − and + buttons, for thumbs."""

    template_name = "core/widgets/stepper.html"

    def __init__(self, of: str, too_high: str = "") -> None:
        super().__init__({"title": of, "data-too-high": too_high or False})
