"""Conversion of parsed JSON to a type, with an error that names the field, value and limit."""

import json
import re
from bisect import bisect_left
from collections.abc import Callable
from typing import Any

import msgspec

from characters.rules.refusal import Refusal

from .text import mended

_MAX_QUOTED_LENGTH = 80
_ERROR = re.compile(r"(.*?)(?: - at (`key` in )?`\$([^`]*)`)?", re.S)
_PATH_STEP = re.compile(r"\.(\w+)|\[(\d+|\.\.\.)\]")
_BOUNDS = {"<=": "at most", ">=": "at least", "<": "under", ">": "over"}
_TYPE_NAMES = {
    "int": "a whole number",
    "float": "a number",
    "bool": "true or false",
    "str": "text in double quotes",
    "bytes": "text in base64",
    "datetime": "a date and time, such as 2026-01-31T20:00:00Z",
    "array": "a list in square brackets",
    "object": "a set of fields in braces",
}
_ITEM_NAMES = {"cast": "cast member", "enemies": "enemy", "specialties": "specialty"}


class InvalidValue(Refusal):
    """A value that does not fit its type."""


def convert_json[T](data: Any, target_type: type[T], root_name: str = "The file") -> T:
    """Return `data` as `target_type`. An error in `data` itself calls it `root_name`."""

    def get_error() -> str | None:
        try:
            msgspec.convert(data, target_type, str_keys=True)
        except (msgspec.ValidationError, UnicodeError) as error:
            return str(error)
        return None

    try:
        return msgspec.convert(data, target_type, str_keys=True)
    except UnicodeError:
        raise InvalidValue(f"{root_name} holds a broken character.") from None
    except msgspec.ValidationError as error:
        raise InvalidValue(
            mended(_describe_error(str(error), data, root_name, get_error))
        ) from None


def _describe_error(
    error: str, value: Any, root_name: str, get_error: Callable[[], str | None]
) -> str:
    match = _ERROR.fullmatch(error)
    assert match
    cause, is_in_key, path = match.groups("")
    location: list[str] = []
    field = ""
    for name, index in _PATH_STEP.findall(path):
        if name:
            location += [f"“{field}”"] if field else []
            field, value = name, value[name]
        else:
            key = int(index) if index.isdigit() else _find_invalid_key(value, error, get_error)
            location.append(_describe_item(field, key, value[key]))
            field, value = "", value[key]
    subject = f"“{field}”" if field else location.pop() if location else root_name
    problem = _describe_invalid_key(cause) if is_in_key else _describe_cause(cause, value)
    sentence = f"In {', '.join(location)}: {subject} {problem}." if location else ""
    return sentence or f"{subject[0].upper()}{subject[1:]} {problem}."


def _find_invalid_key(
    mapping: dict[str, Any], error: str, get_error: Callable[[], str | None]
) -> str:
    """msgspec omits dict keys from a path. Find the shortest prefix that reproduces `error`."""
    items = list(mapping.items())

    def reproduces_error(last_index: int) -> bool:
        mapping.clear()
        mapping.update(items[: last_index + 1])
        return get_error() == error

    index = bisect_left(range(len(items) - 1), True, key=reproduces_error)
    mapping.update(items)
    return items[index][0]


def _describe_item(field: str, key: int | str, item: Any) -> str:
    noun = _ITEM_NAMES.get(field) or field.removesuffix("s") or "entry"
    name = item.get("name", item.get("title")) if isinstance(item, dict) else None
    identifier = str(key + 1) if isinstance(key, int) else _format_value(key)
    return f"{noun} {identifier}" + (
        f" ({name[:_MAX_QUOTED_LENGTH]})" if isinstance(name, str) else ""
    )


def _describe_invalid_key(cause: str) -> str:
    match = re.search(r"'(.*)'", cause)
    return f"cannot have the key {_format_value(match[1])}" if match else "has an invalid key"


def _describe_cause(cause: str, value: Any) -> str:
    actual = _format_value(value)
    if match := re.fullmatch(r"Object missing required field `(.*)`", cause):
        return f"needs the field “{match[1]}”"
    if match := re.fullmatch(r"Expected `(\w+)` of length (?:([<>]=) )?(\d+)(, got \d+)?", cause):
        unit = "characters" if match[1] == "str" else "entries"
        bound = _BOUNDS.get(match[2], "exactly")
        return f"has {len(value):,} {unit}, and must have {bound} {int(match[3]):,}"
    if match := re.fullmatch(r"Expected `\w+` ([<>]=?) (-?[\d.]+)", cause):
        return f"is {actual}, and must be {_BOUNDS[match[1]]} {float(match[2]):,.15g}"
    if match := re.fullmatch(r"Expected `\w+` that's a multiple of (.*)", cause):
        return f"is {actual}, and must be a multiple of {match[1]}"
    if (match := re.match(r"Expected `(\w+)", cause)) and match[1] in _TYPE_NAMES:
        return f"is {actual}, and must be {_TYPE_NAMES[match[1]]}"
    if re.match(r"Invalid (enum )?value", cause):
        return f"is {actual}, which is none of its choices"
    if re.match(r"Invalid|Expected|Number|Integer", cause):
        return f"is {actual}, which is not in the right format"
    return f"is not valid. {cause[: 2 * _MAX_QUOTED_LENGTH]}"  # from a type's own __post_init__


def _format_value(value: Any) -> str:
    if isinstance(value, dict | list | tuple):
        return "a set of fields" if isinstance(value, dict) else "a list"
    if isinstance(value, str):
        return f"“{value[:_MAX_QUOTED_LENGTH]}”"
    return (f"{value:,}" if type(value) is int else json.dumps(value))[:_MAX_QUOTED_LENGTH]
