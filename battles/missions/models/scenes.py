from fractions import Fraction
from typing import ClassVar

from django.db import models
from django.urls import reverse

from battles.log.models import Battle
from battles.missions.terms import TERMS, Terms
from battles.rooms.models import CastMember, Handout, Post
from battles.rooms.services.giving import Reward
from characters.models import Gear
from characters.rules import limits

from .missions import Mission


class Scene(models.Model):
    """A step of a mission's run-sheet, which only GMs see."""

    mission = models.ForeignKey(Mission, models.CASCADE, related_name="scenes")
    position = models.PositiveIntegerField()
    title = models.CharField(max_length=limits.NAME)
    heading = models.ForeignKey(Post, models.SET_NULL, null=True, related_name="+")  # its last
    key = models.UUIDField()

    class Meta:
        ordering = ["position", "id"]
        constraints = [models.UniqueConstraint(fields=["mission", "key"], name="scene_once")]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse(
            "missions:run_sheet",
            args=[self.mission_id],
            query={"scene": self.pk},
            fragment=f"scene-{self.pk}",
        )


class Part(models.Model):
    """Revealing one copies it into a post, so later edits change nothing that was shown."""

    class Kind(models.TextChoices):
        PICTURE = "picture"
        WORDS = "words", "Words to read out"
        NOTES = "notes", "Secret notes"
        CAST = "cast", "Someone from the cast"
        TEST = "test"
        TRAP = "trap"
        BATTLE = "battle"
        LOOT = "loot"

    VERBS: ClassVar[dict[str, str]] = {
        Kind.TEST: "Call it",
        Kind.TRAP: "Spring it",
        Kind.LOOT: "Give it",
    }

    scene = models.ForeignKey(Scene, models.CASCADE, related_name="parts")
    position = models.PositiveIntegerField()
    kind = models.CharField(max_length=10, choices=Kind)
    text = models.TextField(blank=True)
    handout = models.ForeignKey(Handout, models.SET_NULL, null=True, related_name="parts")
    cast_member = models.ForeignKey(CastMember, models.CASCADE, null=True, related_name="+")
    terms_data = models.JSONField(null=True)
    damage = models.PositiveSmallIntegerField(default=0)
    battle = models.ForeignKey(Battle, models.CASCADE, null=True, related_name="+")
    coins = models.PositiveIntegerField(default=0)
    exp_halves = models.PositiveIntegerField(default=0)
    gear = models.ForeignKey(Gear, models.SET_NULL, null=True, related_name="+")
    pieces = models.PositiveSmallIntegerField(default=1)
    posts = models.ManyToManyField(Post, related_name="+")  # each time that it was revealed
    version = models.PositiveIntegerField(default=1)
    key = models.UUIDField()

    class Meta:
        ordering = ["position", "id"]
        constraints = [models.UniqueConstraint(fields=["scene", "key"], name="part_once")]

    def __str__(self) -> str:
        return self.get_kind_display()

    @property
    def terms(self) -> Terms | None:
        return TERMS.unpack(self.terms_data) if self.terms_data else None

    @property
    def reward(self) -> Reward:
        loot = ((self.gear, self.pieces),) if self.gear else ()
        return Reward(Fraction(self.exp_halves, 2), self.coins, loot)

    @property
    def verb(self) -> str:
        return self.VERBS.get(self.kind, "Reveal")

    @property
    def is_for_questers(self) -> bool:
        """It happens to them, and is not only shown to their players."""
        return self.kind in self.VERBS

    @property
    def shown_to(self) -> list[str]:
        shown = (post for post in self.posts.all() if not post.is_deleted)
        return list(dict.fromkeys(post.told_to or "everyone" for post in shown))

    @property
    def last_post_id(self) -> int:
        return max((post.pk for post in self.posts.all()), default=0)

    @property
    def is_repeat_forbidden(self) -> bool:
        """A closed mission pays nothing twice."""
        return self.kind == self.Kind.LOOT and self.scene.mission.is_closed and bool(self.shown_to)
