"""A stage as a grid of letters, which the editor paints."""

from django import forms
from django.http import QueryDict

from battles.arena.engine.squares import COLUMNS, ROW_NAMES, ROWS, SQUARES, Square
from battles.arena.engine.stage import Stage
from battles.live.forms import hidden_number
from ssq_site.core.fields import LineField, TextField
from ssq_site.core.forms import Fold, OnceForm

AIR = "."
LETTERS = {"platforms": "=", "crates": "C", "respawns": "R", "jets": "J"}
BRUSHES = {"=": "Platform", "C": "Crate", "R": "Respawn", "J": "Jet", AIR: "Air"}


def as_text(stage: Stage) -> str:
    drawn = {square: letter for part, letter in LETTERS.items() for square in getattr(stage, part)}
    letters = "".join(drawn.get(square, AIR) for square in SQUARES)
    return "\n".join(letters[start : start + COLUMNS] for start in range(0, len(letters), COLUMNS))


def _read(text: str) -> dict[Square, str] | None:
    rows = ["".join(line.split()) for line in text.upper().strip().splitlines()]
    is_whole = [len(row) for row in rows] == [COLUMNS] * ROWS
    letters = "".join(rows)
    return (
        dict(zip(SQUARES, letters, strict=True))
        if is_whole and set(letters) <= {*BRUSHES}
        else None
    )


class StageForm(OnceForm):
    layout = ("name", Fold("The grid as text", "grid"))

    name = LineField()
    grid = TextField(
        rows=ROWS, help_text="= platform, C crate, R respawn, J jet, and a dot for air."
    )
    version = hidden_number(initial=0)

    def __init__(self, data: QueryDict | None, start: Stage, version: int = 0) -> None:
        super().__init__(
            data, initial={"name": start.name, "grid": as_text(start), "version": version}
        )

    def clean_grid(self) -> dict[Square, str]:
        if not (drawn := _read(self.cleaned_data["grid"])):
            raise forms.ValidationError(f"The grid is {ROWS} lines of {COLUMNS} of those signs.")
        return drawn

    @property
    def rows(self) -> list[tuple[str, list[tuple[Square, str, str]]]]:
        """For the editor: each square, its letter and what that means."""
        drawn = _read(self["grid"].value() or "") or _read(self.initial["grid"]) or {}
        cells = [(square, letter, BRUSHES[letter]) for square, letter in drawn.items()]
        return [(name, cells[n * COLUMNS : (n + 1) * COLUMNS]) for n, name in enumerate(ROW_NAMES)]

    @property
    def stage(self) -> Stage:
        drawn = self.cleaned_data["grid"]
        parts = {
            part: tuple(sorted(square for square in drawn if drawn[square] == letter))
            for part, letter in LETTERS.items()
        }
        return Stage(self.cleaned_data["name"], **parts)
