"""`ssq sheet FILE`: what the site would read from a sheet, as JSON."""

import json
import sys
from argparse import ArgumentParser
from collections import Counter
from pathlib import Path

from characters.rules.abilities import Ability
from characters.rules.gear import Kind
from characters.rules.health import health_threshold
from characters.rules.moves import Slot
from characters.rules.refusal import Refusal
from characters.rules.shelves import Shelves
from ssq_site.core.terminal import escape_control_characters

from . import files
from .reading import ParsedSheet

HELP = "Read a sheet, and print it as JSON."
UNREADABLE = 2


def run(arguments: list[str]) -> int:
    parser = ArgumentParser("ssq sheet", description=HELP, allow_abbrev=False)
    parser.add_argument("file", type=Path, metavar="FILE", help="a plain-text sheet, or an export")
    path = parser.parse_args(arguments).file
    try:
        with path.open("rb") as file:
            reading = files.read(files.text_of(file).text, Shelves.starting())
    except (OSError, Refusal) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        print(f"{path}: {cause}", file=sys.stderr)
        return UNREADABLE
    for warning in reading.warnings:
        print(f"Warning: {warning}", file=sys.stderr)
    # JSON is UTF-8, whatever the console's own encoding.
    output = json.dumps(summary(reading), indent=1, ensure_ascii=False)
    sys.stdout.buffer.write(f"{escape_control_characters(output)}\n".encode())
    return 0


def summary(reading: ParsedSheet) -> dict[str, object]:
    dossier, sheet = reading.dossier, reading.dossier.sheet
    items: Counter[str] = Counter()
    for item in dossier.of_kind(Kind.ITEM):
        items[item.design.name] += item.pieces
    return {
        "name": dossier.name,
        "hp": sheet.bare_hp.total,
        "threshold": health_threshold(sheet.bare_hp.total),
        "exp": dossier.exp if dossier.exp % 1 else int(dossier.exp),
        "bp": sheet.bp.total,
        "coins": dossier.coins,
        "tokens": dossier.tokens,
        "moves": [idea.name for idea in dossier.ideas if not idea.is_blank],
        "move_details": [_details(slot) for slot in dossier.moves if not slot.idea.is_blank],
        "weapon": sheet.weapon.name if sheet.weapon else None,
        "spare_weapons": [w.design.name for w in dossier.of_kind(Kind.WEAPON) if not w.equipped],
        "abilities": {ability.label: sheet.level(ability) for ability in Ability},
        "favored": [ability.label for ability in Ability if ability in sheet.build.favored],
        "specialties": [{"ability": s.ability.label, "name": s.name} for s in sheet.specialties],
        "badges": [badge.design.name for badge in dossier.of_kind(Kind.BADGE)],
        "items": dict(items),
        "about": dossier.bio,
        "problems": reading.verdict.problems,
        "warnings": reading.warnings,
        "assumed": reading.assumed,
    }


def _details(slot: Slot) -> dict[str, object]:
    numbers = slot.numbers.facts if slot.numbers else slot.idea.figures
    return {"name": slot.idea.name, "description": slot.idea.description, "numbers": numbers}
