"""How much each campaign holds. The database does the adding up, for all of them at once."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from django.db.models import (
    BinaryField,
    CharField,
    Count,
    F,
    IntegerField,
    JSONField,
    Model,
    QuerySet,
    Sum,
    TextField,
    Value,
)
from django.db.models.expressions import Combinable
from django.db.models.functions import Cast, Coalesce, Length
from django.db.models.lookups import Exact

from battles.log.models import Battle
from battles.rooms.models import Handout, Post
from characters.models import Portrait, Quester
from ssq_site.campaigns.models import Campaign, Member
from ssq_site.transfer import plan

SAMPLED_PAST = 5000  # rows in a table
ONE_IN = 31  # a prime, so as not to fall in step with a battle's snapshots
COLUMN_BYTES = 8  # of a number or a date, say


@dataclass(frozen=True)
class Size:
    campaign: Campaign
    founder: str
    members: int
    questers: int
    battles: int
    posts: int
    pictures: int
    bytes: int  # roughly, and without the database's indexes


def of_every_campaign() -> list[Size]:
    """The largest first, with those that are archived or deleted."""
    rows: dict[type[Model], Counter[int]] = {}
    weights: Counter[int] = Counter()
    for model, way in plan.exported().items():
        rows[model] = _by_campaign(model._base_manager.all(), way, Count("*"))
        weights += _weigh(model, way, rows[model].total())
    founders = dict(Member.objects.filter(is_founder=True).values_list("campaign", "user__name"))
    questers = _by_campaign(
        Quester.objects.exclude(build_data__isnull=True), "campaign", Count("*")
    )
    battles = _by_campaign(Battle.real.all(), "campaign", Count("*"))
    sizes = [
        Size(
            campaign,
            founder=founders.get(campaign.pk, ""),
            members=rows[Member][campaign.pk],
            questers=questers[campaign.pk],
            battles=battles[campaign.pk],
            posts=rows[Post][campaign.pk],
            pictures=rows[Portrait][campaign.pk] + rows[Handout][campaign.pk],
            bytes=weights[campaign.pk],
        )
        for campaign in Campaign._base_manager.order_by("pk")
        if campaign.pk in founders  # else it is half imported, or half erased
    ]
    return sorted(sizes, key=lambda size: -size.bytes)


def _weigh(model: type[Model], way: str, count: int) -> Counter[int]:
    """A sample stands for a long table, unless it has pictures: their sizes are quick to read."""
    rows, size = model._base_manager.all(), _row_bytes(model)
    has_pictures = any(isinstance(field, BinaryField) for field in model._meta.concrete_fields)
    if count > SAMPLED_PAST and isinstance(model._meta.pk, IntegerField) and not has_pictures:
        rows, size = rows.filter(Exact(F("pk") % ONE_IN, 0)), size * ONE_IN
    return _by_campaign(rows, way, Sum(size))


def _row_bytes(model: type[Model]) -> Combinable:
    fields = model._meta.concrete_fields
    size: Combinable = Value(COLUMN_BYTES * len(fields))
    for field in fields:
        if isinstance(field, BinaryField | CharField | TextField):
            size += Coalesce(Length(field.name), 0)
        elif isinstance(field, JSONField):
            size += Coalesce(Length(Cast(field.name, TextField())), 0)
    return size


def _by_campaign(rows: QuerySet[Any], way: str, total: Count | Sum) -> Counter[int]:
    return Counter(dict(rows.order_by().values_list(way).annotate(total=total)))
