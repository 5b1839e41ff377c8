"""`Gear.letters` and `Gear.words` are recomputed, so that neither holds an accent."""

from importlib import import_module

from django.db import migrations

label_gear = import_module("characters.migrations.0013_label_gear").label_gear


class Migration(migrations.Migration):
    dependencies = [("characters", "0013_label_gear")]

    operations = [migrations.RunPython(label_gear, migrations.RunPython.noop)]
