"""The E8M1 deathmatch, as plain Python.

`decide(state, command, dice, time)` gives events or a `Refusal`; `apply(state, event)` gives
the next state. Neither changes what it is given.
"""

from battles.log.changes import apply

from .decisions import AnyEvent, decide
from .state import State

__all__ = ["AnyEvent", "State", "apply", "decide"]
