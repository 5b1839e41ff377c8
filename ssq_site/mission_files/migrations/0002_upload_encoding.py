from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("mission_files", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="upload",
            name="encoding",
            field=models.CharField(default="", max_length=20),
        ),
    ]
