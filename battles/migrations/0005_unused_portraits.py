"""Release 0.1.0 kept every portrait public for good. This deletes those that nothing shows."""

import json
import re
from typing import Any

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

HOLDERS = [
    ("battles.Entry", "events_data"),
    ("battles.Entry", "snapshot_data"),
    ("battles.Enemy", "profile_data"),
    ("battles.DexEntry", "profile_data"),
    ("deathmatch.SheetVersion", "sheet_data"),
]


def delete_unused(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    def rows(label: str) -> Any:
        return apps.get_model(label)._base_manager.using(schema_editor.connection.alias)

    unused = set(rows("characters.Portrait").values_list("pk", flat=True))
    unused -= set(rows("characters.Quester").values_list("portrait", flat=True))
    if not unused:
        return
    for label, field in HOLDERS:
        for stored in rows(label).values_list(field, flat=True).iterator(100):
            unused -= set(re.findall(r"/portraits/([\w-]+)\.webp", json.dumps(stored)))
    for token in unused:
        rows("characters.Portrait").filter(pk=token).delete()


class Migration(migrations.Migration):
    dependencies = [
        ("battles", "0004_setup"),
        ("characters", "0002_veterans_and_sharing"),
        ("deathmatch", "0001_initial"),
    ]

    operations = [migrations.RunPython(delete_unused, migrations.RunPython.noop)]
