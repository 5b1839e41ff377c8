from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0014_relabel_gear_without_accents"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField("ledgerrow", "is_private", models.BooleanField(default=False)),
        migrations.AddField(
            "ledgerrow",
            "recipients",
            models.ManyToManyField(related_name="+", to=settings.AUTH_USER_MODEL),
        ),
        migrations.AddIndex(
            "ledgerrow",
            models.Index(
                condition=models.Q(is_private=True), fields=["quester", "id"], name="ledger_private"
            ),
        ),
    ]
