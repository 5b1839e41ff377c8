"""A code is one digit for each part: the place of the choice in that part's list."""

import hashlib
import re
import secrets

from .parts import PARTS, Choice

# The lists as they first were, so that a new choice changes nobody who never picked.
_DRAWN_FROM = (9, 8, 9, 10, 9, 9, 8)
_NUMBERING = re.compile(r"(\s+\d+|\s*\(hidden \d+\))+$")


def is_code(text: str) -> bool:
    return len(text) == len(PARTS) and all(
        digit in "0123456789"[: len(part.choices)] for digit, part in zip(text, PARTS, strict=True)
    )


def choices_in(code: str) -> list[Choice]:
    return [part.choices[int(digit)] for digit, part in zip(code, PARTS, strict=True)]


def unnumbered(name: str) -> str:
    """The name that all of a kind share: "Bat" for "Bat 2" and for "Bat (hidden 1)"."""
    return _NUMBERING.sub("", name.strip())


def code_of(name: str) -> str:
    """The parts of someone who picked none. A name always gives the same ones."""
    digest = hashlib.sha256(unnumbered(name).casefold().encode()).digest()
    return "".join(str(byte % count) for byte, count in zip(digest, _DRAWN_FROM, strict=False))


def any_code() -> str:
    return "".join(str(secrets.randbelow(len(part.choices))) for part in PARTS)
