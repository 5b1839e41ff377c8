from typing import Any

from django import forms
from django.http import QueryDict

from characters.forms.party import QuestersField, offer
from characters.models import Quester
from characters.rules.refusal import Refusal
from ssq_site.campaigns.models import Campaign
from ssq_site.core.fields import LineField
from ssq_site.core.forms import Form, OnceForm

from . import files, limits
from .contents import Contents, Package
from .importing import Answers
from .matching import Pairings

_MEGABYTES = limits.FILE_BYTES // 2**20
_BOTH, _OWN = "both", "own"


class UploadForm(Form):
    file = forms.FileField(
        label="Mission file",
        widget=forms.FileInput,
        help_text=f"The .zip as it was downloaded, up to {_MEGABYTES} MB.",
        error_messages={"required": "Choose the mission’s file.", "empty": "That file is empty."},
    )

    def clean_file(self) -> Package:
        file = self.cleaned_data["file"]
        if file.size > limits.FILE_BYTES:
            raise forms.ValidationError(f"That file is over {_MEGABYTES} MB.")
        try:
            package = files.read(file)
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from None
        if objection := files.objection_to(package):  # as it will be kept, which takes more room
            raise forms.ValidationError(objection)
        return package


class _NameAndParty(Form):
    marks_optional = False

    name = LineField(label="Name of the mission")
    party = QuestersField(
        label="Who is going?", required=False, help_text="You can change this until you close it."
    )

    def __init__(self, data: QueryDict | None, campaign: Campaign, **initial: Any) -> None:
        super().__init__(data, initial=initial)
        questers = campaign.questers.in_play()
        offer(self, "party", questers)
        if not questers:
            self.fields["party"].help_text = "Nobody has a Quester yet. They can join it later."

    @property
    def party_chosen(self) -> frozenset[Quester]:
        return frozenset(self.cleaned_data["party"])


class CopyForm(OnceForm, _NameAndParty):
    pass


class AcceptForm(_NameAndParty):
    layout: tuple[str, ...] = ("name", "party")

    version = forms.CharField(widget=forms.HiddenInput)

    def __init__(
        self, data: QueryDict | None, campaign: Campaign, contents: Contents, matches: Pairings
    ) -> None:
        super().__init__(data, campaign, name=contents.name, version=matches.version)
        self.questions = matches.questions
        for name, match in self.questions.items():
            self.fields[name] = forms.ChoiceField(
                label=f"You have a different {match.name}",
                help_text=f"They differ in: {', '.join(match.differs_in)}. Yours stays as it is.",
                choices=[(_BOTH, f"Add the file’s as {match.name_here}"), (_OWN, "Use mine")],
                initial=_BOTH,
                required=False,
                widget=forms.RadioSelect,
            )
        self.layout = (*self.questions, *self.layout)

    @property
    def answers(self) -> Answers:
        data = self.cleaned_data
        uses_own = [name for name in self.questions if data[name] == _OWN]
        return Answers(data["name"], self.party_chosen, data["version"], uses_own)
