"""One number or one name from a file, refused by what it is if it is out of bounds."""

from characters.rules import limits
from characters.rules.refusal import Refusal
from ssq_site.core.text import storable


def storable_at(text: str, place: str, most: int = limits.TEXT) -> str:
    try:
        return storable(text, most)
    except Refusal as refusal:
        raise Refusal(f"{place}: {refusal}") from None


def check_number(what: str, value: float, low: int, high: int) -> None:
    if not low <= value <= high:
        raise Refusal(f"{what} can be from {low:,} to {high:,}.")


def check_name(what: str, text: str, most: int = limits.NAME) -> None:
    storable_at(text, what, most)
    if text != " ".join(text.split()):
        raise Refusal(f"{what} has a line break or spare spaces in it: “{text}”.")
