"""Release 0.2.0 gave an effect to its user by default, even in a move that was aimed at an ally."""

from typing import Any

from django.db import migrations

COLUMNS = (
    ("characters.MoveVersion", "move_data"),
    ("characters.OwnRecipe", "move_data"),
    ("characters.Gear", "design_data"),
    ("battles.Enemy", "profile_data"),
)
ALLY_AIMS = ("ally", "self_or_ally", "all_allies")
AIMED_MOMENTS = ("on_use", "on_hit", "later")
HELPFUL_KINDS = (
    *("heal", "extra_life", "cure", "end_condition", "change_dv", "dice", "recovery_successes"),
    *("recovery_reroll", "damage_dealt", "max_hp", "grant_attack", "hit_again", "soak"),
)
HELPFUL_IF_NEGATIVE_KINDS = ("damage_taken", "speed")


def is_helpful(effect: dict[str, Any]) -> bool:
    is_negative = effect.get("amount", 0) < 0
    return effect["does"] in (HELPFUL_IF_NEGATIVE_KINDS if is_negative else HELPFUL_KINDS)


def retarget_effects(data: Any) -> Any:
    """Return `data` with helpful effects on the target, in each move that ignores its ally."""
    match data:
        case {"attack": {"delivery": {"aim": aim}}, "effects": effects} if aim in ALLY_AIMS:
            aimed = [effect for effect in effects if effect.get("when") in AIMED_MOMENTS]
            if any(effect.get("whom") == "target" for effect in aimed):
                return data
            helpful = list(filter(is_helpful, aimed))
            return data | {
                "effects": [e | {"whom": "target"} if e in helpful else e for e in effects]
            }
        case dict():
            return {key: retarget_effects(value) for key, value in data.items()}
        case list():
            return list(map(retarget_effects, data))
    return data


def retarget_stored_moves(apps: Any, schema_editor: Any) -> None:
    for model_label, column in COLUMNS:
        rows = apps.get_model(model_label).objects
        for pk, data in list(rows.values_list("pk", column)):
            if (retargeted := retarget_effects(data)) != data:
                rows.filter(pk=pk).update(**{column: retargeted})


class Migration(migrations.Migration):
    dependencies = [
        ("hosting", "0002_stop_share_links"),
        ("characters", "0015_private_ledger_rows"),
        ("battles", "0012_secret_names"),
    ]

    operations = [migrations.RunPython(retarget_stored_moves, migrations.RunPython.noop)]
