"""Where a dial's number is, among the fields for a move's parts."""

import json
from collections.abc import Sequence

from characters.rules.moves import Move
from characters.rules.recipes import Dial


def dial_fill(dial: Dial, move: Move, effect_rows: Sequence[str]) -> str:
    """The `data-fill` that sets a dial as this move has it. A row is an effect's prefix."""
    whole, *path = dial.paths[0].split(".")
    field, number = path[-1], dial.read(move) or 0
    if whole == "effects":
        place = int(path[0])
        if field == "amount":
            number = move.effects[place].amount  # with its sign
        field = f"{effect_rows[place]}-{field}"
    return json.dumps({field: number})
