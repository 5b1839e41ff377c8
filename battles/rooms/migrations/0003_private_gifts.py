from typing import Any

from django.db import migrations
from django.db.models import Q


def mark_private_rows(apps: Any, schema_editor: Any) -> None:
    """Give a private gift's ledger rows, and their reversals, the recipients of its post."""
    ledger = apps.get_model("characters", "LedgerRow").objects
    gifts = apps.get_model("rooms", "Post").objects.filter(kind="gift", is_private=True)
    for post in gifts.select_related("room").prefetch_related("hearers"):
        given = ledger.filter(key=post.key, quester__campaign=post.room.campaign_id)
        for row in ledger.filter(Q(pk__in=given) | Q(reverses__in=given)):
            row.is_private = True
            row.save(update_fields=["is_private"])
            row.recipients.set(post.hearers.all())


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0015_private_ledger_rows"),
        ("rooms", "0002_health_treatments"),
    ]

    operations = [migrations.RunPython(mark_private_rows, migrations.RunPython.noop)]
