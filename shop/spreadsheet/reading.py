"""From a file to the wares that it stands for, given the catalogue that it is read into."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches

from characters.rules.catalogue import Ware
from characters.rules.conditions import CONDITIONS
from characters.rules.effects import Condition
from characters.rules.refusal import Refusal
from characters.rules.words import folded, listed
from shop import limits

from .cells import CONDITION_ROW, EFFECT_ROW, NO_EFFECT, Column, unescape
from .merging import with_changes
from .missing_columns import restore_columns
from .table import Row, plain, rows_of
from .wares import check_design, ware_of

C = Column
MOST_SUGGESTIONS = 20  # each one searches the whole catalogue


@dataclass(frozen=True)
class Export:
    """A ware as a row of the file gave it, and as the catalogue has it now."""

    then: Ware
    now: Ware


@dataclass
class ParsedCatalogue:
    wares: list[Ware] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    typed: dict[str, Ware] = field(default_factory=dict)  # what exported rows now say, by code
    # Wares that have changed since the export: as they will be, and as the file has them.
    outdated: list[tuple[Ware, Ware]] = field(default_factory=list)


def read(
    text: str,
    known: Mapping[str, Ware],
    exports: Mapping[str, Export] | None = None,
    *,
    every_cell: bool = False,
    conditions: Sequence[Condition] = CONDITIONS,
) -> ParsedCatalogue:
    """Every ware in a file, and every ware's first problem.

    `known` is the catalogue by folded name. It supplies what the file leaves out. In a row that
    is among the `exports`, only the cells that were changed count, unless `every_cell` does.
    The file can give any of the `conditions` by its name alone.
    """
    try:
        rows, unknown = rows_of(text)
    except Refusal as refusal:
        return ParsedCatalogue(problems=[str(refusal)])
    if not rows:
        return ParsedCatalogue(problems=["There is nothing under the headings in that file."])
    by_name = defaultdict(list)
    for row in rows:
        by_name[folded(unescape(row[C.NAME])) or str(-row.number)].append(row)
    if len(by_name) > limits.CATALOGUE_WARES:
        limit = f"A catalogue holds at most {limits.CATALOGUE_WARES:,} things"
        return ParsedCatalogue(problems=[f"{limit}, and that file has {len(by_name):,}."])
    new_names = [name for name in by_name if name not in known][:MOST_SUGGESTIONS]
    near = {name: _near(name, known) for name in new_names}
    reader = _Reader(known, exports or {}, every_cell, near, conditions)
    reading = reader.reading
    reading.warnings += [f"The column “{name}” is not read." for name in unknown]
    for name, its_rows in by_name.items():
        try:
            reader.add(name, its_rows)
        except Refusal as refusal:
            reading.problems.append(str(refusal))
    if names := reader.keeping_effects:
        shown = names if len(names) <= 5 else [*names[:3], f"{len(names) - 3} more"]
        reading.warnings.append(
            f"Effects that the file leaves out stay, on {listed(shown)}. "
            f"To take one away, write “{NO_EFFECT}” as its Effect."
        )
    return reading


def _near(name: str, known: Mapping[str, Ware]) -> str:
    """A question about the name that this may be a slip for, or nothing."""
    close = get_close_matches(name, known, n=1, cutoff=0.75)
    return f" Did you mean {known[close[0]].design.name}?" if close else ""


@dataclass
class _Reader:
    known: Mapping[str, Ware]
    exports: Mapping[str, Export]
    every_cell: bool
    near: Mapping[str, str]
    conditions: Sequence[Condition]
    reading: ParsedCatalogue = field(default_factory=ParsedCatalogue)
    keeping_effects: list[str] = field(default_factory=list)
    faces: dict[int, str] = field(default_factory=dict)  # who has each
    rows: dict[str, Row] = field(default_factory=dict)  # of each ware so far, by its present name

    def add(self, name: str, rows: list[Row]) -> None:
        export = next((self.exports[row.code] for row in rows if row.code in self.exports), None)
        own, more = _split(restore_columns(rows, export.then if export else self.known.get(name)))
        export = self.exports.get(own.code)
        if export and folded(export.then.design.name) != name:
            export = None  # the row was copied, to make something new
        now = export.now if export else self.known.get(name)
        if not now:
            self._check_new(name, own, more)
        ware = stated = ware_of(own, more, now, self.conditions)
        if export:
            ware = self._since(export, own, more, stated)
        self._claim(own, stated)
        self.reading.wares.append(ware)
        effect_rows = [row for row in rows if row[C.EFFECT] and not row[C.PART_OF]]
        if C.EFFECT in own.cells and len(ware.design.effects) > len(effect_rows):
            self.keeping_effects.append(ware.design.name)

    def _check_new(self, name: str, row: Row, more: list[Row]) -> None:
        near = self.near.get(name, "")
        if more and C.KIND not in row.cells:
            why = "No badge, item or weapon in the file has that name. Nor has any in the shop."
            raise row.refusal(f"{why}{near}", C.NAME)
        if not row[C.KIND]:
            hint = "To add it, give it a Kind: badge, item or weapon."
            raise row.refusal(f"Nothing in the catalogue has that name.{near} {hint}", C.NAME)
        if near:
            self.reading.warnings.append(f"Row {row.number} adds “{row[C.NAME]}”.{near}")

    def _since(self, export: Export, own: Row, more: list[Row], stated: Ware) -> Ware:
        typed = self.reading.typed[own.code] = ware_of(own, more, export.then, self.conditions)
        ware = with_changes(export.now, exported=export.then, typed=typed)
        if self.every_cell or ware == stated:
            return stated
        check_design(own, ware.design)
        self.reading.outdated.append((ware, stated))
        return ware

    def _claim(self, row: Row, ware: Ware) -> None:
        name = ware.design.name
        if (first := self.rows.setdefault(name, row)) is not row:
            raise row.refusal(f"Row {first.number} is for {name} too, under another name.", C.NAME)
        for face in ware.faces if C.FACES in row.cells else ():
            if self.faces.setdefault(face, name) != name:
                raise row.refusal(f"{self.faces[face]} already has face {face} of the d10.")


def _split(rows: list[Row]) -> tuple[Row, list[Row]]:
    """A ware's own row, and those that add effects and conditions to it."""
    for row in rows:
        if row.has_strays:
            raise row.refusal("It has more cells than there are headings. Is a comma unquoted?")
        if not row[C.NAME]:
            raise row.refusal("Every row needs a name.", C.NAME)
    own = [row for row in rows if plain(row[C.KIND]) not in (EFFECT_ROW, CONDITION_ROW)]
    if not own:
        return Row(rows[0].number, {C.NAME: rows[0][C.NAME]}), rows
    if len(own) > 1:
        hint = f"To add an effect to it, set Kind to “{EFFECT_ROW}”."
        raise own[1].refusal(f"Row {own[0].number} has that name too. {hint}", C.NAME)
    return own[0], [row for row in rows if row is not own[0]]
