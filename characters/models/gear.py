from collections.abc import Iterable
from typing import Any, Self
from uuid import uuid4

from django.db import models

from characters import formats
from characters.rules import limits
from characters.rules.catalogue import WARES
from characters.rules.gear import Design
from characters.rules.shelves import letters_of, spellings
from characters.rules.words import normalize_for_search
from ssq_site.campaigns.models import Campaign
from ssq_site.core.text import mended

LABELS = ("kind", "tokens", "letters", "words")


def new_lineage() -> str:
    return uuid4().hex


def labels_of(design: Design) -> dict[str, Any]:
    """What a search of the database needs to know of a design."""
    return {
        "kind": design.kind.value,
        "tokens": design.tokens,
        "letters": letters_of(design.name),
        "words": normalize_for_search(" ".join([design.name, design.kind, *design.sentences])),
    }


class GearQuerySet(models.QuerySet["Gear"]):
    def search(self, query: str) -> Self:
        """By name, kind and what it does."""
        words = set(normalize_for_search(mended(query[: limits.NAME])).split())
        return self.filter(*(models.Q(words__contains=word) for word in words))

    def spelt_like(self, *names: str) -> Self:
        """Case, accents, punctuation and a plural make no difference."""
        return self.filter(letters__in=[each for name in names for each in spellings(name)])

    def starting(self) -> Self:
        """What has become of the starting catalogue."""
        return self.filter(origin__in=[ware.design.name for ware in WARES])

    def bulk_create(self, objs: Iterable[Any], *args: Any, **kwargs: Any) -> list[Any]:
        return super().bulk_create([gear.labelled() for gear in objs], *args, **kwargs)


class Gear(models.Model):
    """A badge, item or weapon of one campaign. Owned gear is retired, never deleted."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="gear")
    design_data = models.JSONField()
    # Its name in the starting catalogue, which survives a renaming. Empty for the GM's own.
    origin = models.CharField(max_length=limits.NAME, blank=True)
    # What a specialty knows a weapon by. An upgrade keeps it, and so does a move to another site.
    lineage = models.CharField(max_length=limits.NAME, default=new_lineage)
    hidden = models.BooleanField(default=False)  # from players who do not own it
    retired = models.BooleanField(default=False)
    # Copied from the design whenever it is saved, for searches: see `labels_of`.
    kind = models.CharField(max_length=10, default="")
    tokens = models.IntegerField(default=0)
    letters = models.TextField(default="")
    words = models.TextField(default="")

    objects = GearQuerySet.as_manager()

    class Meta:
        ordering = ["id"]
        indexes = [
            models.Index(
                name="gear_by_kind", fields=["campaign", "kind", "id", "retired", "hidden"]
            ),
            models.Index(name="gear_by_origin", fields=["campaign", "origin"]),
            models.Index(name="gear_by_letters", fields=["campaign", "letters"]),
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["campaign", "origin"], condition=~models.Q(origin=""), name="stocked_once"
            )
        ]

    def __str__(self) -> str:
        return self.design.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.labelled()
        super().save(*args, **kwargs)

    def labelled(self) -> Self:
        vars(self).update(labels_of(self.design))
        return self

    @property
    def design(self) -> Design:
        return formats.DESIGN.unpack(self.design_data)
