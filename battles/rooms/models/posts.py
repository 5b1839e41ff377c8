from functools import cached_property
from typing import Self

from django.db import models
from django.urls import reverse

from battles.log.models import Battle
from battles.rooms import formats
from battles.rooms.rolls import Rolled
from characters.models import Quester
from characters.rules import limits
from ssq_site.accounts.models import User
from ssq_site.campaigns.models import Member

from .cast import CastMember, Handout
from .rooms import Room


def _lists(field: str, user_id: int) -> models.Exists:
    rows = getattr(Post, field).through.objects
    return models.Exists(rows.filter(post=models.OuterRef("pk"), user=user_id))


class PostQuerySet(models.QuerySet["Post"]):
    def heard_by(self, member: Member | None) -> Self:
        """Every page, poll, search and count goes through this. None is a spectator."""
        return self.filter(self.audience(member))

    @staticmethod
    def audience(member: Member | None) -> models.Q:
        if member and member.is_gm:
            return models.Q()
        public = models.Q(is_private=False)
        return public | models.Q(_lists("hearers", member.user_id)) if member else public

    def standing(self) -> Self:
        """Rolls outlast their words."""
        return self.filter(models.Q(is_deleted=False) | models.Q(rolls_data__isnull=False))

    def marked_for(self, user_id: int) -> Self:
        return self.annotate(is_for_reader=_lists("mentioned", user_id))


class Post(models.Model):
    """Its words can change or go. Its place, its audience and its rolls never do."""

    class Kind(models.TextChoices):
        SAY = "say"
        EMOTE = "emote"
        OUT_OF_CHARACTER = "ooc"
        NARRATION = "narration"
        SCENE = "scene"
        PICTURE = "picture"
        CAST = "cast"
        TEST = "test"
        GIFT = "gift"
        HEALTH = "health"
        NOTE = "note"
        BATTLE = "battle"
        RESULT = "result"

    TALK = (Kind.SAY, Kind.EMOTE, Kind.OUT_OF_CHARACTER, Kind.NARRATION)
    REVEALED = (Kind.SCENE, Kind.PICTURE, Kind.CAST)

    room = models.ForeignKey(Room, models.CASCADE, related_name="posts", db_index=False)
    # Its id in URLs and pages. Public posts count from 1, and a private one has a random number.
    number = models.PositiveIntegerField()
    position = models.PositiveIntegerField()  # the room's version when it was posted; never shown
    version = models.PositiveIntegerField()  # and when it last changed
    kind = models.CharField(max_length=20, choices=Kind)
    author = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    # The speaker, as it was that day. With no name, it is the author.
    name = models.CharField(max_length=limits.NAME, blank=True)
    colour = models.CharField(max_length=20, default="slate")
    quester = models.ForeignKey(Quester, models.SET_NULL, null=True, related_name="+")
    cast_member = models.ForeignKey(CastMember, models.SET_NULL, null=True, related_name="+")
    text = models.TextField(blank=True)
    why = models.TextField(blank=True)  # the story behind a gift or a trap, whose text is its sums
    rolls_data = models.JSONField(null=True)
    handout = models.ForeignKey(Handout, models.SET_NULL, null=True, related_name="posts")
    battle = models.ForeignKey(Battle, models.SET_NULL, null=True, related_name="posts")
    url = models.CharField(max_length=200, blank=True)  # a page that members can go on to
    is_private = models.BooleanField(default=False)  # for its hearers and the GMs
    hearers = models.ManyToManyField(User, related_name="+")
    told_to = models.TextField(blank=True)  # who those are, in words
    mentioned = models.ManyToManyField(User, related_name="mentions")
    editor = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")  # its last
    is_deleted = models.BooleanField(default=False)  # the row stays, to tell open pages so
    key = models.UUIDField()  # shared with the ledger rows that it wrote
    created_at = models.DateTimeField(auto_now_add=True)

    objects = PostQuerySet.as_manager()

    class Meta:
        ordering = ["-position"]
        constraints = [
            models.UniqueConstraint(fields=["room", "number"], name="post_numbered_once"),
            models.UniqueConstraint(fields=["room", "position"], name="post_positioned_once"),
            models.UniqueConstraint(fields=["room", "key"], name="post_sent_once"),
        ]
        indexes = [
            models.Index(fields=["room", "version"], name="posts_changed"),
            models.Index(fields=["room", "kind", "position"], name="posts_of_a_kind"),
        ]

    def __str__(self) -> str:
        return f"Post {self.number}"

    def get_absolute_url(self) -> str:
        return f"{reverse('rooms:post', args=[self.room_id, self.number])}#post-{self.number}"

    @cached_property
    def rolls(self) -> tuple[Rolled, ...]:
        return formats.ROLLS.unpack(self.rolls_data) if self.rolls_data else ()

    @property
    def speaker(self) -> str:
        return self.name or (self.author.name if self.author else "")

    @property
    def portrait_url(self) -> str:
        face = self.quester or self.cast_member
        return face.portrait_url if face else ""

    @property
    def figure(self) -> str:
        return self.quester.figure if self.quester else ""

    @property
    def is_talk(self) -> bool:
        return self.kind in self.TALK

    @property
    def is_gone(self) -> bool:
        return self.is_deleted and not self.rolls_data


class Bookmark(models.Model):
    """Where a member stopped reading."""

    room = models.ForeignKey(Room, models.CASCADE, related_name="bookmarks")
    member = models.ForeignKey(Member, models.CASCADE, related_name="bookmarks")
    number = models.PositiveIntegerField(default=0)  # compared with `Post.position`

    class Meta:
        constraints = [models.UniqueConstraint(fields=["room", "member"], name="bookmark_once")]

    def __str__(self) -> str:
        return f"Read up to {self.number}"
