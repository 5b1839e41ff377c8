from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0009_form_portrait"),
    ]

    operations = [
        migrations.AlterField(
            model_name="ledgerrow",
            name="cause",
            field=models.CharField(
                choices=[
                    ("opening", "Opening"),
                    ("rebuild", "Rebuild"),
                    ("purchase", "Purchase"),
                    ("random_item", "Random Item"),
                    ("upgrade", "Upgrade"),
                    ("advance", "Advance"),
                    ("gift", "Gift"),
                    ("reward", "Reward"),
                    ("adjustment", "Adjustment"),
                    ("use", "Use"),
                    ("snack", "Snack"),
                    ("tie", "Tie"),
                    ("reversal", "Reversal"),
                ],
                max_length=20,
            ),
        ),
    ]
