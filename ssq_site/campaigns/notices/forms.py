from django import forms

from ssq_site.campaigns.models import Webhook
from ssq_site.core.fields import LineField
from ssq_site.core.forms import Form

from .discord import ADDRESS


class WebhookForm(Form):
    marks_optional = False

    url = LineField(
        label="Webhook address",
        max_length=300,
        required=False,
        help_text="In Discord: Edit Channel, Integrations, Webhooks, Copy Webhook URL. "
        "Leave it empty to stop posting.",
    )
    topics = forms.MultipleChoiceField(
        label="Post about",
        choices=Webhook.Topic.choices,
        initial=Webhook.Topic.values,
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )

    def clean_url(self) -> str:
        url: str = self.cleaned_data["url"].rstrip("/")
        if url and not ADDRESS.fullmatch(url):
            raise forms.ValidationError(
                "Only Discord’s own addresses work. They begin https://discord.com/api/webhooks/."
            )
        return url
