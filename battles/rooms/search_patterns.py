"""Regular expressions that ignore case and accents, on SQLite and on PostgreSQL in any locale."""

import re
from collections import defaultdict
from functools import cache

from characters.rules.words import normalize_for_search

# Alphabets with case or accents, general punctuation, and full- and half-width forms.
_CODE_POINT_RANGES = (
    range(0x21, 0x590),
    range(0x10A0, 0x1100),
    range(0x1C90, 0x2220),
    range(0xFF01, 0xFFA0),
)
# Some accented letters, such as Yoruba's ẹ́, have no composed form.
_COMBINING_ACCENTS = "[\u0300-\u036f]*"


def build_search_pattern(word: str) -> str:
    """Return a pattern for `word` as typed, or for any text that normalizes as `word` does."""
    variants = _get_variants()
    units = re.findall("ss|.", normalize_for_search(word))
    pattern = _COMBINING_ACCENTS.join(_match_unit(unit, variants) for unit in units)
    return "|".join(filter(None, [pattern, re.escape(word)]))


def _match_unit(unit: str, variants: dict[str, str]) -> str:
    if len(unit) == 1:
        return f"[{re.escape(unit + variants.get(unit, ''))}]"
    return f"(?:[{variants[unit]}]|{''.join(_match_unit(char, variants) for char in unit)})"  # ß


@cache
def _get_variants() -> dict[str, str]:
    """Map each normalized string to the other characters that normalize to it."""
    variants: dict[str, str] = defaultdict(str)
    for char in (chr(code) for codes in _CODE_POINT_RANGES for code in codes):
        if (normalized := normalize_for_search(char)) != char:
            variants[normalized] += char
    return dict(variants)
