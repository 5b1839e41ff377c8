"""Checking that everything stored adds up, for `ssq verify` and for an imported campaign."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any

from django.apps import apps
from django.db import Error
from django.db.models import Model

from battles.log.models import Battle
from battles.rooms.models import HealthChange
from characters.models import Gear, Quester
from ssq_site.campaigns.models import Campaign
from ssq_site.core.text import mended
from ssq_site.transfer.archives.progress import QUIET, Progress
from ssq_site.transfer.archives.tables import columns, each

from . import books, health, logs


def faults(progress: Progress = QUIET) -> Iterator[str]:
    """A sentence for everything that is wrong in the database. Call it inside a snapshot."""
    models = list(apps.get_models())
    progress.start("Opening stored data", sum(model._base_manager.count() for model in models))
    for model in models:
        yield from _faults_of(progress.through(each(model._base_manager.all())), _open)
    yield from _faults_of(each(Gear.objects.all()), books.mislabelled)
    # A campaign with no GM is half imported or half erased, and need not add up.
    whole = Campaign.objects.filter(members__is_gm=True)
    questers = Quester.objects.filter(campaign__in=whole)
    progress.start("Checking ledgers", questers.count())
    yield from _faults_of(progress.through(questers.with_sheets().iterator(1)), books.faults)
    battles = Battle.objects.filter(campaign__in=whole).order_by("pk")
    progress.start("Replaying battles", battles.count())
    yield from _faults_of(progress.through(each(battles)), partial(logs.faults, progress=progress))
    yield from _faults_of(each(battles.exclude(mission=None)), health.check_battle_rows)
    changes = HealthChange.objects.filter(room__campaign__in=whole)
    related = changes.select_related("room", "quester", "post", "battle")
    yield from _faults_of(each(related.defer("battle__state_data")), health.check_source)
    yield from logs.stray_item_uses(questers)


def _faults_of[M: Model](rows: Iterable[M], check: Callable[[M], Iterable[str]]) -> Iterator[str]:
    for row in rows:
        name = getattr(row, "name", "")
        where = f"{type(row).__name__} {row.pk}" + (f" ({mended(name)})" if name else "")
        try:
            for fault in check(row):
                yield f"{where}: {fault}"
        except Error:
            raise
        except Exception as error:  # Damaged data can break the rules' code in any way at all.
            yield f"{where}: It cannot be read ({type(error).__name__}: {str(error)[:200]})."


def _packed(model: type[Model]) -> list[str]:
    """A field `design_data` is read through the property `design`."""
    stems = (f.name.removesuffix("_data") for f in columns(model) if f.name.endswith("_data"))
    return [stem for stem in stems if hasattr(model, stem)]


def _open(row: Any) -> Iterator[str]:
    for field in columns(type(row)):
        if (value := getattr(row, field.attname)) and mended(value) != value:
            yield f"Its {field.verbose_name} is not text: it holds a broken character."
    for name in _packed(type(row)):
        getattr(row, name)
