"""`Post.position` orders posts, so that `Post.number` can skip private ones. Links keep working."""

from typing import Any

from django.db import migrations, models


def copy_numbers(apps: Any, schema_editor: Any) -> None:
    apps.get_model("rooms", "Post").objects.update(position=models.F("number"))
    if schema_editor.connection.vendor == "postgresql":
        # A table with deferred constraint checks pending cannot be altered.
        schema_editor.connection.check_constraints()


class Migration(migrations.Migration):
    dependencies = [("rooms", "0003_private_gifts")]

    operations = [
        migrations.AddField(
            "post", "position", models.PositiveIntegerField(default=0), preserve_default=False
        ),
        migrations.RunPython(copy_numbers, migrations.RunPython.noop),
        migrations.AlterModelOptions("post", {"ordering": ["-position"]}),
        migrations.AddConstraint(
            "post",
            models.UniqueConstraint(fields=("room", "position"), name="post_positioned_once"),
        ),
        migrations.RemoveIndex("post", "posts_of_a_kind"),
        migrations.AddIndex(
            "post", models.Index(fields=["room", "kind", "position"], name="posts_of_a_kind")
        ),
    ]
