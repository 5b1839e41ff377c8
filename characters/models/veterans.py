from django.db import models
from django.urls import reverse

from characters import formats
from characters.rules import limits
from characters.rules.dossier import Dossier
from ssq_site.accounts.models import User
from ssq_site.campaigns.approvals import Request, Status
from ssq_site.campaigns.models import Campaign


class Veteran(Request, models.Model):
    """An imported sheet with more than a new Quester has. It is no Quester until a GM agrees."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="veterans")
    owner = models.ForeignKey(User, models.CASCADE, related_name="veterans")
    name = models.CharField(max_length=limits.NAME)
    source = models.TextField()  # the sheet as it was sent
    dossier_data = models.JSONField()
    status = models.CharField(max_length=20, choices=Status, default=Status.PROPOSED)
    comment = models.TextField(blank=True)  # the GM's
    quester = models.OneToOneField(
        "characters.Quester", models.CASCADE, null=True, related_name="+"
    )
    key = models.UUIDField(unique=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("characters:veteran", args=[self.pk])

    @property
    def dossier(self) -> Dossier:
        return formats.DOSSIER.unpack(self.dossier_data)

    @property
    def not_waiting(self) -> str:
        return f"{self} is no longer waiting for an answer."
