from hashlib import sha256

from django import forms

from characters.rules import creation
from characters.rules.abilities import OTHERS, Ability
from characters.rules.refusal import Refusal
from characters.sheet_files import files
from characters.sheet_files.reading import ParsedSheet
from ssq_site.core.fields import TextField
from ssq_site.core.forms import Form, OnceForm
from ssq_site.core.text import storable

_EXAMPLE = "Your Quester’s name\nHP: 175\nBP: 7\n\nMelee: 6\nAthletics: 5 (favored)\n…"


class ImportForm(OnceForm):
    """A sheet, first to preview and then to bring in. An upload becomes text that can be edited."""

    marks_optional = False
    layout = ("text", "file")
    asks_favored = False
    file_encoding = ""  # empty for pasted text

    text = forms.CharField(
        label="The sheet",
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 12, "placeholder": _EXAMPLE, "spellcheck": "false"}),
    )
    file = forms.FileField(
        label="Or a file",
        required=False,
        widget=forms.FileInput,
        help_text="A .txt from Notepad, or a .json that this site exported.",
    )
    favored = forms.TypedMultipleChoiceField(
        label=f"Pick {creation.FAVORED_PICKS} favored abilities",
        choices=[(ability.value, ability.label) for ability in OTHERS],
        coerce=Ability,
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text="They cost half as much EXP to raise.",
    )
    previewed = forms.CharField(widget=forms.HiddenInput, required=False)

    def clean(self) -> None:
        if self.errors:
            return
        upload = self.cleaned_data["file"]
        try:
            if upload:
                self.cleaned_data["text"], self.file_encoding = files.text_of(upload)
            else:
                self.cleaned_data["text"] = storable(self.cleaned_data["text"], most=None)
                files.check_size(self.source)
        except Refusal as refusal:
            self.add_error("file" if upload else "text", str(refusal))
            return
        if not self.cleaned_data["text"].strip():
            self.add_error("text", "Paste a sheet here, or choose a file.")

    @property
    def source(self) -> str:
        return str(self.cleaned_data["text"])

    @property
    def _digest(self) -> str:
        return sha256(self.source.encode()).hexdigest()

    @property
    def was_previewed(self) -> bool:
        return bool(self.cleaned_data["previewed"] == self._digest)

    def keep_source(self) -> None:
        self.restate("text", self.source)
        self.restate("previewed", self._digest)

    def with_favored(self, reading: ParsedSheet) -> ParsedSheet:
        """The manual's layout has no favored marks, so the preview asks for them."""
        written = reading.dossier.build.favored
        self.asks_favored = len(set(written) & set(OTHERS)) != creation.FAVORED_PICKS or any(
            ability.is_combat for ability in written
        )
        picked = self.cleaned_data["favored"]
        if self.asks_favored and picked:
            return reading.favoring(tuple(ability for ability in OTHERS if ability in picked))
        if self.asks_favored:
            self.data = self.data.copy()  # type: ignore[attr-defined]
            self.data.setlist("favored", written)
        return reading


class AnswerForm(Form):
    comment = TextField(
        label="Comment for the player",
        required=False,
        rows=2,
        help_text="Needed if you send the sheet back.",
    )
