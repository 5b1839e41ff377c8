"""Someone in the cast."""

from crispy_forms.layout import Div
from django import forms

from characters.forms.questers import PortraitField
from characters.models.questers import COLOURS
from ssq_site.core.fields import LineField, TalkField, TextField
from ssq_site.core.forms import Form, OnceForm


class _CastFields(Form):
    name = LineField()
    colour = forms.ChoiceField(
        choices=[(colour, colour.title()) for colour in COLOURS], widget=forms.RadioSelect
    )
    picture = PortraitField(
        required=False, help_text="Without one, they are drawn from their name."
    )
    known = TalkField(label="What the players know", required=False)
    secret_notes = TextField(required=False, help_text="Only GMs can read these.")
    is_met = forms.BooleanField(
        label="The players have met them",
        required=False,
        help_text="Until then, they are a secret. Speaking as them to everyone also counts.",
    )


_SECRETS = Div("secret_notes", css_class="note warning")


class CastForm(OnceForm, _CastFields):
    layout = ("name", "colour", "picture", "known", _SECRETS, "is_met")


class EditCastForm(_CastFields):
    layout = ("name", "colour", "picture", "drops_picture", "known", _SECRETS, "is_met")

    drops_picture = forms.BooleanField(label="Remove the portrait", required=False)
    version = forms.IntegerField(widget=forms.HiddenInput)
