"""The file: a zip of `mission.json`, and of the folders `pictures` and `portraits`."""

import zlib
from collections.abc import Callable
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

import msgspec
from PIL import Image

from battles.rooms.limits import PICTURES_BYTES
from characters.rules.refusal import Refusal
from characters.services import portraits
from characters.services.pictures import FORMATS, square_of, whole_of
from characters.sheet_files import json_format, strict_json
from ssq_site.core.text_files import DecodedText, decode
from ssq_site.core.zip_files import ZipIndex

from . import checks, limits
from .contents import FORMAT, VERSION, Contents, Package

MISSION, PICTURES, PORTRAITS = "mission.json", "pictures/", "portraits/"

# What zipfile raises for bytes that make no sense.
_NONSENSE = (BadZipFile, zlib.error, EOFError, OSError, OverflowError, RuntimeError, ValueError)

Source = Callable[[str], bytes]  # gives what the file holds under a name


def write(package: Package) -> bytes:
    text = json_of(package.contents)
    file = BytesIO()
    with ZipFile(file, "w") as zipped:
        zipped.writestr(MISSION, text, ZIP_DEFLATED)
        for folder, found in ((PICTURES, package.pictures), (PORTRAITS, package.portraits)):
            for name, webp in found.items():
                zipped.writestr(folder + name, webp)
    return file.getvalue()


def json_of(contents: Contents) -> bytes:
    data = json_format.trimmed(msgspec.to_builtins(contents, str_keys=True))
    return msgspec.json.format(msgspec.json.encode(data), indent=1) + b"\n"


def read(file: IO[bytes]) -> Package:
    """Anyone's file: checked, and with its pictures encoded afresh."""
    return _encoded(_package(_Zip(file)))


def read_own(content: bytes) -> Package:
    """One that `write` made of what `read` gave, so its pictures are clean already."""
    return _package(_Zip(BytesIO(content)))


def read_folder(folder: Path) -> Package:
    """One that comes with the site, unpacked."""
    return _package(lambda name: (folder / name).read_bytes())


def objection_to(package: Package) -> str:
    """Why a site would refuse this file, if it would."""
    images = [*package.pictures.values(), *package.portraits.values()]
    if sum(map(len, images)) + limits.TEXT_BYTES > limits.FILE_BYTES:
        return f"Its pictures come to over {(limits.FILE_BYTES - limits.TEXT_BYTES) // 2**20} MB."
    try:
        _check_pixel_count(package)
        contents_of(_decode_json(json_of(package.contents)).text)
    except Refusal as refusal:
        return str(refusal)
    return ""


def _decode_json(raw: bytes) -> DecodedText:
    if len(raw) > limits.TEXT_BYTES:
        raise Refusal(f"A mission file holds at most {limits.TEXT_BYTES // 2**20} MB of text.")
    return decode(raw)


def contents_of(text: str) -> Contents:
    data = strict_json.parse(text)
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise Refusal(f"That is not a mission file: the “format” of {MISSION} is not “{FORMAT}”.")
    if isinstance(version := data.get("version"), int) and version != VERSION:
        raise Refusal(
            f"That mission’s “version” is not {VERSION}, the one that this site reads. "
            "If it comes from a newer site, ask your host to upgrade."
        )
    strict_json.check_depth(data)
    data = checks.through_the_gate(data)
    contents = strict_json.convert(data, Contents)
    if strange := next(strict_json.unknown(data, contents), None):
        raise Refusal(
            f"{strange} is not understood. Mend its spelling, or if the file comes from a newer "
            "site, ask your host to upgrade."
        )
    checks.check(contents)
    return contents


def _package(source: Source) -> Package:
    text, encoding = _decode_json(source(MISSION))
    contents = contents_of(text)
    return Package(
        contents,
        {name: source(PICTURES + name) for name in sorted(contents.pictures)},
        {name: source(PORTRAITS + name) for name in sorted(contents.portraits)},
        encoding,
    )


def _check_pixel_count(package: Package) -> None:
    if sum(map(_pixels, [*package.pictures.values(), *package.portraits.values()])) > limits.PIXELS:
        raise Refusal(f"Its pictures come to over {limits.PIXELS // 10**6} megapixels.")


def _encoded(package: Package) -> Package:
    _check_pixel_count(package)
    clean = Package(package.contents, encoding=package.encoding)
    for name, raw in package.portraits.items():
        clean.portraits[name] = _webp(PORTRAITS + name, raw, square_of)
    for name, raw in package.pictures.items():
        clean.pictures[name] = _webp(PICTURES + name, raw, whole_of)
        if sum(map(len, clean.pictures.values())) > PICTURES_BYTES:
            raise Refusal(f"Its pictures are over the {PICTURES_BYTES // 2**20} MB of a campaign.")
    return clean


def _pixels(raw: bytes) -> int:
    """By its heading alone. One that does not open is refused when it is encoded."""
    with suppress(Exception), Image.open(BytesIO(raw), formats=FORMATS) as image:
        return image.width * image.height
    return 0


def _webp(name: str, raw: bytes, shape: portraits.Shape) -> bytes:
    try:
        return portraits.encode(BytesIO(raw), len(raw), shape)
    except Refusal as refusal:
        raise Refusal(f"{name}: {refusal}") from None


class _Zip:
    """A source that unpacks no more than a mission file may hold."""

    def __init__(self, file: IO[bytes]) -> None:
        try:
            self._zipped = ZipFile(file)
        except _NONSENSE:
            raise Refusal(
                "That is not a mission file, or it is damaged or cut short. "
                "Choose the .zip as it was downloaded."
            ) from None
        self._index = ZipIndex(self._zipped)
        # Someone may have unpacked it, and zipped the folder again.
        if not (found := self._index.find_directories(MISSION)):
            if self._index.find_directories("manifest.json"):
                raise Refusal(
                    "That is a whole campaign or a backup, not one mission. "
                    "For a campaign, use Import a campaign on the front page."
                )
            raise Refusal(f"That is not a mission file: it has no {MISSION}.")
        if len(found) > 1:
            raise Refusal("That file holds several missions. Import them one at a time.")
        self._folder = found[0]
        if sum(entry.file_size for entry in self._zipped.infolist()) > limits.FILE_BYTES:
            raise Refusal(f"That file unpacks to over {limits.FILE_BYTES // 2**20} MB.")

    def __call__(self, name: str) -> bytes:
        if not (entry := self._index.get_entry(self._folder + name)):
            raise Refusal(f"The mission needs {name[:100]}, which is not in the file.")
        # The other methods unpack without any limit on memory.
        if entry.compress_type not in (ZIP_DEFLATED, ZIP_STORED):
            raise Refusal(f"{name} is not packed as an ordinary zip file is.")
        try:
            with self._zipped.open(entry) as opened:
                # With no size, a lying entry would be unpacked whole before it was cut.
                return opened.read(entry.file_size + 1)
        except _NONSENSE:
            raise Refusal(f"That file is damaged: {name} cannot be read.") from None
