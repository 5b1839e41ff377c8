from pathlib import Path
from uuid import uuid4

from django.conf import settings
from django.db import models
from django.urls import reverse

from ssq_site.accounts.models import User
from ssq_site.campaigns.models import Campaign

from .archives import scratch


class Import(models.Model):
    """A campaign file on its way in. It ends by being done, or with a refusal."""

    user = models.ForeignKey(User, models.CASCADE, related_name="imports")
    key = models.UUIDField(unique=True)
    campaign_key = models.UUIDField(default=uuid4)
    tries = models.PositiveSmallIntegerField(default=0)
    step = models.CharField(max_length=80, blank=True)
    percent = models.PositiveSmallIntegerField(default=0)
    is_done = models.BooleanField(default=False)
    refusal = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"An import by {self.user}"

    def get_absolute_url(self) -> str:
        return reverse("transfer:progress", args=[self.pk])

    @property
    def is_under_way(self) -> bool:
        return not (self.is_done or self.refusal)

    @property
    def campaign(self) -> Campaign | None:
        return Campaign.objects.filter(key=self.campaign_key).first()

    @property
    def folder(self) -> Path:
        """Named as scratch, so that it is swept up if its row is ever lost."""
        return Path(settings.DATA_DIR) / f"{scratch.PREFIX}{self.campaign_key}"

    @property
    def upload(self) -> Path:
        return self.folder / "upload.zip"
