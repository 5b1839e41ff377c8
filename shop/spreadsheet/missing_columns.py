"""Rows of an exported file from which the columns that tell rows apart were deleted."""

from dataclasses import replace

from characters.rules.catalogue import Ware

from .cells import CONDITION_ROW, EFFECT_ROW, Cells, Column, build_rows
from .fields import TERMS
from .table import Row, plain

_IDENTIFYING_COLUMNS = (Column.KIND, Column.EFFECT, Column.CONDITION, Column.PART_OF)


def restore_columns(rows: list[Row], known: Ware | None) -> list[Row]:
    """Return one ware's `rows`, with the identifying cells that an export of `known` has.

    If they cannot be matched to the export's rows, those that hold only a name are dropped.
    """
    missing_columns = [column for column in _IDENTIFYING_COLUMNS if column not in rows[0].cells]
    if not missing_columns:
        return rows
    _, *exported_rows = build_rows(known) if known else [{}]
    own_rows = [row for row in rows if _is_own_row(row)]
    if Column.KIND in missing_columns:
        if known and not exported_rows:
            return rows
        own_rows = own_rows or rows[:1]
    extra_rows = [row for row in rows if all(row is not own for own in own_rows)]
    if len(extra_rows) == len(exported_rows) and all(
        map(_is_same_row, extra_rows, exported_rows, strict=True)
    ):
        return own_rows + [
            replace(row, cells=row.cells | {c: exported.get(c, "") for c in missing_columns})
            for row, exported in zip(extra_rows, exported_rows, strict=True)
        ]
    return own_rows + [
        replace(row, cells={Column.KIND: EFFECT_ROW} | row.cells) if row[Column.EFFECT] else row
        for row in extra_rows
        if not (own_rows and _is_name_only(row))
    ]


def _is_own_row(row: Row) -> bool:
    if Column.KIND in row.cells:
        return plain(row[Column.KIND]) not in (EFFECT_ROW, CONDITION_ROW)
    return bool(row.code) or any(row[c] for c in (*TERMS, Column.HIDDEN, Column.RETIRED))


def _is_same_row(row: Row, exported: Cells) -> bool:
    present_columns = (column for column in _IDENTIFYING_COLUMNS if column in row.cells)
    return all(plain(row[c]) == plain(exported.get(c, "")) for c in present_columns)


def _is_name_only(row: Row) -> bool:
    cells = (cell for column, cell in row.cells.items() if column not in (Column.KIND, Column.NAME))
    return not (row.has_strays or any(cells))
