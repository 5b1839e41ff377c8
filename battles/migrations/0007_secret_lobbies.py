from typing import Any

from django.db import migrations


def hide_lobbies(apps: Any, schema_editor: Any) -> None:
    """A battle that is prepared now must not tell its lobby's steps once it starts."""
    entries = apps.get_model("battles", "Entry").objects.filter(battle__is_in_setup=True)
    for entry in entries.iterator():
        for event in entry.events_data["data"]:
            if event["event"] == "line" and (entry.is_move or event["kind"] == "gm"):
                event["audience"] = []
        entry.save(update_fields=["events_data"])


class Migration(migrations.Migration):
    dependencies = [("battles", "0006_redo")]

    operations = [migrations.RunPython(hide_lobbies, migrations.RunPython.noop)]
