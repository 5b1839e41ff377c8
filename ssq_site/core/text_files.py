"""Decoding of uploaded text files."""

from typing import NamedTuple

import chardet

from characters.rules.refusal import Refusal

from .text import UNSTORABLE, storable

_ENCODINGS = [
    "ascii",
    "utf-8",
    "utf-8-sig",
    "utf-16",
    "utf-16-le",
    "utf-16-be",
    "utf-32",
    "cp1252",
]


class DecodedText(NamedTuple):
    text: str  # in NFC, with LF line endings
    encoding: str  # as an editor's Save dialog names it, such as "UTF-8" or "Windows-1252"


def decode(raw: bytes) -> DecodedText:
    encoding = chardet.detect(
        raw, include_encodings=_ENCODINGS, max_bytes=len(raw) + 1, no_match_encoding=None
    )["encoding"]
    try:
        if encoding is None or UNSTORABLE.search(text := raw.decode(encoding)):
            raise Refusal("That file is not plain text. Save it as text, in UTF-8, and try again.")
    except UnicodeDecodeError:
        raise Refusal("That file ends in the middle of a character. Save it again.") from None
    label = encoding.upper().replace("WINDOWS", "Windows")
    return DecodedText(storable(text, most=None), "-".join(label.split("-")[:2]))
