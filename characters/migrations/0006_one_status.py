from typing import Any

from django.db import migrations, models


def rename_waiting(apps: Any, schema_editor: Any) -> None:
    apps.get_model("characters", "Veteran").objects.filter(status="waiting").update(
        status="proposed"
    )


def name_it_waiting(apps: Any, schema_editor: Any) -> None:
    apps.get_model("characters", "Veteran").objects.filter(status="proposed").update(
        status="waiting"
    )


class Migration(migrations.Migration):
    dependencies = [("characters", "0005_revised_numbers")]

    operations = [
        migrations.AlterField(
            model_name="veteran",
            name="status",
            field=models.CharField(
                choices=[
                    ("proposed", "Sent to the GM"),
                    ("approved", "Approved"),
                    ("returned", "Sent back"),
                    ("withdrawn", "Withdrawn"),
                ],
                default="proposed",
                max_length=20,
            ),
        ),
        migrations.RunPython(rename_waiting, name_it_waiting),
    ]
