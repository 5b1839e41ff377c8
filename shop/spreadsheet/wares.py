"""From a ware's rows to the ware, by the same limits as the GM's editor."""

import re
from collections.abc import Sequence
from dataclasses import replace

from characters.rules import limits
from characters.rules.actions import USE_ITEM
from characters.rules.attacks import Attack
from characters.rules.catalogue import Ware
from characters.rules.dice import SIDES
from characters.rules.effects import KINDS, Condition
from characters.rules.gear import Design, Kind
from characters.rules.refusal import Refusal
from characters.sheet_files.move_checks import check_attack

from .attacks import attack_of
from .cells import EFFECT_ROW, Cells, Column, escape, ware_cells
from .effects import EffectRows
from .fields import FIELDS, OF_A_DELIVERY, OF_AN_ATTACK
from .table import Row, plain

C = Column


def ware_of(row: Row, more: list[Row], known: Ware | None, conditions: Sequence[Condition]) -> Ware:
    """From its own row and its effects' rows. `known` supplies its name, and what they lack."""
    kind = row.choice(C.KIND, {k: k.value for k in Kind}, known.design.kind if known else None)
    name = {C.NAME: escape(known.design.name)} if known else {}
    if known and known.design.kind is not kind:
        known = None
    row = replace(row, cells=(_kept(known, row) if known else {}) | row.cells | name)
    design = _design(row, kind)
    can = kind.can(attacks=bool(design.attack))
    rows = EffectRows(row, more, known.design.effects if known else (), conditions)
    design = replace(design, effects=rows.effects(can, design.attack))
    check_design(row, design)
    retired = row.flag(C.RETIRED)
    return Ware(
        design,
        row.whole(C.COINS, FIELDS["coins"]) if row[C.COINS] and kind is not Kind.BADGE else None,
        () if retired else _faces(row),
        row.whole(C.STOCK, FIELDS["stock"]) if row[C.STOCK] else None,
        row.flag(C.HIDDEN),
        retired,
    )


def _kept(known: Ware, row: Row) -> Cells:
    """A file that takes an item's attack away takes its aim and limits too."""
    cells = ware_cells(known)
    if C.ACCURACY in row.cells and not any(row[column] for column in OF_AN_ATTACK):
        return {column: cell for column, cell in cells.items() if column not in OF_A_DELIVERY}
    return cells


def _design(row: Row, kind: Kind) -> Design:
    name, description = (row.text(c, FIELDS[c.lower()]) for c in (C.NAME, C.DESCRIPTION))
    design = Design(kind, name, description=description)
    if plain(row[C.EFFECT]) in [plain(key) for key in KINDS if KINDS[key].has_attack]:
        raise row.refusal(f"Put it in a row of its own, with the Kind “{EFFECT_ROW}”.", C.EFFECT)
    if kind is not Kind.ITEM:
        row.require_empty("Only an item can be on the random table.", C.FACES)
        if row.whole(C.USES, FIELDS["uses"], 1) != 1:
            raise row.refusal("Only an item has uses.", C.USES)
    if kind is Kind.BADGE:
        row.require_empty("A badge is sold for Tokens.", C.COINS)
        row.require_empty("A badge has no attack of its own, but can grant one.", *OF_AN_ATTACK)
        tokens, bp = row.whole(C.TOKENS, FIELDS["tokens"]), row.whole(C.BP, FIELDS["bp"])
        return replace(design, tokens=tokens, bp=bp)
    row.require_empty("Only a badge has that.", C.TOKENS, C.BP)
    if kind is Kind.WEAPON:
        return replace(design, attack=attack_of(row, name))
    return replace(design, attack=_thrown(row, name), uses=row.whole(C.USES, FIELDS["uses"], 1))


def _thrown(row: Row, name: str) -> Attack | None:
    if not any(row[column] for column in OF_AN_ATTACK):
        return None
    fixed = {C.SPEED: USE_ITEM.speed, C.RATE: USE_ITEM.rate}
    for column, value in fixed.items():
        if row.whole(column, FIELDS[column.lower()], value) != value:
            raise row.refusal(f"Using an item is always {column} {value}.", column)
    return attack_of(replace(row, cells=row.cells | {c: str(n) for c, n in fixed.items()}), name)


def check_design(row: Row, design: Design) -> None:
    """What can go wrong when parts from the file meet parts from the catalogue."""
    if len(design.effects) > limits.EFFECTS:
        raise row.refusal(f"One thing can have at most {limits.EFFECTS} effects.")
    for effect in design.effects:
        if why := effect.objection(**design.kind.can(attacks=bool(design.attack))):
            raise row.refusal(why)
    if design.attack:
        try:
            check_attack(design.attack)
        except Refusal as refusal:
            raise row.refusal(str(refusal)) from None


def _faces(row: Row) -> tuple[int, ...]:
    faces: set[int] = set()
    for part in filter(None, re.split(r"[ ,;]", re.sub(r" ?[-–] ?", "-", row[C.FACES]))):
        span = re.fullmatch(r"(\d\d?)(?:\.0+|-(\d\d?))?", part)
        low, high = (int(span[1]), int(span[2] or span[1])) if span else (0, 0)
        if not 1 <= low <= high <= SIDES:
            raise row.refusal(f"List faces from 1 to {SIDES}, such as 1 2 3.", C.FACES)
        faces.update(range(low, high + 1))
    return tuple(sorted(faces))
