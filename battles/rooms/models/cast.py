from django.db import models
from django.urls import reverse

from characters.models import Portrait
from characters.rules import limits
from ssq_site.campaigns.models import Campaign


class CastMember(models.Model):
    """Someone whom the GM voices."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="cast")
    name = models.CharField(max_length=limits.NAME)
    colour = models.CharField(max_length=20)
    portrait = models.ForeignKey(Portrait, models.SET_NULL, null=True, related_name="+")
    known = models.TextField(blank=True)  # to the players, once they have met
    secret_notes = models.TextField(blank=True)
    is_met = models.BooleanField(default=False)
    version = models.PositiveIntegerField(default=1)
    key = models.UUIDField()

    class Meta:
        ordering = ["name", "id"]
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="cast_once")]

    def __str__(self) -> str:
        return self.name

    @property
    def portrait_url(self) -> str:
        return Portrait.url(self.portrait_id)


class Handout(models.Model):
    """A picture of a scene. Players reach it only through a post that they may read."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="handouts")
    webp = models.BinaryField()

    def __str__(self) -> str:
        return f"Picture {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("rooms:handout", args=[self.campaign_id, self.pk])
