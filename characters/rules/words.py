"""Numbers and names as a player reads them."""

import re
import unicodedata
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache

_PLAIN = str.maketrans(
    dict.fromkeys("‘’‚‛ʼ´′", "'") | dict.fromkeys("“”„‟″", '"') | dict.fromkeys("‐‑‒–—―−", "-")
)
# Combining diacritics, and the letters with a stroke or no dot, which Unicode does not decompose.
_ACCENT_TRANSLATION = dict.fromkeys(range(0x300, 0x370)) | str.maketrans("øłđħŧı", "oldhti")


def signed(amount: int | Fraction) -> str:
    return halves(amount) if amount < 0 else f"+{halves(amount)}"


def halves(amount: int | Fraction) -> str:
    """Write points, which come in halves: 3, ½, 2½, −1."""
    whole, half = divmod(abs(int(amount * 2)), 2)
    digits = f"{whole or ''}½" if half else str(whole)
    return f"−{digits}" if amount < 0 else digits


def counted(amount: int | Fraction, one: str, many: str = "") -> str:
    noun = one if amount and -1 <= amount <= 1 else many or f"{one}s"
    return f"{halves(amount)} {noun}"


def percent(chance: Fraction) -> str:
    """Round a chance, but never into a certainty or an impossibility."""
    rounded = (200 * chance.numerator + chance.denominator) // (2 * chance.denominator)
    if rounded == 0 and chance > 0:
        return "<1%"
    if rounded == 100 and chance < 1:
        return ">99%"
    return f"{rounded}%"


def listed(items: Iterable[str]) -> str:
    *rest, last = items
    return f"{', '.join(rest)} and {last}" if rest else last


@lru_cache(maxsize=4096)  # every proviso in a battle compares names
def folded(name: str) -> str:
    """The form in which two names count as the same: case, width, spacing and curly marks aside."""
    # An iPhone turns two hyphens into a dash.
    return caseless(name.translate(_PLAIN)).replace("--", "-")


def normalize_for_search(text: str) -> str:
    """Return `folded(text)` without accents, so that "pokemon" finds "Pokémon"."""
    decomposed = unicodedata.normalize("NFD", folded(text))
    return unicodedata.normalize("NFC", decomposed.translate(_ACCENT_TRANSLATION))


def caseless(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def initials(name: str) -> str:
    """Two letters to stand for a name, or a letter and its number: "BT", "G12"."""
    parts: list[str] = re.findall(r"\w+", name)
    first, *rest = parts or ["?"]
    last = rest[-1] if rest else ""
    return (first[0] + (last[:2] if last.isdecimal() else last[:1])).upper()
