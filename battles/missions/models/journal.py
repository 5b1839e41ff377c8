from django.db import models
from django.urls import reverse

from characters.rules import limits
from ssq_site.accounts.models import User
from ssq_site.campaigns.models import Campaign

from .missions import Mission


class Recap(models.Model):
    """An entry of the journal. A long mission may have several, and an interlude has no mission."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="recaps")
    mission = models.ForeignKey(Mission, models.SET_NULL, null=True, related_name="recaps")
    title = models.CharField(max_length=limits.NAME)
    text = models.TextField()
    author = models.CharField(max_length=limits.NAME)
    chapter = models.PositiveIntegerField(null=True)  # its number, if it was drafted from a room
    public_token = models.CharField(max_length=32, blank=True, db_index=True)  # empty: not public
    version = models.PositiveIntegerField(default=1)
    key = models.UUIDField()
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-id"]
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="recap_once")]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("missions:recap", args=[self.pk])

    @property
    def heading(self) -> str:
        return f"Chapter {self.chapter}: {self.title}" if self.chapter else self.title

    @property
    def public_url(self) -> str:
        return reverse("missions:public", args=[self.public_token]) if self.public_token else ""


class Comment(models.Model):
    recap = models.ForeignKey(Recap, models.CASCADE, related_name="comments")
    author = models.ForeignKey(User, models.PROTECT, related_name="comments")
    text = models.TextField()
    key = models.UUIDField()
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["recap", "key"], name="comment_once")]

    def __str__(self) -> str:
        return self.text

    def get_absolute_url(self) -> str:
        return f"{self.recap.get_absolute_url()}#comment-{self.pk}"
