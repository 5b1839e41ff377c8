"""Choosing which part of an uploaded picture is kept."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile

from characters.services.pictures import USUAL_FRAME, Frame

SLIDERS = {  # each is a field of a Frame
    "zoom": ("Zoom", 100, 400),
    "across": ("Left to right", 0, 100),
    "down": ("Top to bottom", 0, 100),
}


@dataclass(frozen=True)
class FramedUpload:
    file: UploadedFile[bytes]
    sent: dict[str, str]  # by slider
    is_whole: bool

    def frame(self) -> Frame:
        numbers = {slider: _number(slider, text) for slider, text in self.sent.items() if text}
        return Frame(**numbers, is_whole=self.is_whole)


def _number(slider: str, text: str) -> int:
    label, least, most = SLIDERS[slider]
    try:
        return int(forms.IntegerField(min_value=least, max_value=most).clean(text))
    except forms.ValidationError:
        raise forms.ValidationError(f"“{label}” goes from {least} to {most}.") from None


class FramedInput(forms.FileInput):
    """A file, and sliders that `framing.js` gives a preview."""

    template_name = "characters/widgets/framed.html"

    def __init__(self) -> None:
        super().__init__({"accept": "image/*"})

    def get_context(self, name: str, value: Any, attrs: dict[str, Any] | None) -> dict[str, Any]:
        sliders = [(key, *rest, getattr(USUAL_FRAME, key)) for key, rest in SLIDERS.items()]
        return super().get_context(name, value, attrs) | {"sliders": sliders}

    def value_from_datadict(
        self, data: Mapping[str, Any], files: Any, name: str
    ) -> FramedUpload | None:
        if not (file := super().value_from_datadict(data, files, name)):
            return None
        sent = {slider: data.get(f"{name}_{slider}", "") for slider in SLIDERS}
        return FramedUpload(file, sent, f"{name}_whole" in data)
