"""An imported move that still waits takes on whatever its player has revised since."""

from typing import Any

from django.db import migrations

# For a campaign that never saved its options.
PRESETS = {
    "quick": {"damage": 6, "bonus": {"amount": 1, "per": 2}, "speed": 4, "rate": 3},
    "solid": {"damage": 9, "bonus": {"amount": 1, "per": 2}, "speed": 5, "rate": 2},
    "heavy": {"damage": 14, "bonus": {"amount": 1, "per": 1}, "speed": 6, "rate": 1},
}


def lay_revisions_over(apps: Any, schema_editor: Any) -> None:
    moves = apps.get_model("characters", "BrawlMove").objects.select_related("latest")
    for move in moves.filter(in_play=None, latest__brought_data__isnull=False):
        imported = move.versions.get(number=1).idea_data["data"]
        idea = move.latest.idea_data["data"]
        revised = {what: value for what, value in idea.items() if value != imported[what]}
        attack = move.latest.brought_data["data"]["attack"]
        attack["name"] = idea["name"]
        if revised.get("preset"):
            attack |= preset(move.quester.campaign, revised["preset"])
        for figure in ("damage", "speed", "rate"):
            if revised.get(figure) is not None:
                attack[figure] = revised[figure]
        if "is_recovery" in revised:
            others = [trait for trait in attack["traits"] if trait != "recovery"]
            attack["traits"] = [*others, "recovery"] if revised["is_recovery"] else others
        move.latest.save(update_fields=["brought_data"])


def preset(campaign: Any, key: str) -> dict[str, Any]:
    weight, ability = key.split("_")
    presets = campaign.options_data["data"] if campaign.options_data else PRESETS
    return presets[weight] | {"ability": ability, "modifier": 0}


class Migration(migrations.Migration):
    dependencies = [("characters", "0004_tie_specialties")]

    operations = [migrations.RunPython(lay_revisions_over, migrations.RunPython.noop)]
