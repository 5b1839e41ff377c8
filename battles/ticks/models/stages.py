from django.db import models
from django.urls import reverse

from battles.rooms.models import Handout
from battles.ticks import formats
from battles.ticks.engine.stages import Stage
from ssq_site.campaigns.models import Campaign
from ssq_site.core.tokens import new_token


class OwnStage(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="own_stages")
    stage_data = models.JSONField()
    version = models.PositiveIntegerField(default=1)
    key = models.UUIDField()  # of the last request that changed it

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.stage.name

    def get_absolute_url(self) -> str:
        return reverse("ticks:stage", args=[self.pk])

    @property
    def stage(self) -> Stage:
        return formats.STAGE.unpack(self.stage_data)


class Backdrop(models.Model):
    """An address, which cannot be guessed, at which spectators too can see a picture."""

    token = models.CharField(max_length=32, primary_key=True, default=new_token)
    handout = models.OneToOneField(Handout, models.CASCADE, related_name="backdrop")

    def __str__(self) -> str:
        return self.token

    @staticmethod
    def url(token: str | None) -> str:
        return reverse("ticks:backdrop", args=[token]) if token else ""
