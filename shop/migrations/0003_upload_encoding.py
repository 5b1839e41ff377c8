from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("shop", "0002_exports_and_closed_orders"),
    ]

    operations = [
        migrations.AddField(
            model_name="upload",
            name="encoding",
            field=models.CharField(default="", max_length=20),
        ),
    ]
