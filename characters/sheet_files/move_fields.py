"""The labelled lines of a move that is written out as the manual writes an action."""

import re
from enum import StrEnum
from typing import Any

from characters.rules import limits
from characters.rules.attacks import NO_BONUS, Bonus, Trait
from characters.rules.words import folded

from .labels import NOTHING, SEPARATOR, Labels
from .lines import Line, split_list
from .move_terms import roll_in, term_in


class Field(StrEnum):
    DESC = "Desc"
    NOTES = "Notes"
    RECIPE = "Recipe"
    ROLL = "Roll"
    DAMAGE = "Damage"
    BONUS = "Bonus"
    SPEED = "Speed"
    RATE = "Rate"
    TRAITS = "Traits"
    OTHER = "Other"
    TERMS = "Terms"
    EFFECT = "Effect"
    ITS_ATTACK = "Its attack"  # more about the attack in the effect above
    CAUTION = "Caution"
    STATUS = "Status"


NUMBERS = (Field.ROLL, Field.DAMAGE, Field.BONUS, Field.SPEED, Field.RATE)
_FIELDS = Labels(
    {field: field.value for field in Field}
    | {
        Field.DESC: r"description|desc\.?",
        Field.NOTES: "notes?",
        Field.ROLL: "roll|accuracy",
        Field.DAMAGE: "damage|dmg",
        Field.TRAITS: "traits?",
        Field.TERMS: "terms?",
        Field.EFFECT: "effects?",
    }
)
_NEXT_FIELD = re.compile(rf"[ ,;|/]{{1,3}}(?={_FIELDS.pattern}(?: ?[:=]| \d))", re.I)
_RANGES = {
    Field.DAMAGE: range(limits.DAMAGE + 1),
    Field.SPEED: range(1, limits.SPEED + 1),
    Field.RATE: range(limits.RATE + 1),
}
_WHEN_NONE: dict[Field, dict[str, Any]] = {
    Field.DAMAGE: {"damage": 0},
    Field.BONUS: {"bonus": NO_BONUS},
}
_TRAITS = {folded(trait.label): trait for trait in Trait} | {
    "high power": Trait.HIGH_POWER,
    "recovery": Trait.RECOVERY,
    "recovery move": Trait.RECOVERY,
    "up+b": Trait.RECOVERY,
}


def fields_on(line: Line) -> list[tuple[Field, str]]:
    """Each label with what follows it, if the line begins with one. Numbers may share a line."""
    parts = _NEXT_FIELD.split(line.text)
    found = list(filter(None, map(labelled, parts)))
    if len(found) < len(parts) or found[0][0] not in NUMBERS:
        if not (only := labelled(line.text)):
            return []
        found = [only]
    field, text = found[0]
    if line.bullet and not line.indent and field not in (Field.DESC, Field.NOTES):
        # Here it may well be the next move, such as "• Roll: I curl up" or "• Speed 4".
        return found if ":" in line.text and numbers_in(field, text) else []
    return found


def labelled(text: str) -> tuple[Field, str] | None:
    """Tell "Speed: 4" and "Speed 4" from a move called Speed Boost."""
    if not (found := _FIELDS.split(text)):
        return None
    field, rest = found
    if match := re.fullmatch(rf"(?:{SEPARATOR}|[,;] ?)(.*)", rest):
        return field, match[1]
    is_label = field is Field.DESC or numbers_in(field, rest.strip())
    return (field, rest.strip()) if is_label else None


def numbers_in(field: Field, text: str) -> dict[str, Any] | None:
    """What a line sets in an `Attack` or its `Delivery`, or None if that cannot be made out."""
    if field is Field.TRAITS:
        return _traits(text)
    if field is Field.TERMS:
        return term_in(text)
    if field not in NUMBERS:
        return None
    if NOTHING.fullmatch(text):
        return _WHEN_NONE.get(field)
    text = re.sub(r" ?\([^()]*\)$", "", text.rstrip(".,;")).replace("−", "-").replace("–", "-")
    if field is Field.ROLL:
        return roll_in(text)
    if field is Field.BONUS:
        return _bonus(text)
    match = re.fullmatch(r"(\d{1,4}) ?(?:%|hp|damage|ticks?)?", text, re.I)
    return {field.lower(): int(match[1])} if match and int(match[1]) in _RANGES[field] else None


def _bonus(text: str) -> dict[str, Any] | None:
    match = re.fullmatch(
        r"\+?(\d{1,3}) ?%? ?(?:per|/|for every) ?(\d{1,3})?(?: ?success(?:es)?)?(?: over)?",
        text,
        re.I,
    )
    if not match or not 1 <= (per := int(match[2] or 1)) <= limits.POOL:
        return None
    return {"bonus": Bonus(int(match[1]), per)}


def _traits(text: str) -> dict[str, Any] | None:
    names = [] if NOTHING.fullmatch(text) else split_list(text.rstrip("."))
    found = {_TRAITS.get(folded(name)) for name in names}
    return None if None in found else {"traits": tuple(t for t in Trait if t in found)}
