from django.db import models
from django.urls import reverse

from battles.log.models import Entry
from battles.ticks import formats
from battles.ticks.engine.fighters import Profile
from characters.models import Portrait
from characters.rules.health import ENEMY_LIVES
from ssq_site.campaigns.models import Campaign


class Enemy(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="enemies")
    profile_data = models.JSONField()
    lives = models.PositiveSmallIntegerField(default=ENEMY_LIVES)
    version = models.PositiveIntegerField(default=1)
    key = models.UUIDField()  # of the last request that changed it

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.profile.name

    def get_absolute_url(self) -> str:
        return reverse("ticks:enemy", args=[self.pk])

    @property
    def profile(self) -> Profile:
        return formats.PROFILE.unpack(self.profile_data)


class DexEntry(models.Model):
    """What a scan showed. It stands unless its entry is undone."""

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="scans")
    profile_data = models.JSONField()

    def __str__(self) -> str:
        return self.profile.name

    @property
    def profile(self) -> Profile:
        return formats.PROFILE.unpack(self.profile_data)


Portrait.held_in(Enemy, "profile_data", campaign="campaign")
Portrait.held_in(DexEntry, "profile_data", campaign="entry__battle__campaign")
