"""The lines of a plain-text sheet, with their bullets and decoration taken off."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from characters.rules import limits
from characters.rules.refusal import Refusal

from .labels import ABILITIES, HEADINGS

# A name in quotes is taken to the letter. A quote inside it is doubled.
QUOTED = r'"(?:[^"]|"")+"'
_INVISIBLE = re.compile(r"\x1b\[[\d;]{0,20}m|[\x00-\x08\x0b-\x1f\x7f\u200b\ufeff]")
_MARKUP = re.compile(r"\*\*|__|\[/?[biu]\]|^#+ |^[=~-]{2,}|(?<![=~-])[=~-]{2,}$|^\||\|$", re.I)
_BULLET = re.compile(r"(?:[•·◦▪■●○‣\uf0b7]|[-–—*>](?=[ \w])|[+o](?= )|\d\d?[.)](?!\d)) ?")
_TABBED = re.compile(rf"^(\W{{0,12}}(?:{HEADINGS.pattern}|{ABILITIES.pattern}))\t+(?=\w)", re.I)
_RULE = re.compile(r"[-=_~*#+|:–—─═•. ]*|```\w*")


@dataclass(frozen=True)
class Line:
    number: int
    text: str
    typed: str  # as it was, for messages
    bullet: str = ""
    indent: int = 0
    after_gap: bool = False

    def says(self, remark: str) -> str:
        shown = self.typed if len(self.typed) <= 60 else f"{self.typed[:59]}…"
        return f"Line {self.number}, “{shown}”: {remark}"

    def refusal(self, cause: str) -> Refusal:
        return Refusal(self.says(cause))

    @property
    def quotation(self) -> str | None:
        """What follows "> ". Where words are expected, it is taken to the letter."""
        return self.typed[2:] if f"{self.typed} ".startswith("> ") else None

    def as_typed(self, words: str, label: str) -> str:
        """The words after a label, with any marks in them that were taken for decoration."""
        start = f"{label}: "
        return self.typed.removeprefix(start) if self.typed.startswith(start) else words

    def name(self, text: str) -> str:
        """A name from this line, out of its quotes."""
        if is_quoted(text):
            text = text[1:-1].replace('""', '"').strip()
        if len(text) > limits.NAME:
            raise self.refusal(f"a name has at most {limits.NAME} characters, not {len(text)}.")
        return text


def lines_of(text: str) -> Iterator[Line]:
    after_gap = False
    for number, raw in enumerate(text.split("\n"), start=1):
        typed = " ".join(raw.split())
        spaced = " ".join(_TABBED.sub(r"\1: ", raw).split())
        indent = len(raw.expandtabs(4)) - len(raw.expandtabs(4).lstrip())
        # Marks inside quotes are part of a name.
        parts = re.split(f"({QUOTED})", spaced, maxsplit=1)
        if len(parts) == 1:
            plain = " ".join(_MARKUP.sub("", _INVISIBLE.sub("", spaced)).split())
        else:
            plain = (parts[0].replace("**", "") + "".join(parts[1:])).strip()
        if _RULE.fullmatch(plain):
            after_gap = True
            continue
        bullet = match[0] if (match := _BULLET.match(plain)) else ""
        if plain != bullet:
            yield Line(number, plain.removeprefix(bullet), typed, bullet, indent, after_gap)
            after_gap = False


def is_quoted(text: str) -> bool:
    return bool(re.fullmatch(QUOTED, text))


def quoted(name: str) -> str:
    return '"{}"'.format(name.replace('"', '""'))


def split_list(text: str) -> list[str]:
    """Cut at commas and semicolons, but not inside brackets or quotes."""
    entries = re.findall(rf"(?:{QUOTED}|\([^()]*\)|[^,;])+", text)
    return [entry.strip() for entry in entries if entry.strip()]
