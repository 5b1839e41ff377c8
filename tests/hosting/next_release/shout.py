"""What a later release might do: add a table, and rewrite what is stored."""

from django.db import migrations, models
from django.db.models.functions import Upper


def shout(apps, schema_editor):
    apps.get_model("campaigns", "Campaign").objects.update(name=Upper("name"))


class Migration(migrations.Migration):
    dependencies = [("campaigns", "__latest__")]
    operations = [
        migrations.CreateModel("Trophy", [("id", models.BigAutoField(primary_key=True))]),
        migrations.RunPython(shout),
    ]
