from typing import Any

from django.db import migrations


def hide_names(apps: Any, schema_editor: Any) -> None:
    """A prepared battle can now be renamed, and its first line must not tell its old name."""
    entries = apps.get_model("battles", "Entry").objects
    for entry in entries.filter(battle__is_in_setup=True, number=1).iterator():
        for event in entry.events_data["data"]:
            event["audience"] = []
        entry.save(update_fields=["events_data"])


class Migration(migrations.Migration):
    dependencies = [("battles", "0011_stages")]

    operations = [migrations.RunPython(hide_names, migrations.RunPython.noop)]
