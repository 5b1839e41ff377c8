"""Release 0.1.0 let into SQLite characters that pages, backups and PostgreSQL cannot take."""

import re
from typing import Any

from django.db import migrations, models

BROKEN = re.compile("[\x00\ud800-\udfff]")
HOLD_TEXT = (models.CharField, models.TextField, models.JSONField)


def mended(value: Any) -> Any:
    if isinstance(value, dict):
        return {mended(name): mended(inner) for name, inner in value.items()}
    if isinstance(value, list):
        return list(map(mended, value))
    return BROKEN.sub("\ufffd", value) if isinstance(value, str) else value


def mend_text(apps: Any, schema_editor: Any) -> None:
    if schema_editor.connection.vendor != "sqlite":
        return
    for model in apps.get_models():
        rows = model._base_manager.order_by()
        for field in (each for each in model._meta.concrete_fields if isinstance(each, HOLD_TEXT)):
            values = rows.values_list("pk", field.name).iterator(200)
            for pk, value in [(pk, value) for pk, value in values if mended(value) != value]:
                rows.filter(pk=pk).update(**{field.name: mended(value)})


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0002_tally_and_is_active"),
        ("battles", "0004_setup"),
        ("campaigns", "0003_seats"),
        ("characters", "0002_veterans_and_sharing"),
        ("deathmatch", "0001_initial"),
        ("jobs", "0001_initial"),
        ("missions", "0001_initial"),
        ("shop", "0001_initial"),
    ]

    operations = [migrations.RunPython(mend_text, migrations.RunPython.noop)]
