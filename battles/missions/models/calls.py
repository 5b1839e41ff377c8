from typing import Self

from django.db import models
from django.urls import reverse

from battles.missions.terms import Manner
from battles.rooms.models import Post
from characters.models import Quester
from characters.rules import limits
from characters.rules.abilities import Ability
from characters.rules.dice import Roll, Target
from ssq_site.campaigns.formats import ROLL
from ssq_site.campaigns.models import Campaign, Member


class CalledTestQuerySet(models.QuerySet["CalledTest"]):
    def heard_by(self, member: Member) -> Self:
        posts = Post.objects.heard_by(member).filter(pk=models.OuterRef("post"), is_deleted=False)
        return self.filter(models.Q(post=None) | models.Exists(posts))


class CalledTest(models.Model):
    """A test that the GM asks of some Questers, outside a battle."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="called_tests")
    # Release 0.1.0 had no rooms, so its tests have none.
    post = models.OneToOneField(Post, models.CASCADE, null=True, related_name="test")
    ability = models.CharField(
        max_length=20, choices=[(ability.value, ability.label) for ability in Ability]
    )
    target = models.PositiveSmallIntegerField()
    manner = models.CharField(max_length=10, choices=Manner, default=Manner.OPEN)
    rival = models.CharField(max_length=limits.NAME, blank=True)
    rival_roll_data = models.JSONField(null=True)
    purpose = models.CharField(max_length=limits.NAME, blank=True)
    is_ended = models.BooleanField(default=False)  # the GM stopped waiting for the rest
    key = models.UUIDField()
    created_at = models.DateTimeField(auto_now_add=True)

    objects = CalledTestQuerySet.as_manager()

    class Meta:
        ordering = ["-id"]
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="called_once")]

    def __str__(self) -> str:
        return f"{Ability(self.ability).label} {'contest' if self.is_contest else 'test'}"

    def get_absolute_url(self) -> str:
        return f"{reverse('missions:tests', args=[self.campaign_id])}#test-{self.pk}"

    @property
    def is_contest(self) -> bool:
        return self.manner == Manner.CONTEST

    @property
    def difficulty(self) -> str:
        """The target's name, if it has one."""
        return Target(self.target).label if self.target in list(Target) else ""

    @property
    def rival_roll(self) -> Roll | None:
        return ROLL.unpack(self.rival_roll_data) if self.rival_roll_data else None


class Attempt(models.Model):
    """One Quester's part in a test."""

    test = models.ForeignKey(CalledTest, models.CASCADE, related_name="attempts")
    quester = models.ForeignKey(Quester, models.CASCADE, related_name="attempts")
    roll_data = models.JSONField(null=True)
    stand_in = models.CharField(max_length=limits.NAME, blank=True)  # who rolled, if not its player

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["test", "quester"], name="attempt_once")]

    def __str__(self) -> str:
        return f"{self.quester}’s {self.test}"

    @property
    def roll(self) -> Roll | None:
        return ROLL.unpack(self.roll_data) if self.roll_data else None

    @property
    def is_due(self) -> bool:
        return not (self.roll_data or self.test.is_ended or self.quester.retired)
