from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0010_snacks"),
    ]

    operations = [
        migrations.AddField(
            model_name="quester",
            name="figure",
            field=models.CharField(blank=True, max_length=20),
        ),
    ]
