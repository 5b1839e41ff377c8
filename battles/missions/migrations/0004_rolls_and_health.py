from typing import Any

from django.db import migrations
from django.db.models import OuterRef, Subquery


def copy_rolls(apps: Any, schema_editor: Any) -> None:
    """An attempt keeps its own roll. The dice log keeps its line."""
    lines = apps.get_model("campaigns", "LoggedRoll").objects.filter(pk=OuterRef("line"))
    rolled = apps.get_model("missions", "Attempt").objects.filter(line__isnull=False)
    rolled.update(roll_data=Subquery(lines.values("roll_data")[:1]))


def play_on_as_before(apps: Any, schema_editor: Any) -> None:
    """A mission whose fighting has begun has no record of its party's health to go on from."""
    begun = apps.get_model("missions", "Mission").objects.filter(battles__is_in_setup=False)
    begun.update(keeps_health=False)


class Migration(migrations.Migration):
    dependencies = [("missions", "0003_scenes_and_chapters")]

    operations = [
        migrations.RunPython(copy_rolls, migrations.RunPython.noop),
        migrations.RunPython(play_on_as_before, migrations.RunPython.noop),
    ]
