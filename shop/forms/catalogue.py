"""The GM's forms, besides the editor."""

from django import forms
from django.http import QueryDict

from characters.forms.gear import Among, GearField, GearMenu
from characters.forms.party import QuestersField, offer
from characters.models import Gear
from characters.rules.dice import SIDES
from characters.rules.refusal import Refusal
from shop import limits
from shop.models import Shop
from shop.spreadsheet.table import text_of
from ssq_site.campaigns.models import Campaign
from ssq_site.core.fields import LineField, NumberField
from ssq_site.core.forms import Form, OnceForm, row
from ssq_site.core.text import storable

FACES = range(1, SIDES + 1)
_FILE_NAME = 255


class RandomTableForm(Form):
    marks_optional = False
    layout = ("coins", *(row(f"face{n}", f"face{n + 1}") for n in FACES[::2]))

    coins = NumberField(0, limits.COINS, label="Price in coins")
    version = forms.IntegerField(widget=forms.HiddenInput)

    def __init__(self, data: QueryDict | None, shop: Shop) -> None:
        saved = {
            f"face{face.number}": face.gear_id for face in shop.faces.filter(gear__retired=False)
        }
        terms = {"coins": shop.random_item_coins, "version": shop.table_version}
        super().__init__(data, initial=saved | terms)
        prizes = GearMenu(shop.campaign, Among.PRIZES)
        resting = {face.number: face.gear for face in shop.faces.filter(gear__retired=True)}
        for n in FACES:
            blank = f"Roll again, until {resting[n]} is back" if n in resting else "Roll again"
            self.fields[f"face{n}"] = GearField(prizes, blank=blank, label=f"On a {n}")

    @property
    def faces(self) -> dict[int, Gear]:
        return {n: gear for n in FACES if (gear := self.cleaned_data[f"face{n}"])}


class LootForm(OnceForm):
    marks_optional = False
    layout = ("questers", row("gear", "count"), "coins", "reason")

    questers = QuestersField(label="To", error_messages={"required": "Pick at least one Quester."})
    count = NumberField(1, limits.AT_ONCE, label="How many", initial=1)
    coins = NumberField(0, limits.COINS, label="Coins each", required=False)
    reason = LineField(required=False, help_text="Optional. It goes in their history.")

    def __init__(self, data: QueryDict | None, campaign: Campaign, gear_id: str = "") -> None:
        super().__init__(data, initial={"gear": gear_id, "questers": []})
        offer(self, "questers", campaign.questers.in_play())
        self.fields["gear"] = GearField(GearMenu(campaign), blank="None")


class UploadForm(Form):
    file = forms.FileField(
        label="Catalogue file",
        widget=forms.FileInput({"accept": ".csv,.tsv,.txt,text/csv"}),
        max_length=_FILE_NAME,
    )

    def clean_file(self) -> tuple[str, str, str]:
        """Return the file's name, text and encoding."""
        file = self.cleaned_data["file"]
        try:
            text, encoding = text_of(file.read(limits.CATALOGUE_BYTES + 1))
            return storable(file.name or "", _FILE_NAME), text, encoding
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from None
