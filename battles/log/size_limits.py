"""The largest entry that a move may write. With its snapshot, it fits a campaign file's row."""

from collections.abc import Sequence
from typing import Any

import msgspec

from characters.rules.refusal import Refusal

from .lines import Event

MAX_STATE_BYTES = 1_500_000
MAX_EVENTS_BYTES = 2_500_000


def check_move_size(before: Any, events: Sequence[Event], after: Any) -> None:
    """Raise `Refusal` if `events` or the state `after` them is over its limit.

    A battle that was stored with a larger state than `MAX_STATE_BYTES` can still be played.
    """
    if (size := measure_json(after)) > MAX_STATE_BYTES >= measure_json(before):
        raise Refusal(
            f"The battle’s fighters, moves and conditions would take {size:,} bytes, and the limit "
            f"is {MAX_STATE_BYTES:,}. Nothing was done. Use fewer fighters, or end some conditions."
        )
    if (size := measure_json(events)) > MAX_EVENTS_BYTES:
        raise Refusal(
            f"That step would take {size:,} bytes in the log, and the limit is "
            f"{MAX_EVENTS_BYTES:,}. Nothing was done. Choose fewer targets."
        )


def measure_json(value: Any) -> int:
    return len(msgspec.json.encode(value))
