from typing import Any

from django import forms
from django.http import QueryDict

from characters.models import Quester
from ssq_site.campaigns.models import Member
from ssq_site.core.fields import LineField
from ssq_site.core.forms import OnceForm

NEWCOMER = "newcomer"


class HandOverForm(OnceForm):
    marks_optional = False

    to = forms.ChoiceField(
        label="Who plays it from now on?",
        widget=forms.RadioSelect,
        error_messages={
            "required": "Pick its new player.",
            "invalid_choice": "That person has left the campaign. Pick another.",
        },
    )
    name = LineField(
        label="If they have not joined yet, their name",
        required=False,
        help_text="You get a link to send them. They can pick another name when they sign up.",
    )
    was = forms.IntegerField(widget=forms.HiddenInput)

    def __init__(self, data: QueryDict | None, quester: Quester) -> None:
        super().__init__(data, initial={"was": quester.owner_id})
        if self.data.get("name") and not self.data.get("to"):
            self.restate("to", NEWCOMER)
        members = quester.campaign.members.select_related("user").order_by("is_gm", "id")
        self.members = {str(member.pk): member for member in members}
        owner = next((k for k, m in self.members.items() if m.user_id == quester.owner_id), "")
        field = self.fields["to"]
        assert isinstance(field, forms.ChoiceField)
        # A second tap names the one who owns it by then.
        hidden = "" if self.data.get("to") == owner else owner
        field.choices = [
            *((key, str(member)) for key, member in self.members.items() if key != hidden),
            (NEWCOMER, "Someone who has not joined yet"),
        ]

    def clean(self) -> dict[str, Any]:
        if self.cleaned_data.get("to") == NEWCOMER and self.cleaned_data.get("name") == "":
            self.add_error("name", "Say who it is for.")
        return self.cleaned_data

    @property
    def member(self) -> Member | None:
        """None for a newcomer."""
        return self.members.get(self.cleaned_data["to"])
