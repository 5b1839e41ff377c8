"""Store each post's treatment, and each battle's own result, instead of differences between sums.

Release 0.2.0 computed a post's difference from a sum that an undo could have made negative, so the
post's text and the battle's state are the reliable sources.
"""

import re
from collections import defaultdict
from typing import Any

from django.db import migrations, models

FULL_LIVES = 3
SENTENCE_END = re.compile(
    r" (?:takes (?P<hurt>\d{1,9}) damage|heals (?P<heal>\d{1,9})"
    r"|(?P<verb>loses|gets back) a life, and has \d+ li\w+|is no different)\.$"
)


def parse_treatment(line: str, row: Any) -> tuple[str, int, int]:
    """Return `treatment`, `amount` and `max_hp`. Use the row's own figures if `line` is unknown."""
    match = SENTENCE_END.search(line)
    if match and not match["verb"]:
        return "hurt" if match["hurt"] else "heal", int(match["hurt"] or match["heal"] or 0), 0
    if match["verb"] == "loses" if match else row.lives < 0:
        return "hurt", 1, 1  # The amount was not stored. These values always cost a life.
    if match or row.lives > 0:
        return "rest" if row.damage < 0 else "revive", 0, 0
    return "hurt" if row.damage > 0 else "heal", abs(row.damage), 0


def convert_post_rows(apps: Any, schema_editor: Any) -> None:
    rows = apps.get_model("rooms", "HealthChange").objects.filter(post__isnull=False)
    rows_by_post = defaultdict(list)
    for row in rows.select_related("post").order_by("pk"):
        rows_by_post[row.post].append(row)
    for post, post_rows in rows_by_post.items():
        lines = post.text.split("\n")  # one for each row
        for index, row in enumerate(post_rows):
            line = lines[index] if len(lines) == len(post_rows) else ""
            row.treatment, row.amount, row.max_hp = parse_treatment(line, row)
            row.damage = row.lives = 0
            row.save()


def compute_max_hp(profile: dict[str, Any]) -> int:
    bearers = [*profile.get("badges", ()), *profile.get("moves", ())]
    effects = [effect for bearer in bearers for effect in bearer.get("effects", ())]
    bonuses = [
        effect.get("amount", 0)
        for effect in effects
        if effect["does"] == "max_hp" and effect.get("when", "always") == "always"
    ]
    return int(profile["hp"] + sum(bonuses))


def restore_battle_row(row: Any, state: dict[str, Any]) -> None:
    for fighter in state["fighters"].values():
        start = fighter.get("came_with")
        if start is None or fighter["profile"].get("quester_id") != row.quester_id:
            continue
        damage, start_lives = fighter.get("damage", 0), start.get("lives", FULL_LIVES)
        row.damage = damage - start.get("damage", 0)
        row.lives = min(fighter["lives"], max(start_lives, FULL_LIVES)) - start_lives
        if state.get("mode", "hp") == "hp":
            row.max_hp = max(compute_max_hp(fighter["profile"]), damage + 1)


def convert_battle_rows(apps: Any, schema_editor: Any) -> None:
    rows = apps.get_model("rooms", "HealthChange").objects.filter(battle__isnull=False)
    rows.filter(battle__result="").update(is_running=True, damage=0, lives=0)
    for pk in list(rows.filter(is_running=False).values_list("pk", flat=True)):
        row = rows.get(pk=pk)
        try:
            restore_battle_row(row, row.battle.state_data["data"])
        except LookupError, TypeError, AttributeError:
            continue  # `ssq verify` reports a malformed state, which must not block the upgrade.
        row.save()


def add_attached_battle_rows(apps: Any, schema_editor: Any) -> None:
    """Release 0.2.0 stored no rows for a running battle that was attached after Initiative."""
    rooms = apps.get_model("rooms", "Room").objects
    for room in rooms.filter(mission__keeps_health=True, mission__is_closed=False):
        for battle in room.mission.battles.filter(game="ticks", is_in_setup=False, result=""):
            try:
                fighters = battle.state_data["data"]["fighters"].values()
                quester_ids = [fighter["profile"].get("quester_id") for fighter in fighters]
            except LookupError, TypeError, AttributeError:
                continue
            for quester in room.campaign.questers.filter(pk__in=quester_ids):
                battle.health_changes.get_or_create(room=room, quester=quester, is_running=True)


class Migration(migrations.Migration):
    dependencies = [("rooms", "0001_initial"), ("missions", "0004_rolls_and_health")]

    operations = [
        migrations.AddField(
            "healthchange",
            "treatment",
            models.CharField(
                blank=True,
                choices=[(name, name) for name in ("hurt", "heal", "rest", "revive")],
                max_length=10,
            ),
        ),
        migrations.AddField("healthchange", "amount", models.PositiveIntegerField(default=0)),
        migrations.AddField("healthchange", "max_hp", models.PositiveIntegerField(default=0)),
        migrations.AddField("healthchange", "is_running", models.BooleanField(default=False)),
        migrations.RunPython(convert_post_rows),
        migrations.RunPython(convert_battle_rows),
        migrations.RunPython(add_attached_battle_rows),
    ]
