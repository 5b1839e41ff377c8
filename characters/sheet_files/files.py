"""Reading a sheet of either kind."""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import IO

from characters.rules import limits
from characters.rules.dossier import Belonging, Dossier
from characters.rules.gear import Design, Kind
from characters.rules.refusal import Refusal
from characters.rules.shelves import Shelves
from ssq_site.core.text_files import DecodedText, decode

from .checks import check, with_storable_text
from .data_block import HEADER_PATTERN, extract_block
from .json_format import read_json
from .reading import ParsedSheet
from .text_export import read_text_export
from .text_reader import read_text

_JSON_LINE = re.compile(r'^ *\{\s*"\w+": ', re.M)
_TOO_BIG = (
    f"That is too big. A sheet can be {limits.SHEET_BYTES // 1024} KB, "
    f"and an export {limits.EXPORT_BYTES // 2**20} MB."
)


def text_of(file: IO[bytes]) -> DecodedText:
    raw = file.read(limits.EXPORT_BYTES + 1)
    if len(raw) > limits.EXPORT_BYTES:
        raise Refusal(_TOO_BIG)
    decoded = decode(raw)
    check_size(decoded.text)
    return decoded


def read(text: str, shelves: Shelves) -> ParsedSheet:
    """The Quester, with the campaign's version of its gear; or a refusal that names the cause."""
    check_size(text)
    if text.startswith("{\\rtf"):
        raise Refusal("Line 1: this is Rich Text. Save it as plain text, or paste its words.")
    reading = _parse_sheet(text, shelves)
    dossier = with_storable_text(reading.dossier)
    check(dossier)
    # The plain-text reader has already looked up its own.
    gear = [b if b.name_only else shelves.match(b) for b in dossier.gear]
    notes = [
        f"This campaign has its own version of {old.design.name}, and that one is used."
        for old, new in zip(dossier.gear, gear, strict=True)
        if old.design != new.design
    ]
    notes += [f"{badge} counts once, as every badge does." for badge in _spare_badges(gear)]
    wanted = replace(dossier, gear=merged(gear))
    dossier = wanted.within_bp()
    notes += _taken_off(wanted, dossier)
    check(dossier)
    return replace(reading, dossier=dossier, warnings=[*reading.warnings, *notes])


def _parse_sheet(text: str, shelves: Shelves) -> ParsedSheet:
    if _is_json(text):
        return read_json(text, shelves)
    sheet_text, block = extract_block(text)
    if not block:
        return read_text(text, shelves)
    check_size(sheet_text)
    return read_text_export(sheet_text, block, shelves)


def merged(gear: Iterable[Belonging]) -> tuple[Belonging, ...]:
    """One entry for each design, and one copy of each badge."""
    found: dict[Design, Belonging] = {}
    for new in gear:
        if old := found.get(new.design):
            uses = old.uses + new.uses
            pieces, spent = new.design.pieces(uses), -uses % new.design.uses
            new = replace(old, pieces=pieces, spent=spent, equipped=old.equipped or new.equipped)
        found[new.design] = replace(new, pieces=1) if new.design.kind is Kind.BADGE else new
    return tuple(found.values())


def _spare_badges(gear: list[Belonging]) -> list[str]:
    names = [
        b.design.name for b in gear if b.design.kind is Kind.BADGE for _ in range(b.pieces)[:2]
    ]
    return [name for name in dict.fromkeys(names) if names.count(name) > 1]


def _taken_off(wanted: Dossier, fitted: Dossier) -> list[str]:
    return [
        f"{old.design.name} is kept but not worn: there is not enough BP for it."
        for old, new in zip(wanted.gear, fitted.gear, strict=True)
        if old.equipped and not new.equipped and old.design.kind is Kind.BADGE
    ]


def _is_json(text: str) -> bool:
    return text.lstrip().startswith("{") or bool(_JSON_LINE.search(text))


def check_size(text: str) -> None:
    most = (
        limits.EXPORT_BYTES if _is_json(text) or HEADER_PATTERN.search(text) else limits.SHEET_BYTES
    )
    if len(text.encode()) > most:
        raise Refusal(_TOO_BIG)
