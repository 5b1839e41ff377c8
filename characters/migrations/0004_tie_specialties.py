"""Give gear its lineage, and point each stored combat specialty at its move or weapon.

A veteran that waits for the GM needs nothing: its specialties are tied as it joins.
"""

import unicodedata
from collections.abc import Iterator
from typing import Any
from uuid import uuid4

from django.db import migrations

ATTACKING = ("melee", "ranged")

Label = tuple[str, str]  # a specialty's ability and folded name
Naming = tuple[str, str, str | None]  # an attack's name, identity and ability


def folded(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def give_lineages(apps: Any, schema_editor: Any) -> None:
    gear_model, row_model = (apps.get_model("characters", name) for name in ("Gear", "LedgerRow"))
    gear = gear_model.objects.only("origin").in_bulk()
    for piece in gear.values():
        piece.lineage = piece.origin or uuid4().hex
    # An upgrade is two rows with one key: the old weapon goes, and then the new one comes.
    handed_in = {}
    for row in row_model.objects.filter(cause="upgrade", gear__isnull=False).order_by("id"):
        if row.uses < 0:
            handed_in[row.key] = gear[row.gear_id]
        elif row.key in handed_in:
            gear[row.gear_id].lineage = handed_in[row.key].lineage
    gear_model.objects.bulk_update(gear.values(), ["lineage"], batch_size=500)


def tie_specialties(apps: Any, schema_editor: Any) -> None:
    for quester in apps.get_model("characters", "Quester").objects.iterator():
        rows = list(quester.rows.select_related("gear").order_by("id"))
        grown = [row for row in rows if row.growth_data]
        builds = [quester.build_data["data"]] if quester.build_data else []
        builds += [quester.draft_data["data"]["build"]] if quester.draft_data else []
        ties = ties_of(held(builds, rows), list(names_of(quester, rows)))
        if not ties:
            continue
        for part in [*builds, *(row.growth_data["data"] for row in grown)]:
            for specialty in [*part.get("specialties", []), *part.get("dropped", [])]:
                specialty["attack"] = ties.get(label(specialty), "")
        quester.save(update_fields=["build_data", "draft_data"])
        for row in grown:
            row.save(update_fields=["growth_data"])


def label(specialty: dict[str, str]) -> Label:
    return specialty["ability"], folded(specialty["name"])


def held(builds: list[Any], rows: list[Any]) -> list[Label]:
    """The combat specialties that the Quester has today."""
    labels = [label(specialty) for build in builds for specialty in build.get("specialties", [])]
    reversed_ids = {row.reverses_id for row in rows}
    for row in rows:
        if row.growth_data and row.pk not in reversed_ids:
            growth = row.growth_data["data"]
            dropped = [label(specialty) for specialty in growth.get("dropped", [])]
            labels = [each for each in labels if each not in dropped]
            labels += [label(specialty) for specialty in growth.get("specialties", [])]
    return [(ability, name) for ability, name in labels if ability in ATTACKING and name]


def ties_of(labels: list[Label], names: list[Naming]) -> dict[Label, str]:
    """Two specialties may name one attack, by an old name and a new. Only one is tied to it."""
    ties: dict[Label, str] = {}
    for name, identity, ability in names:
        named = [each for each in labels if each[1] == folded(name) and each not in ties]
        if named and identity not in ties.values():
            ties[min(named, key=lambda each: each[0] != ability)] = identity
    return ties


def names_of(quester: Any, rows: list[Any]) -> Iterator[Naming]:
    """Each name that its moves and weapons have gone by, those of today first."""
    if not quester.build_data:
        for slot, idea in enumerate(quester.draft_data["data"].get("moves", []), start=1):
            yield idea["name"], f"move:{slot}", None
        return
    moves = [
        move
        for move in quester.moves.select_related("latest", "in_play")
        if move.in_play or (move.latest and move.latest.status != "withdrawn")
    ]
    gear = dict.fromkeys(row.gear for row in reversed(rows) if row.gear)
    weapons = [piece for piece in gear if piece.design_data["data"]["kind"] == "weapon"]
    for move in moves:
        yield move_name(move, move.in_play or move.latest)
    for weapon in weapons:
        yield weapon_name(weapon, weapon.design_data["data"]["name"])
    for move in moves:
        yield from (move_name(move, version) for version in move.versions.all())
    for weapon in weapons:
        yield weapon_name(weapon, weapon.origin or weapon.design_data["data"]["name"].rstrip("+"))


def move_name(move: Any, version: Any) -> Naming:
    ability = move.in_play.move_data["data"]["attack"]["ability"] if move.in_play else None
    return version.idea_data["data"]["name"], f"move:{move.slot}", ability


def weapon_name(weapon: Any, name: str) -> Naming:
    return name, f"weapon:{weapon.lineage}", weapon.design_data["data"]["attack"]["ability"]


class Migration(migrations.Migration):
    dependencies = [("characters", "0003_attack_identities")]

    operations = [
        migrations.RunPython(give_lineages, migrations.RunPython.noop),
        migrations.RunPython(tie_specialties, migrations.RunPython.noop),
    ]
