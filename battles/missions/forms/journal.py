from typing import Any

from django import forms
from django.http import QueryDict

from battles.missions.models import Mission
from ssq_site.campaigns.models import Campaign
from ssq_site.core.fields import LineField, TextField
from ssq_site.core.forms import Form, OnceForm

from .fields import MarkdownField, previewed


class _RecapFields(Form):
    layout = ("title", "mission", previewed("text"))

    title = LineField()
    mission: forms.ModelChoiceField[Mission] = forms.ModelChoiceField(
        None, required=False, empty_label="None: between missions"
    )
    text = MarkdownField(label="What happened?", rows=14, help_text="Every player can read this.")

    def __init__(self, data: QueryDict | None, campaign: Campaign, initial: dict[str, Any]) -> None:
        super().__init__(data, initial=initial)
        field = self.fields["mission"]
        assert isinstance(field, forms.ModelChoiceField)
        field.queryset = campaign.missions.order_by("-id")


class RecapForm(OnceForm, _RecapFields):
    @property
    def written(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in _RecapFields.base_fields}


class EditRecapForm(_RecapFields):
    version = forms.IntegerField(widget=forms.HiddenInput)


class ChapterForm(OnceForm):
    layout = ("title", previewed("text"), "is_public", "allow_repeat")

    title = LineField()
    text = MarkdownField(label="The story", rows=20, help_text="Every player can read this.")
    is_public = forms.BooleanField(
        label="Give it a link that anyone can read",
        required=False,
        help_text="You can change this later. Comments are never public.",
    )
    allow_repeat = forms.BooleanField(label="Publish this as one more chapter", required=False)

    def hide_repeat_option(self) -> None:
        self.fields["allow_repeat"].widget = forms.HiddenInput()


class CommentForm(OnceForm):
    text = TextField(label="Add a comment", placeholder="What did your Quester make of it?")


class PreviewForm(Form):
    text = MarkdownField(required=False)
