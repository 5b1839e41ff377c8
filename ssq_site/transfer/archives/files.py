"""The file: a zip of `manifest.json`, and for each table one JSON object a line."""

import zlib
from codecs import BOM_UTF8
from collections.abc import Generator, Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime
from enum import StrEnum
from importlib.metadata import version
from io import SEEK_END, BufferedReader, RawIOBase
from typing import IO, Annotated, Any, TypedDict
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

import msgspec
from django.db.models import Model, QuerySet
from django.utils import timezone

from characters.rules.refusal import Refusal
from ssq_site.core.json_validation import InvalidValue, convert_json
from ssq_site.core.text import mended
from ssq_site.core.zip_files import ZipIndex

from . import schema, tables
from .progress import QUIET, Progress
from .tables import Row

FORMAT = 1
MANIFEST = "manifest.json"
ROW_BYTES = 4 * 2**20  # in a campaign file; a backup holds whatever the database did
# A step of a crowded battle can be far longer. ROW_VALUE_COUNT bounds the memory to parse it.
LOG_ROW_BYTES = 64 * 2**20
LOG_TABLES = ("battles.battle", "battles.entry")
ROW_VALUE_COUNT = ROW_BYTES // 2
BLANK_LINES = 1000
PIECE_BYTES = 2**16
INDEX_BYTES = 2**20  # of the zip's list of its entries; a real one is a few thousand

# What zipfile and msgspec raise for bytes that make no sense.
_NONSENSE = (
    *(BadZipFile, zlib.error, EOFError, KeyError, OSError, OverflowError, RuntimeError),
    *(msgspec.MsgspecError, ValueError),
)


class Kind(StrEnum):
    BACKUP = "backup"
    CAMPAIGN = "campaign"


_WRONG_KIND = {
    Kind.BACKUP: "That is a backup of a whole site. Its host can bring it back with ssq restore.",
    Kind.CAMPAIGN: "That is one campaign, not a backup. Use Import a campaign on the front page.",
}


class Heading(msgspec.Struct):
    """What every format's manifest begins with."""

    format: int
    kind: Kind
    release: Annotated[str, msgspec.Meta(max_length=40)]


class Manifest(Heading):
    made_at: datetime
    migrations: schema.Migrations
    rows: dict[str, Annotated[int, msgspec.Meta(ge=0)]]  # how many, by the table's label
    made_by: int | None = None  # of a campaign: the id of the GM who downloaded it
    origins: tuple[str, ...] = ()  # of a campaign: those that links to its site start with


class Damaged(Refusal):
    def __init__(self, why: str) -> None:
        super().__init__(f"That file is damaged: {why.rstrip('.')}. Nothing was changed.")


def write(
    file: IO[bytes],
    kind: Kind,
    migrations: schema.Migrations,
    contents: Mapping[str, QuerySet[Any, Row]],
    *,
    progress: Progress = QUIET,
) -> Manifest:
    """Call it inside a snapshot, so that the tables agree."""
    manifest = manifest_of(kind, migrations, contents)
    file.writelines(pieces(manifest, contents, progress))
    return manifest


def manifest_of(
    kind: Kind,
    migrations: schema.Migrations,
    contents: Mapping[str, QuerySet[Any, Row]],
    made_by: int | None = None,
) -> Manifest:
    counts = {label: rows.count() for label, rows in contents.items()}
    return Manifest(FORMAT, kind, version("ssq-site"), timezone.now(), migrations, counts, made_by)


def pieces(
    manifest: Manifest, contents: Mapping[str, QuerySet[Any, Row]], progress: Progress = QUIET
) -> Iterator[bytes]:
    """The file's bytes, as they are made."""
    progress.start("Writing rows", sum(manifest.rows.values()))
    pipe = _Pipe()
    with ZipFile(pipe, "w", ZIP_DEFLATED) as zipped:
        heading = msgspec.json.encode(manifest, order="deterministic")
        zipped.writestr(MANIFEST, msgspec.json.format(heading))
        for label, rows in contents.items():
            with zipped.open(f"{label}.jsonl", "w", force_zip64=True) as lines:
                for row in progress.through(tables.each(rows.order_by("pk"))):
                    lines.write(_encoded(row) + b"\n")
                    if len(pipe.held) > PIECE_BYTES:
                        yield pipe.drain()
    yield pipe.drain()


class _Pipe(RawIOBase):
    """It cannot seek, so zipfile never goes back to what has been sent."""

    def __init__(self) -> None:
        self.held = bytearray()

    def write(self, data: Any) -> int:
        self.held += data
        return len(data)

    def drain(self) -> bytes:
        held, self.held = self.held, bytearray()
        return bytes(held)


def _encoded(row: Row) -> bytes:
    try:
        return msgspec.json.encode(row)
    except UnicodeEncodeError:  # in the backup that comes before a database's text is mended
        return msgspec.json.encode(mended(row))


class _Wary:
    """zipfile reads its list of entries whole, however long the file says that it is."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file

    def read(self, size: int = -1) -> bytes:
        if size > INDEX_BYTES:
            raise BadZipFile
        return self._file.read(size)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._file, name)


class Archive:
    """A file of the right kind, from this release or an older one. Trust nothing else about it."""

    def __init__(self, file: IO[bytes], kind: Kind) -> None:
        try:
            self.packed_bytes = file.seek(0, SEEK_END)
            self._zipped = ZipFile(_Wary(file))
            # Someone may have unpacked it, and zipped the folder again.
            self._index = ZipIndex(self._zipped)
            self._folder = min(self._index.find_directories(MANIFEST), key=len)
        except _NONSENSE:
            raise Refusal(
                f"That is not a Super Smash Quest {kind} file, or it is damaged or cut short."
            ) from None
        self.manifest = self._read_manifest(kind)
        self.models = schema.models_at(self.manifest.migrations)
        if strange := self.manifest.rows.keys() - self.models.keys():
            raise Damaged(f"there is no table called {min(strange)[:80]}")

    @property
    def row_count(self) -> int:
        return sum(self.manifest.rows.values())

    @property
    def unpacked_bytes(self) -> int:
        """zipfile reads no further than this, whatever the entries really hold."""
        return sum(entry.file_size for entry in self._zipped.infolist())

    def rows(self, label: str) -> Iterator[Row]:
        if label not in self.manifest.rows:
            return
        row_type = _define_row_type(self.models[label])
        expected, count, blanks = self.manifest.rows[label], 0, 0
        max_bytes = LOG_ROW_BYTES if label in LOG_TABLES else ROW_BYTES
        longest = max_bytes if self.manifest.kind is Kind.CAMPAIGN else -1
        with self._entry(f"{label}.jsonl") as lines:
            while line := lines.readline(longest):
                if 0 < longest <= len(line):
                    raise Damaged(f"a row of {label} is over {longest // 2**20} MB")
                if longest > len(line) > ROW_BYTES and _count_values(line) > ROW_VALUE_COUNT:
                    raise Damaged(f"a row of {label} has over {ROW_VALUE_COUNT:,} values")
                if not (line := line.removeprefix(BOM_UTF8).strip()):
                    if (blanks := blanks + 1) > count + BLANK_LINES:
                        raise Damaged(f"{label} is mostly empty lines")
                    continue
                if (count := count + 1) > expected:
                    break
                yield _parse_row(line, row_type, f"row {count:,} of {label}.jsonl")
        if count != expected:
            raise Damaged(f"{label} should have {expected:,} rows")

    def _read_manifest(self, kind: Kind) -> Manifest:
        with self._entry(MANIFEST) as entry:
            text = entry.read(ROW_BYTES).removeprefix(BOM_UTF8)
            heading = _parse_json(text, Heading, MANIFEST)
            manifest = _parse_json(text, Manifest, MANIFEST) if heading.format == FORMAT else None
        if heading.kind is not kind:
            raise Refusal(_WRONG_KIND[heading.kind])
        if not manifest or schema.is_newer(manifest.migrations):
            raise Refusal(
                f"That file is from a newer release ({heading.release}) than this site. "
                "The site must be upgraded first."
            )
        if not schema.is_whole(manifest.migrations):
            raise Damaged("its list of migrations has gaps")
        return manifest

    @contextmanager
    def _entry(self, name: str) -> Generator[IO[bytes]]:
        if not (entry := self._index.get_entry(self._folder + name)):
            raise Damaged(f"it has no {name}")
        try:
            # The other methods unpack without any limit on memory.
            if entry.compress_type not in (ZIP_DEFLATED, ZIP_STORED):
                raise Damaged(f"{name} is not packed as an ordinary zip file is")
            with self._zipped.open(entry) as opened:
                yield BufferedReader(opened)  # type: ignore[type-var]
        except _NONSENSE as error:
            raise Damaged(f"{name} cannot be read") from error


def _define_row_type(model: type[Model]) -> Any:
    """Every column may be missing or null here. The database enforces the rest."""
    column_types = {f.attname: tables.shape_of(f) | None for f in tables.columns(model)}
    return TypedDict("RowType", column_types, total=False)  # type: ignore[operator]


def _parse_row(line: bytes, row_type: Any, source: str) -> Row:
    data = _parse_json(line, Row, source)
    if unknown_columns := data.keys() - row_type.__optional_keys__:
        raise Damaged(f"{source} has the unknown column “{min(unknown_columns)[:80]}”")
    row: Row = _convert(data, row_type, source)
    return row


def _parse_json[T](text: bytes, target_type: type[T], source: str) -> T:
    try:
        data = msgspec.json.decode(text)
    except msgspec.DecodeError, UnicodeDecodeError:
        raise Damaged(f"{source} is not valid JSON in UTF-8, or is cut short") from None
    return _convert(data, target_type, source)


def _convert[T](data: Any, target_type: type[T], source: str) -> T:
    try:
        return convert_json(data, target_type, "It")
    except InvalidValue as error:
        raise Damaged(f"{source} cannot be read. {error}") from None


def _count_values(line: bytes) -> int:
    """Return an upper bound on the number of JSON values in `line`."""
    return sum(map(line.count, (b",", b"[", b"{")))
