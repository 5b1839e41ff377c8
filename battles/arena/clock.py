"""The match's clock against the real one. It stands still while the match is paused."""

from dataclasses import dataclass

from django.utils import timezone

from battles.log.models import Battle

from .engine import match
from .engine.state import State


def stretch(battle: Battle) -> match.Stretch:
    """From the last change, which may be a pause ending or an undo, until now."""
    now = int(timezone.now().timestamp())
    if battle.is_paused:
        return match.Stretch(now, now)
    changed = battle.entries.values_list("created_at", flat=True).get(number=battle.state_version)
    return match.Stretch(int(changed.timestamp()), now)


@dataclass(frozen=True)
class Countdown:
    """The page counts down from one to the other."""

    seconds: int
    stops_at: int


def countdown(battle: Battle, state: State) -> Countdown | None:
    if not (state.is_under_way and (left := match.seconds_left(state))):
        return None
    longest = 0 if battle.is_paused else match.LONGEST_GAP
    return Countdown(
        max(0, left - match.seconds_used(state, stretch(battle))), max(0, left - longest)
    )
