"""Deleting a campaign of any size, a little at a time."""

from typing import Any

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.db.models import Exists, OuterRef, QuerySet

from ssq_site.accounts.models import User
from ssq_site.campaigns.models import Campaign, Member
from ssq_site.core.transactions import short_transaction

from . import plan, seats
from .archives.tables import BATCH

IDS_AT_ONCE = 100 * BATCH  # finding them means sorting all that are left


def erase(campaign_id: int) -> None:
    """Call it from a long job, outside any transaction. After a kill, call it again.

    Its members go first, which hides it, and its own row last.
    """
    with short_transaction():
        Member.objects.filter(campaign=campaign_id).delete()
    for model, way in reversed(plan.exported().items()):
        if model is not Campaign:
            _delete(model._base_manager.filter(**{way: campaign_id}))
    _delete_idle_stand_ins()
    _delete(Campaign.objects.filter(pk=campaign_id))


def _delete(rows: QuerySet[Any]) -> None:
    """Newest first, as a reversal or an undo points at an older row."""
    while ids := list(rows.order_by("-pk").values_list("pk", flat=True)[:IDS_AT_ONCE]):
        for start in range(0, len(ids), BATCH):
            with short_transaction():
                batch = rows.model._base_manager.filter(pk__in=ids[start : start + BATCH])
                batch.only("pk").delete()


def _delete_idle_stand_ins() -> None:
    """Whichever campaign they were in: after a kill, nothing says that it was this one."""
    idle = User.objects.filter(password__startswith=UNUSABLE_PASSWORD_PREFIX)
    for relation in User._meta.get_fields(include_hidden=True):
        if relation.one_to_many or relation.one_to_one:
            field: Any = relation.remote_field
            idle = idle.exclude(
                Exists(field.model._base_manager.filter(**{field.name: OuterRef("pk")}))
            )
    for pk, name in list(idle.values_list("pk", "name")):
        if seats.own_name(name) != name:
            with short_transaction():
                idle.filter(pk=pk).delete()
