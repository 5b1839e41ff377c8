from django.db import models
from django.urls import reverse

from characters.models import Portrait
from ssq_site.accounts.models import User
from ssq_site.campaigns.approvals import Revised, Version
from ssq_site.campaigns.models import Campaign

from . import formats
from .engine import wording
from .engine.dungeoneers import Sheet
from .engine.stage import Stage


class Dungeoneer(Revised["SheetVersion"], models.Model):
    """A player's own. Its versions hold everything that was said about it."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="dungeoneers")
    owner = models.ForeignKey(User, models.PROTECT, related_name="dungeoneers")
    latest = models.OneToOneField("SheetVersion", models.SET_NULL, null=True, related_name="+")
    in_play = models.OneToOneField("SheetVersion", models.SET_NULL, null=True, related_name="+")
    key = models.UUIDField(unique=True)

    noun = "dungeoneer"

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.shown.sheet.name

    def get_absolute_url(self) -> str:
        return reverse("arena:dungeoneer", args=[self.pk])

    @property
    def shown(self) -> SheetVersion:
        version = self.in_play or self.latest
        assert version, "A dungeoneer is made together with its first version."
        return version


class SheetVersion(Version):
    dungeoneer = models.ForeignKey(Dungeoneer, models.CASCADE, related_name="versions")
    sheet_data = models.JSONField()

    class Meta(Version.Meta):
        constraints = [
            models.UniqueConstraint(fields=["dungeoneer", "number"], name="sheet_version_once")
        ]

    def __str__(self) -> str:
        return f"{self.sheet.name}, version {self.number}"

    @property
    def sheet(self) -> Sheet:
        return formats.SHEET.unpack(self.sheet_data)

    @property
    def facts(self) -> dict[str, str]:
        return wording.facts(self.sheet)


Portrait.held_in(SheetVersion, "sheet_data", campaign="dungeoneer__campaign")


class StageDesign(models.Model):
    """A GM's copy of the stage. A match takes a copy of its own, which later edits leave alone."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="stages")
    stage_data = models.JSONField()
    version = models.PositiveIntegerField(default=1)
    key = models.UUIDField(unique=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.stage.name

    def get_absolute_url(self) -> str:
        return reverse("arena:stage", args=[self.pk])

    @property
    def stage(self) -> Stage:
        return formats.STAGE.unpack(self.stage_data)
