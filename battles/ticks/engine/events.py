"""What a command of the tick battle did."""

from battles.log.changes import Changed, Joined, Left, apply, differences
from battles.log.lines import Event, Line

from .fighters import Fighter, Profile

__all__ = ["AnyEvent", "Changed", "ItemUsed", "Joined", "Left", "Scanned", "apply", "differences"]


class ItemUsed(Event, frozen=True):
    """For the ledger."""

    fighter: int
    item: int


class Scanned(Event, frozen=True):
    """For the Smash Dex."""

    profile: Profile


AnyEvent = Line | Joined[Fighter] | Left | Changed | ItemUsed | Scanned
