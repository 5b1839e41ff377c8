"""Detection of a whisper command that is misplaced or mistyped, anywhere in a text."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from difflib import get_close_matches

from characters.rules.words import normalize_for_search

# This site's commands, and those that other chat programs have for a private message.
_COMMANDS = ("w", "whisper", "secret", "msg", "pm", "dm", "tell", "gm", "gmroll", "private")
_LONG_COMMANDS = ("whisper", "secret")
_SIMILARITY_CUTOFF = 0.75
_MAX_FUZZY_CANDIDATES = 20
# A URL or a code span is matched whole, so that no candidate is found inside it.
_CANDIDATE = re.compile(
    r"https?://\S+|`[^`\n]+`"
    r"|(?P<prefix>[/\\!]|(?<!\S)[.?](?=w))(?P<gap> ?)(?P<word>[^\W\d_]+)"
    r"(?=(?P<colon>:?)[\s@\"']*(?P<next>\w*))",
    re.IGNORECASE,
)
# The slash is missing or transposed. Before any other name, "w/" is taken to mean "with".
_MISSING_SLASH = re.compile(
    r"^ *(?:w/?|whisper) +@?[gd]m(?=[:,]? +\S)", re.IGNORECASE | re.MULTILINE
)


def find_whisper_command(text: str, get_names: Callable[[], Iterable[str]]) -> str | None:
    """Return the first part of `text` that may be meant as a whisper command, or None.

    `get_names` returns the possible recipients. It is called only for an ambiguous candidate.
    """
    visible = "".join(char for char in text if unicodedata.category(char) != "Cf")
    text = unicodedata.normalize("NFKC", visible)
    if unprefixed := _MISSING_SLASH.search(text):
        return unprefixed[0].strip()
    ambiguous = []
    for match in _CANDIDATE.finditer(text):
        if match["word"] and _is_command(match):
            return match[0]
        if match["word"] and match["word"][0] in "wWsS":
            ambiguous.append(match)
    if not ambiguous:
        return None
    names = {w for name in get_names() for w in re.findall(r"\w+", normalize_for_search(name))}
    names -= {"the", "a", "an"}
    for index, match in enumerate(ambiguous):
        if _is_addressed(match, names, is_fuzzy=index < _MAX_FUZZY_CANDIDATES):
            return match[0]
    return None


def _is_standalone(match: re.Match[str]) -> bool:
    """False for "and/or", "win / lose" and "example.org/w"."""
    previous = match.string[: match.start()][-1:]
    return match["prefix"] in "/\\" and not match["gap"] and not re.match("[A-Za-z0-9]", previous)


def _is_command(match: re.Match[str]) -> bool:
    """Whether it is a whisper command whatever name follows: "/w", "/ww", "/wMoth", "/wmoth:"."""
    word = match["word"]
    if not _is_standalone(match):
        return False
    if word.lower() in _COMMANDS or word.lower().startswith(_LONG_COMMANDS):
        return True
    starts_line = not match.string[: match.start()].rpartition("\n")[2].strip()
    return word[0] in "wW" and bool(
        starts_line or match["colon"] or re.fullmatch(r"(?i:w+h?)|w[^a-z].*|W[A-Z][a-z].*", word)
    )


def _is_addressed(match: re.Match[str], names: set[str], *, is_fuzzy: bool) -> bool:
    """Whether `names` or a near spelling makes it one: "nod/w gm", "/wmoth", "/whipser"."""
    word = normalize_for_search(match["word"])
    if not _is_standalone(match):
        is_abbreviation = re.search(r"(?<!\w)\w$", match.string[: match.start()][-2:])  # "b/w"
        is_named = word in ("w", "whisper") and normalize_for_search(match["next"]) in names
        return is_named and not is_abbreviation
    spellings = [*_LONG_COMMANDS, *(f"w{name}" for name in names)]
    return word in spellings or (
        is_fuzzy and bool(get_close_matches(word, spellings, 1, _SIMILARITY_CUTOFF))
    )
