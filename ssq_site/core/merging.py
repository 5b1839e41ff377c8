"""Three-way merge of nested dataclasses and structs."""

from dataclasses import fields, is_dataclass, replace
from typing import Any

from msgspec import Struct, structs


def merge_changes[T](current: T, *, base: T, edited: T) -> T:
    """Return `current` with each field in which `edited` differs from `base`."""
    merged: T = _merge(current, base, edited)
    return merged


def _merge(current: Any, base: Any, edited: Any) -> Any:
    if edited == base:
        return current
    versions = (current, base, edited)
    if all(isinstance(version, Struct) for version in versions):
        return type(current)(*map(_merge, *map(structs.astuple, versions), strict=True))
    if not all(map(is_dataclass, versions)):
        return edited
    merged = {f.name: _merge(*(getattr(v, f.name) for v in versions)) for f in fields(current)}
    return replace(current, **merged)
