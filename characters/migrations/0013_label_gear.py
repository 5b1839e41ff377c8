"""Gear is searched by labels that are copied from its design."""

from contextlib import suppress
from typing import Any

from django.db import migrations

from characters import formats
from characters.models.gear import labels_of
from ssq_site.core.text import mended

LABELS = ("kind", "tokens", "letters", "words")
BATCH = 200


def label_gear(apps: Any, schema_editor: Any) -> None:
    gear = apps.get_model("characters", "Gear").objects
    last = 0
    while pieces := list(gear.filter(pk__gt=last).order_by("pk")[:BATCH]):
        for piece in pieces:
            # A damaged design must not stop an upgrade. `ssq verify` names it.
            with suppress(ValueError, KeyError, TypeError):
                vars(piece).update(labels_of(formats.DESIGN.unpack(mended(piece.design_data))))
        gear.bulk_update(pieces, LABELS)
        last = pieces[-1].pk


class Migration(migrations.Migration):
    dependencies = [("characters", "0012_gear_labels_and_ledger_sums")]

    operations = [migrations.RunPython(label_gear, migrations.RunPython.noop)]
