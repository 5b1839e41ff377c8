"""Ways to spoil a sheet file."""

import json
from contextlib import suppress
from io import BytesIO

from hypothesis import strategies as st

from characters.paper import Paper
from characters.rules.refusal import Refusal
from characters.rules.shelves import Shelves
from characters.sheet_files import files
from characters.sheet_files.command import summary
from characters.sheet_files.json_format import write_json
from characters.sheet_files.text_writer import write_text
from tests.factories import AWKWARD_NAMES

SHELVES = Shelves.starting()


PIECES = [
    *AWKWARD_NAMES,
    *("Desc: ", "Damage: 5", "Notes:", "> ", "\n"),
    *("Items", "HP", "Will", "None", "Move 1", "Name", "mushrooms", "favored", "worn", "x3", "3"),
    *' ,;:()[]{}"*•-–=|#/.½',
    *("  ", ": ", " - ", "**", "1.", "\u200b", "9" * 30),
]


characters = st.characters(codec="utf-8", exclude_characters="\x00")


scraps = st.lists(st.sampled_from(PIECES) | st.text(characters, max_size=4), max_size=5).map(
    "".join
)


def read(raw):
    return files.read(files.text_of(BytesIO(raw)).text, SHELVES)


def survives(raw):
    """A refusal is an answer. Whatever is read can also be judged, shown and written."""
    with suppress(Refusal):
        reading = read(raw)
        json.dumps(summary(reading), ensure_ascii=False).encode()
        paper = Paper(reading.dossier)
        return paper.attacks, paper.gear, write_text(reading.dossier), write_json(reading.dossier)
    return None


def places(data):
    for key, value in data.items() if isinstance(data, dict) else enumerate(data):
        yield data, key
        if isinstance(value, dict | list):
            yield from places(value)


ODD_VALUES = [
    None,
    True,
    -1,
    0,
    0.3,
    10**30,
    float("nan"),
    "",
    "\x00",
    "\ud800",
    "x" * 5000,
    [],
    {},
]


def strings_in(data, place):
    for key, value in data.items() if isinstance(data, dict) else enumerate(data):
        inner = f"{place}.{key}" if isinstance(data, dict) else f"{place}[{key}]"
        if isinstance(value, str):
            yield data, key, inner
        elif isinstance(value, dict | list):
            yield from strings_in(value, inner)
