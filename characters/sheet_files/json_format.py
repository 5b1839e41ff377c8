"""The JSON export, which holds a whole Quester.

A new field needs a default, so that older files still open. Any other change needs a new version.
"""

import json
from dataclasses import dataclass
from typing import Any

import msgspec

from characters.rules.dossier import Dossier
from characters.rules.effects import Per
from characters.rules.refusal import Refusal
from characters.rules.shelves import Shelves

from . import strict_json
from .reading import ParsedSheet

FORMAT = "ssq-quester"
VERSION = 1
# A plain sheet is written without these, as release 0.1.0 wrote it.
_UNUSED: dict[str, tuple[object, ...]] = {
    "delivery": ({},),
    "only": ({},),
    "per": (Per.FLAT,),
    "ticks": (0,),
    "condition": (None,),
    "text": ("",),
    "recipe": ("", None),
    "recipe_ability": (None,),
    "figure": ("",),
}


@dataclass(frozen=True)
class Export:
    format: str
    version: int
    quester: Dossier


def write_json(dossier: Dossier) -> str:
    data = msgspec.to_builtins(Export(FORMAT, VERSION, dossier), str_keys=True)
    # In ASCII, with escapes, so that it reads the same in whatever encoding it is taken to have.
    return json.dumps(trimmed(data), indent=1) + "\n"


def trimmed(data: Any) -> Any:
    """Without the parts of moves and gear that are unused."""
    if isinstance(data, dict):
        inner = {key: trimmed(value) for key, value in data.items()}
        return {key: value for key, value in inner.items() if value not in _UNUSED.get(key, ())}
    return list(map(trimmed, data)) if isinstance(data, list | tuple) else data


def read_json(text: str, shelves: Shelves) -> ParsedSheet:
    data = strict_json.parse(text)
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise Refusal(f"This JSON is not a Quester’s export: its “format” is not “{FORMAT}”.")
    if isinstance(version := data.get("version"), int) and version != VERSION:
        raise Refusal(
            f"This export’s “version” is not {VERSION}, the one that this site reads. "
            "If it comes from a newer site, ask your host to upgrade."
        )
    export = strict_json.convert(data, Export)
    warnings = [f"{path} was not understood." for path in strict_json.unknown(data, export)]
    return ParsedSheet(export.quester, shelves, warnings)
