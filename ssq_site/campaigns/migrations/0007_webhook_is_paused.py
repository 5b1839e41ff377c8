from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0006_archive_and_delete"),
    ]

    operations = [
        migrations.AddField(
            model_name="webhook",
            name="is_paused",
            field=models.BooleanField(default=False),
        ),
    ]
