from django import forms

from ssq_site.core.fields import LineField, TextField
from ssq_site.core.forms import Form, OnceForm


class _DescriptionForm(Form):
    name = LineField(label="Campaign name")
    pitch = TextField(
        label="What is it about?", required=False, help_text="Players read this when they join."
    )


class StartCampaignForm(OnceForm, _DescriptionForm):
    pass


class EditCampaignForm(_DescriptionForm):
    hides_arena = forms.BooleanField(
        label="Hide the arena",
        required=False,
        help_text="For a campaign that does not play it. Its dungeoneers and matches are kept.",
    )
    version = forms.IntegerField(widget=forms.HiddenInput)
