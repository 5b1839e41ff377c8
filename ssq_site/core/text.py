"""The one gate that text passes on its way to the database, from a form or from a file."""

import re
import unicodedata
from typing import Any

from characters.rules import limits
from characters.rules.refusal import Refusal

# PostgreSQL takes no NUL, and half of a surrogate pair cannot be written as UTF-8 at all.
UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


def storable(text: str, most: int | None = limits.TEXT) -> str:
    """The text as it will be stored: composed, with plain line ends. The limit counts that."""
    if found := UNSTORABLE.search(text):
        raise Refusal(f"This holds a broken character (U+{ord(found[0]):04X}). Take it out.")
    text = unicodedata.normalize("NFC", text.replace("\r\n", "\n").replace("\r", "\n"))
    if most is not None and len(text) > most:
        raise Refusal(f"Keep this to {most} characters: it has {len(text)}.")
    return text


def mended(value: Any) -> Any:
    """Text or JSON from before the gate, with "�" for each character that it would refuse."""
    if isinstance(value, dict):
        return {mended(name): mended(inner) for name, inner in value.items()}
    if isinstance(value, list):
        return list(map(mended, value))
    return UNSTORABLE.sub("\ufffd", value) if isinstance(value, str) else value
