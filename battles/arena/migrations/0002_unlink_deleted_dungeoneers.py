"""Releases up to 0.2.0 kept the news feed's links to a dungeoneer that was deleted."""

from typing import Any

from django.db import migrations


def unlink_deleted_dungeoneers(apps: Any, schema_editor: Any) -> None:
    database = schema_editor.connection.alias
    dungeoneers = apps.get_model("deathmatch", "Dungeoneer").objects.using(database)
    urls = {f"/dungeoneers/{pk}/" for pk in dungeoneers.values_list("pk", flat=True)}
    news = apps.get_model("campaigns", "News").objects.using(database)
    linked = news.filter(url__startswith="/dungeoneers/").values_list("url", flat=True)
    for url in set(linked) - urls:
        news.filter(url=url).update(url="")


class Migration(migrations.Migration):
    dependencies = [("deathmatch", "0001_initial"), ("campaigns", "0001_initial")]

    operations = [migrations.RunPython(unlink_deleted_dungeoneers, migrations.RunPython.noop)]
