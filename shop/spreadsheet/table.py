"""From a file, however a spreadsheet saved it, to rows of named cells."""

import csv
import io
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import islice, zip_longest

from django import forms

from characters.rules.provisos import Proviso
from characters.rules.refusal import Refusal
from characters.rules.words import folded
from shop import limits
from ssq_site.core.text_files import DecodedText, decode

from .cells import CODE, Cells, Column, unescape
from .provisos import proviso_in

SEPARATORS = ",;\t|"
MOST_TITLE_ROWS = 50
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_CODE_FENCE = ["```"]  # the last line of a table that was copied from a chat
_END = "end of file"
_DECIMAL_MARKS = {",": ".", ";": ","}  # by the separator that a locale's spreadsheets write
# In any locale: 1,200 or 1.200 or 1 200,00. No column takes a fraction, so 1.200 is never 1.2.
_FORMATTED_INTEGER = re.compile(
    r"(?P<sign>[-+]?)"
    r"(?P<integer>[1-9]\d{0,2}(?P<separator>[,. '’])\d{3}(?:(?P=separator)\d{3})*|\d+)"
    r"(?:(?!(?P=separator))[.,]0+)?"
)


def plain(word: str) -> str:
    """The form in which two headings or choices count as the same."""
    return re.sub(r"[\W_]", "", folded(word))


_COLUMNS = {plain(column): column for column in Column} | {"type": Column.KIND}


@dataclass(frozen=True)
class Row:
    """Each getter refuses a bad cell, naming the row, the column and what it holds."""

    number: int
    cells: Cells
    has_strays: bool = False  # cells under no heading
    code: str = ""
    decimal_mark: str = ""  # empty if the file's separator does not imply one

    def __getitem__(self, column: Column) -> str:
        return self.cells.get(column, "")

    def refusal(self, why: str, column: Column | None = None) -> Refusal:
        if not column:
            return Refusal(f"Row {self.number}: {why}")
        cell = self[column] if len(self[column]) <= 40 else f"{self[column][:40]}…"
        holds = f"“{cell}”" if cell else "empty"
        return Refusal(f"Row {self.number}: {column} is {holds}. {why}")

    def text(self, column: Column, field: forms.Field) -> str:
        return str(self._cleaned(column, field, unescape(self[column])))

    def whole(self, column: Column, field: forms.Field, blank: int | None = None) -> int:
        """A number that the editor's `field` would take. An empty cell stands for `blank`."""
        if not self[column]:
            if blank is None:
                raise self.refusal("It needs a number.", column)
            return blank
        digits = re.sub("[−–]", "-", self[column].lstrip("'"))
        if self.decimal_mark and re.fullmatch(rf"[-+]?\d{{1,3}}[{self.decimal_mark}]000", digits):
            raise self.refusal("That can be read in two ways. Write digits only.", column)
        if match := _FORMATTED_INTEGER.fullmatch(digits):
            digits = match["sign"] + re.sub(r"\D", "", match["integer"])
        return int(self._cleaned(column, field, digits))

    def flag(self, column: Column) -> bool:
        yes, no = ("yes", "y", "true", "1", "x"), ("no", "n", "false", "0", "")
        if folded(self[column]) not in (*yes, *no):
            raise self.refusal("Write yes or no.", column)
        return folded(self[column]) in yes

    def choice[T](self, column: Column, choices: Mapping[T, str], blank: T | None = None) -> T:
        if not self[column] and blank is not None:
            return blank
        return self._chosen(column, choices, self[column])

    def choices[T](self, column: Column, choices: Mapping[T, str]) -> tuple[T, ...]:
        words = filter(str.strip, re.split(r"[,;|/]| and ", folded(self[column])))
        return tuple(dict.fromkeys(self._chosen(column, choices, word) for word in words))

    def proviso(self, column: Column) -> Proviso:
        try:
            return proviso_in(unescape(self[column]))
        except Refusal as refusal:
            raise self.refusal(str(refusal), column) from None

    def require_empty(self, why: str, *columns: Column) -> None:
        for column in columns:
            if self[column] not in ("", "0"):
                raise self.refusal(why, column)

    def _chosen[T](self, column: Column, choices: Mapping[T, str], word: str) -> T:
        wanted = plain(word)
        for choice, label in choices.items():
            if wanted in (plain(str(choice)), plain(label)):
                return choice
        raise self.refusal(f"Choose from: {', '.join(choices.values())}.", column)

    def _cleaned(self, column: Column, field: forms.Field, value: str) -> str | int:
        try:
            cleaned: str | int = field.clean(value)
        except forms.ValidationError as error:
            raise self.refusal(" ".join(error.messages), column) from None
        return cleaned


def text_of(raw: bytes) -> DecodedText:
    if len(raw) > limits.CATALOGUE_BYTES:
        raise Refusal(f"A catalogue file can be at most {limits.CATALOGUE_BYTES // 2**20} MB.")
    if raw.startswith(_WORKBOOKS):
        raise Refusal(
            "That is a workbook. In your spreadsheet, save it as CSV and upload that. "
            "If it is a zip of CSV files, unpack it and upload each."
        )
    return decode(raw)


def rows_of(text: str) -> tuple[list[Row], list[str]]:
    """The rows under the headings, and the headings that mean nothing here."""
    separator, start, headings = _find_headings(text)
    keys = [plain(heading) for heading in headings]
    columns = [_COLUMNS.get(key) for key in keys]
    if twice := next((c for c in Column if columns.count(c) > 1), None):
        raise Refusal(f"Row {start} has two columns called {twice}. Remove one.")
    rows: list[Row] = []
    for number, record in islice(_records(text, separator), start, None):
        if not any(record) or record in (headings, _CODE_FENCE):
            continue
        if len(rows) == limits.CATALOGUE_ROWS:
            raise Refusal(f"A catalogue file can have at most {limits.CATALOGUE_ROWS:,} rows.")
        named = zip_longest(columns, record[: len(columns)])
        cells = {column: cell or "" for column, cell in named if column}
        code = dict(zip(keys, record, strict=False)).get(plain(CODE), "").lower()
        has_strays = any(record[len(columns) :])
        rows.append(Row(number, cells, has_strays, code, _DECIMAL_MARKS.get(separator, "")))
    known = {*_COLUMNS, plain(CODE)}
    return rows, [heading for heading in headings if heading and plain(heading) not in known]


def _find_headings(text: str) -> tuple[str, int, list[str]]:
    """The separator, and the first row that it cuts into Name and other known headings."""
    lines = text.split("\n", MOST_TITLE_ROWS)[:MOST_TITLE_ROWS]
    for separator in SEPARATORS:
        try:
            for number, record in _records("\n".join(lines), separator):
                known = {_COLUMNS.get(plain(heading)) for heading in record} - {None}
                if Column.NAME in known and len(known) > 1:
                    while not record[-1]:
                        record.pop()
                    return separator, number, record
        except Refusal:
            continue  # quotation marks fall in the wrong places under the wrong separator
    raise Refusal(
        "That file has no row of headings, such as Kind, Name and Coins. "
        "Export the catalogue to see what one looks like."
    )


def _records(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    # An unclosed quotation mark silently swallows the rest of a file, this last line included.
    reader = csv.reader(io.StringIO(f"{text}\n{_END}"), delimiter=separator, skipinitialspace=True)
    number = 1
    try:
        record = next(reader)
        for following in reader:
            yield number, [" ".join(cell.split()) for cell in record]
            number, record = number + 1, following
    except csv.Error:
        record = []
    if record != [_END]:
        raise Refusal(f"Near row {number}, a quotation mark is never closed or a cell is too long.")
