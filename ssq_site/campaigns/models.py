from datetime import datetime, timedelta
from typing import Self

from django.db import models
from django.urls import reverse
from django.utils import timezone

from characters.rules import limits
from characters.rules.dice import Roll
from characters.rules.options import Options
from ssq_site.accounts.models import User
from ssq_site.core.tokens import new_token

from . import formats

RESTORABLE_FOR = timedelta(days=30)


class Campaign(models.Model):
    name = models.CharField(max_length=limits.NAME)
    pitch = models.TextField(blank=True)
    invitation = models.CharField(max_length=32, unique=True, default=new_token)
    options_data = models.JSONField(null=True)
    # 1 is release 0.1.0's. Once it is up to date, a figure from back then is the GM's choice.
    house_edition = models.PositiveSmallIntegerField(default=1)
    version = models.PositiveIntegerField(default=1)
    key = models.UUIDField(unique=True)
    shows_arena = models.BooleanField(default=True)
    created_at = models.DateTimeField(auto_now_add=True)
    archived_at = models.DateTimeField(null=True)  # it can be read, but not changed
    deleted_at = models.DateTimeField(null=True)  # it is gone, but its founder can still restore it

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("home:campaign", args=[self.pk])

    @property
    def options(self) -> Options:
        return formats.OPTIONS.unpack(self.options_data) if self.options_data else Options()

    @property
    def invitation_url(self) -> str:
        return reverse("campaigns:join", args=[self.invitation])

    @property
    def has_empty_seats(self) -> bool:
        return self.members.filter(seat__isnull=False).exists()

    @property
    def founder(self) -> Member | None:
        """If it has none, its longest-standing GM stands in."""
        return self.members.filter(is_gm=True).order_by("-is_founder", "pk").first()

    @property
    def is_in_play(self) -> bool:
        return not (self.archived_at or self.deleted_at)

    @property
    def erased_at(self) -> datetime | None:
        return self.deleted_at + RESTORABLE_FOR if self.deleted_at else None

    @property
    def is_restorable(self) -> bool:
        return bool(self.erased_at and timezone.now() < self.erased_at)


class Member(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="members")
    user = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    is_gm = models.BooleanField(default=False)
    is_founder = models.BooleanField(default=False)  # the one GM whom no other can demote or remove
    joined_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "user"], name="member_once")]

    def __str__(self) -> str:
        return self.user.name


class Seat(models.Model):
    """A member of an imported campaign who has not come yet. The link hands over what is theirs."""

    member = models.OneToOneField(Member, models.CASCADE, related_name="seat")
    token = models.CharField(max_length=32, unique=True, default=new_token)

    def __str__(self) -> str:
        return f"The seat of {self.member}"

    def get_absolute_url(self) -> str:
        return reverse("transfer:claim", args=[self.token])


class WebhookQuerySet(models.QuerySet["Webhook"]):
    def listening(self) -> Self:
        return self.filter(
            is_gone=False, is_paused=False, campaign__archived_at=None, campaign__deleted_at=None
        )


class Webhook(models.Model):
    """A Discord channel that hears from the campaign. Its address is a secret of the GMs."""

    class Topic(models.TextChoices):
        TURNS = "turns"
        APPROVALS = "approvals"
        RESULTS = "results"
        MENTIONS = "mentions"
        POSTS = "posts", "New posts after a lull"

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="webhook")
    url = models.CharField(max_length=300)
    topics = models.JSONField(default=list)
    site = models.CharField(max_length=300)  # this site's address as the GM reached it, for links
    is_gone = models.BooleanField(default=False)
    is_paused = models.BooleanField(default=False)  # by a restore, until a GM saves it again
    trouble = models.TextField(blank=True)

    objects = WebhookQuerySet.as_manager()

    def __str__(self) -> str:
        return f"The webhook of {self.campaign}"


class News(models.Model):
    """A line of the campaign's feed, which every member reads."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="news")
    text = models.TextField()
    url = models.CharField(max_length=200, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.text


class LoggedRoll(models.Model):
    """A line of release 0.1.0's dice log. Rooms and battles keep their own rolls."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="rolls")
    roller = models.CharField(max_length=limits.NAME)
    colour = models.CharField(max_length=20)
    roll_data = models.JSONField()
    key = models.UUIDField()
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-id"]
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="roll_once")]

    def __str__(self) -> str:
        return f"{self.roller} rolls {self.roll.pool.why}"

    @property
    def roll(self) -> Roll:
        return formats.ROLL.unpack(self.roll_data)
