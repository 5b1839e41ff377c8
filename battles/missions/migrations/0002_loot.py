import re

import django.db.models.deletion
from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

FOUND = re.compile(r"Found ([0-9]{1,2}) × (.{1,80}?) on the mission “")


def read_loot_from_the_ledger(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Only a row's sentence says how many pieces it was, and of what."""
    database, loot = schema_editor.connection.alias, apps.get_model("missions.Loot")
    keys = apps.get_model("missions.Mission").objects.using(database).values("closing_key")
    rows = apps.get_model("characters.LedgerRow").objects.using(database).filter(key__in=keys)
    loot.objects.using(database).bulk_create(
        loot(row_id=row.pk, name=found[2], pieces=int(found[1]))
        for row in rows
        if (found := FOUND.match(row.text))
    )


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0002_veterans_and_sharing"),
        ("missions", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Loot",
            fields=[
                (
                    "row",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="characters.ledgerrow",
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                ("pieces", models.PositiveSmallIntegerField()),
            ],
        ),
        migrations.RunPython(read_loot_from_the_ledger, migrations.RunPython.noop),
    ]
