from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import Self

from django.db import models
from django.db.models.query import ModelIterable
from django.urls import reverse

from characters import formats
from characters.rules import limits
from characters.rules.abilities import Ability, get_better_attack
from characters.rules.creation import Build
from characters.rules.drafts import Draft
from characters.rules.moves import MOVE_SLOTS, Move
from characters.rules.sheet import Sheet
from ssq_site.accounts.models import User
from ssq_site.campaigns.models import Campaign

from .gear import Gear
from .holdings import Holdings, holdings_of
from .moves import BrawlMove
from .portraits import Portrait

COLOURS = ("red", "orange", "gold", "green", "teal", "blue", "purple", "pink")


class _WithHoldings(ModelIterable):  # type: ignore[type-arg]
    def __iter__(self) -> Iterator[Quester]:
        questers = list(super().__iter__())
        held = holdings_of([quester.pk for quester in questers])
        for quester in questers:
            quester.holdings = held[quester.pk]
        return iter(questers)


class QuesterQuerySet(models.QuerySet["Quester"]):
    def in_play(self) -> Self:
        return self.filter(build_data__isnull=False, retired=False)

    def with_books(self) -> Self:
        """What a Quester's totals are worked out from."""
        questers = self.select_related("weapon").prefetch_related("badges")
        questers._iterable_class = _WithHoldings  # a prefetch would bring the rows, not their sums
        return questers

    def with_sheets(self) -> Self:
        """Everything that a sheet shows, in the same number of queries for any party."""
        return self.with_books().select_related("owner", "campaign").prefetch_related("moves")


class Quester(models.Model):
    """Choices only: every total is worked out. A reopened build has both a build and a draft."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="questers")
    owner = models.ForeignKey(User, models.PROTECT, related_name="questers")
    name = models.CharField(max_length=limits.NAME, blank=True)
    colour = models.CharField(max_length=20, default=COLOURS[0])
    figure = models.CharField(max_length=20, blank=True)  # its parts; empty: its name picks them
    bio = models.TextField(blank=True)
    portrait = models.ForeignKey(Portrait, models.SET_NULL, null=True, related_name="+")
    form_portrait = models.ForeignKey(Portrait, models.SET_NULL, null=True, related_name="+")
    build_data = models.JSONField(null=True)
    draft_data = models.JSONField(null=True)
    starter = models.CharField(max_length=20, blank=True)  # the starting build that it began as
    stamps = models.JSONField(default=dict)  # who last saved each step of the builder
    badges = models.ManyToManyField(Gear, related_name="wearers")  # those equipped
    weapon = models.ForeignKey(Gear, models.RESTRICT, null=True, related_name="wielders")
    retired = models.BooleanField(default=False)
    share_token = models.CharField(max_length=32, blank=True, db_index=True)  # empty: not shared
    key = models.UUIDField(unique=True)
    created_at = models.DateTimeField(auto_now_add=True)

    objects = QuesterQuerySet.as_manager()

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name or "Unnamed Quester"

    def get_absolute_url(self) -> str:
        return reverse("characters:sheet", args=[self.pk])

    @property
    def portrait_url(self) -> str:
        return Portrait.url(self.portrait_id)

    @property
    def form_portrait_url(self) -> str:
        """Shown in its second form."""
        return Portrait.url(self.form_portrait_id)

    @property
    def share_url(self) -> str:
        return reverse("characters:shared", args=[self.share_token]) if self.share_token else ""

    @property
    def is_built(self) -> bool:
        return self.build_data is not None

    @property
    def is_open(self) -> bool:
        """Whether the builder can change it."""
        return self.draft_data is not None

    @property
    def draft(self) -> Draft:
        return formats.DRAFT.unpack(self.draft_data) if self.draft_data else Draft(self.build)

    @property
    def build(self) -> Build:
        return formats.BUILD.unpack(self.build_data) if self.build_data else Build()

    @cached_property
    def holdings(self) -> Holdings:
        return holdings_of([self.pk])[self.pk]

    @property
    def better_attack(self) -> Ability | None:
        level = self.sheet_without_moves.level if self.is_built else self.draft.build.level
        return get_better_attack(level)

    @cached_property
    def sheet_without_moves(self) -> Sheet:
        """All that its books decide."""
        badges = tuple(gear.design for gear in self.badges.all())
        weapons = {held.gear.pk: held.as_owned for held in self.holdings.weapons}
        weapon = weapons.pop(self.weapon_id, None) if self.weapon_id else None
        return Sheet(self.build, self.holdings.growth, badges, weapon, tuple(weapons.values()))

    @cached_property
    def sheet(self) -> Sheet:
        slots = tuple(brawl_move.as_slot() for brawl_move in self.slots)
        return replace(self.sheet_without_moves, slots=slots)

    @property
    def slots(self) -> list[BrawlMove]:
        """All four, the empty ones unsaved."""
        filled = {move.slot: move for move in self.moves.all()}
        numbers = range(1, MOVE_SLOTS + 1)
        return [filled.get(slot) or BrawlMove(quester=self, slot=slot) for slot in numbers]

    @property
    def moves_waiting(self) -> int:
        return sum(slot.is_waiting for slot in self.moves.all())

    @property
    def moves_in_play(self) -> list[Move]:
        return [slot.in_play for slot in self.sheet.slots if slot.in_play]
