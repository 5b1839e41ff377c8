"""JSON that a person may have edited: each slip is named, and nothing in it is passed over."""

import json
import re
from collections.abc import Iterator
from dataclasses import fields, is_dataclass
from typing import Any

import msgspec

from characters.rules.refusal import Refusal
from ssq_site.core.json_validation import convert_json

_FENCE = re.compile(r"^```\w*$", re.M)  # from pasting it through a chat
_DEEPEST = 40  # levels of brackets: a condition inside a condition needs about half as many
_TOO_DEEP = "This JSON has too long a number, or is nested too deeply."


def parse(text: str) -> Any:
    try:
        return json.loads(
            _FENCE.sub("", text), object_pairs_hook=_without_repeats, parse_float=_number
        )
    except json.JSONDecodeError as error:
        raise Refusal(
            f"Line {error.lineno}: this JSON is damaged ({error.msg.lower()}). "
            "Mend it, or export it again."
        ) from None
    except ValueError, RecursionError:
        raise Refusal(_TOO_DEEP) from None


def convert[T](data: Any, shape: type[T]) -> T:
    check_depth(data)
    return convert_json(data, shape)


def check_depth(data: Any, room: int = _DEEPEST) -> None:
    """Conditions nest, and all that reads them afterwards recurses."""
    if not room:
        raise Refusal(_TOO_DEEP)
    if isinstance(data, dict | list):
        for inner in data.values() if isinstance(data, dict) else data:
            check_depth(inner, room - 1)


def _number(digits: str) -> float:
    """Some tools write every number with a point."""
    number = float(digits)
    return int(number) if number.is_integer() else number


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise Refusal(f"This export gives {_shown(key)} twice. Keep only one of the two.")
        found[key] = value
    return found


def unknown(given: Any, read: Any, path: str = "") -> Iterator[str]:
    """Each key of the parsed data that `convert` had no field for, with its place."""
    if isinstance(given, dict):
        known = _fields(read)
        for key, value in given.items():
            if key in known:
                yield from unknown(value, known[key], join_path(path, key))
            else:
                yield f"{_shown(key)}, in {path}," if path else _shown(key)
    elif isinstance(given, list):
        for index, (value, same) in enumerate(zip(given, read, strict=True)):
            yield from unknown(value, same, f"{path}[{index}]")


def join_path(path: str, key: str) -> str:
    return f"{path}.{key}" if path else key


def _fields(read: Any) -> Any:
    if isinstance(read, msgspec.Struct):
        config = read.__struct_config__
        return {config.tag_field: config.tag, **msgspec.structs.asdict(read)}
    return {f.name: getattr(read, f.name) for f in fields(read)} if is_dataclass(read) else read


def _shown(key: str) -> str:
    return json.dumps(key[:40])
