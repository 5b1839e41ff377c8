"""Picking the parts that a Quester is drawn from."""

from collections.abc import Iterator
from dataclasses import dataclass

from django import forms
from django.forms.boundfield import BoundWidget

from characters.models import Quester
from ssq_site.core import figures
from ssq_site.core.figures.parts import FACE, HEAD, PARTS, SKIN, TOP

PART_FIELDS = {f"figure_{part.key}": part for part in PARTS}
_SEEN_CLOSE_UP = (HEAD, FACE, TOP, SKIN)


def shown_code(quester: Quester) -> str:
    return quester.figure if figures.is_code(quester.figure) else figures.code_of(quester.name)


def part_fields(code: str) -> dict[str, forms.Field]:
    return {
        name: forms.ChoiceField(
            label=part.label,
            choices=[(str(place), choice.name) for place, choice in enumerate(part.choices)],
            initial=digit,
            required=False,
            widget=forms.RadioSelect,
        )
        for (name, part), digit in zip(PART_FIELDS.items(), code, strict=True)
    }


@dataclass(frozen=True)
class Wardrobe:
    """A form's part fields, with a picture of the Quester trying on each choice."""

    form: forms.Form
    quester: Quester

    @property
    def preview_url(self) -> str:
        return figures.url_of(self.quester.name, self.quester.colour, self.quester.figure)

    def parts(self) -> Iterator[tuple[forms.BoundField, list[tuple[BoundWidget, str]]]]:
        for place, name in enumerate(PART_FIELDS):
            radios = self.form[name].subwidgets
            yield self.form[name], [(r, self._trying_on(place, r.data["value"])) for r in radios]

    def _trying_on(self, place: int, digit: str) -> str:
        worn = shown_code(self.quester)
        address = figures.face_of if PARTS[place] in _SEEN_CLOSE_UP else figures.url_of
        return address("", self.quester.colour, worn[:place] + digit + worn[place + 1 :])
