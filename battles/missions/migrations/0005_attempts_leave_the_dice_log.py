from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("missions", "0004_rolls_and_health")]

    operations = [migrations.RemoveField(model_name="attempt", name="line")]
