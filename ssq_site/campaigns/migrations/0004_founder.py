from typing import Any

from django.db import migrations, models
from django.db.models import Min


def name_founders(apps: Any, schema_editor: Any) -> None:
    """Whoever started a campaign is its first member. If they have gone, the next GM stands in."""
    members = apps.get_model("campaigns", "Member").objects
    firsts = members.filter(is_gm=True).values("campaign").annotate(first=Min("pk"))
    members.filter(pk__in=firsts.values("first")).update(is_founder=True)


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0003_seats")]

    operations = [
        migrations.AddField(
            model_name="member", name="is_founder", field=models.BooleanField(default=False)
        ),
        migrations.RunPython(name_founders, migrations.RunPython.noop),
    ]
