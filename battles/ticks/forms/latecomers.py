from django import forms
from django.http import QueryDict

from characters.forms.party import QuestersField, offer
from ssq_site.campaigns.models import Campaign
from ssq_site.core.forms import OnceForm


class TakeAlongForm(OnceForm):
    questers = QuestersField(label="Who")
    in_room = forms.BooleanField(required=False)

    def __init__(self, data: QueryDict, campaign: Campaign) -> None:
        super().__init__(data)
        offer(self, "questers", campaign.questers.in_play())
