"""Keeping an uploaded backdrop for as long as a stage or a battle shows it."""

from django.db.models import TextField
from django.db.models.functions import Cast

from battles.log.models import Entry
from battles.rooms.models import Handout
from battles.rooms.services import handouts
from ssq_site.campaigns.models import Campaign

from .models import Backdrop


def add(campaign: Campaign, webp: bytes) -> str:
    """Gives its address. It counts towards the campaign's pictures."""
    return Backdrop.url(Backdrop.objects.create(handout=handouts.add(campaign, webp)).pk)


def delete_unused(campaign: Campaign) -> None:
    # Listed before their holders are, so that one which is being added just now is safe.
    backdrops = list(Backdrop.objects.filter(handout__campaign=campaign))
    shown = {own.stage.backdrop_url for own in campaign.own_stages.all()}
    entries = Entry.objects.filter(battle__campaign=campaign).annotate(
        events=Cast("events_data", TextField()), snapshot=Cast("snapshot_data", TextField())
    )
    for backdrop in backdrops:
        token = backdrop.token
        logged = entries.filter(events__contains=token) | entries.filter(snapshot__contains=token)
        if Backdrop.url(token) not in shown and not logged.exists():
            Handout.objects.filter(pk=backdrop.handout_id).only("pk").delete()
