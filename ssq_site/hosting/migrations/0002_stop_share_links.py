"""Release 0.1.0 left a Quester's share link open when its player left the campaign."""

from typing import Any

from django.db import migrations
from django.db.models import Exists, OuterRef


def stop_share_links(apps: Any, schema_editor: Any) -> None:
    members = apps.get_model("campaigns", "Member").objects
    is_member = Exists(members.filter(campaign=OuterRef("campaign"), user=OuterRef("owner")))
    apps.get_model("characters", "Quester").objects.filter(~is_member).update(share_token="")


class Migration(migrations.Migration):
    dependencies = [("hosting", "0001_mend_text")]

    operations = [migrations.RunPython(stop_share_links, migrations.RunPython.noop)]
