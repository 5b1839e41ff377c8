from collections.abc import Generator, Sequence
from typing import Any

from django.db.models import QuerySet

from ssq_site.accounts.models import User
from ssq_site.campaigns.models import Member

from . import plan
from .archives import files, schema, tables
from .archives.progress import QUIET, Progress


def export(gm: Member, progress: Progress = QUIET, origins: Sequence[str] = ()) -> Generator[bytes]:
    """The campaign's file, piece by piece, as it was when the first piece was asked for."""
    with tables.snapshot():
        rows = contents(gm.campaign_id)
        manifest = files.manifest_of(files.Kind.CAMPAIGN, schema.latest(), rows, gm.user_id)
        manifest.origins = tuple(origins)
        yield from files.pieces(manifest, rows, progress)


def contents(campaign_id: int) -> dict[str, QuerySet[Any, tables.Row]]:
    found = {}
    people: set[int] = set()
    for model, way in plan.exported().items():
        rows, fields = model._base_manager.filter(**{way: campaign_id}), plan.fields_of(model)
        found[plan.label_of(model)] = rows.values(*(field.attname for field in fields))
        for field in fields:
            if field.related_model is User:
                people.update(rows.order_by().values_list(field.attname, flat=True).distinct())
    return {plan.PEOPLE: User.objects.filter(pk__in=people).values(*plan.PEOPLE_FIELDS), **found}
