"""The SSQ tick battle, as plain Python.

`decide(state, command, dice)` gives events or a `Refusal`; `apply(state, event)` gives the
next state. Neither changes what it is given.
"""

from .decisions import decide
from .events import apply
from .state import State

__all__ = ["State", "apply", "decide"]
