from typing import Self

from django.db import models
from django.urls import reverse

from battles.log.models import Battle
from characters.models import LedgerRow, Quester
from characters.rules import limits
from characters.rules.health import Mode
from characters.rules.refusal import Refusal
from ssq_site.campaigns.models import Campaign


class MissionQuerySet(models.QuerySet["Mission"]):
    def planned(self) -> Self:
        """Soonest first, and then those with no date."""
        return self.filter(is_closed=False).order_by(
            models.F("starts_at").asc(nulls_last=True), "id"
        )

    def closed(self) -> Self:
        return self.filter(is_closed=True).order_by("-closed_at", "-id")


class Mission(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="missions")
    name = models.CharField(max_length=limits.NAME)
    briefing = models.TextField(blank=True)
    secret_notes = models.TextField(blank=True)
    starts_at = models.DateTimeField(null=True)
    zone = models.CharField(max_length=64, default="UTC")  # the one the date was typed in
    mode = models.CharField(
        max_length=10, choices=[(mode.value, mode.label) for mode in Mode], default=Mode.HP.value
    )
    keeps_health = models.BooleanField(default=True)  # from one battle to the next
    party = models.ManyToManyField(Quester, related_name="missions")
    is_closed = models.BooleanField(default=False)
    closed_at = models.DateTimeField(null=True)
    closing_key = models.UUIDField(null=True)  # also the key of the ledger rows that it paid
    version = models.PositiveIntegerField(default=1)
    key = models.UUIDField()
    created_at = models.DateTimeField(auto_now_add=True)

    objects = MissionQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="mission_once")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("missions:mission", args=[self.pk])

    def get_running_battles(self) -> models.QuerySet[Battle]:
        return self.battles.filter(is_in_setup=False, result="").order_by("pk")

    def has_paid_out(self) -> bool:
        """Takes the mission's lock, so that the answer holds until the transaction ends."""
        now = Mission.objects.select_for_update(no_key=True).filter(pk=self.pk).first()
        if not now:
            raise Refusal(f"{self} has been deleted.")
        return now.is_closed


class Loot(models.Model):
    """What a mission's row of the ledger gave, as it was that day: the row itself counts uses."""

    row = models.OneToOneField(LedgerRow, models.CASCADE, primary_key=True)
    name = models.CharField(max_length=limits.NAME)
    pieces = models.PositiveSmallIntegerField()

    def __str__(self) -> str:
        return f"{self.pieces} × {self.name}"
