"""Fields that the forms of this app share."""

from contextlib import suppress
from datetime import datetime
from functools import cache
from typing import Any
from zoneinfo import available_timezones

from crispy_forms.layout import HTML, Div
from django import forms

from battles.missions import limits
from ssq_site.core.fields import TextField
from ssq_site.core.markdown import validate_document
from ssq_site.core.text import storable


class MarkdownField(TextField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(max_length=limits.WRITING, strip=False, **kwargs)

    def tidy(self, text: str) -> str:
        # Spaces at the very start may be Markdown's indentation.
        text = super().tidy(text).rstrip()
        validate_document(storable(text, self.max_length))
        return text


def previewed(name: str) -> Any:
    """The layout of a Markdown field, with its hints and its preview."""
    preview = HTML(f'{{% include "battles/missions/write.html#preview" with name="{name}" %}}')
    return Div(name, preview, css_class="stack tight")


class ClockTimeField(forms.Field):
    """A date and time as a clock on the wall shows it, in no zone yet."""

    widget = forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M")

    def to_python(self, value: Any) -> datetime | None:
        if not value:
            return None
        with suppress(ValueError):
            when = datetime.fromisoformat(value.strip())
            if when.year in limits.YEARS and not when.tzinfo:
                return when
        first, last = limits.YEARS[0], limits.YEARS[-1]
        raise forms.ValidationError(f"Enter a date and a time, in a year from {first} to {last}.")


@cache
def zone_choices() -> list[tuple[str, str]]:
    places = sorted(zone for zone in available_timezones() if "/" in zone)
    return [(zone, zone.replace("_", " ")) for zone in ("UTC", *places)]
