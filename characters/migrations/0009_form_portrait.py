import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0008_quester_starter"),
    ]

    operations = [
        migrations.AddField(
            model_name="quester",
            name="form_portrait",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="characters.portrait",
            ),
        ),
    ]
