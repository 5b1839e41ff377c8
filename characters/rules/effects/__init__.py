"""Effects are data, so that a GM can make new gear in a form.

`lasting.py` and `instant.py` define each kind.
"""

from characters.rules.provisos import Whom

from . import instant, lasting  # noqa: F401 (they fill KINDS)
from .base import KINDS, ROLLS, Affected, EffectKind, Figure, Instant, Lasting, Occasion, Per, When
from .effect import Condition, Effect, Sourced, adjusted, changes

__all__ = [
    "KINDS",
    "ROLLS",
    "Affected",
    "Condition",
    "Effect",
    "EffectKind",
    "Figure",
    "Instant",
    "Lasting",
    "Occasion",
    "Per",
    "Sourced",
    "When",
    "Whom",
    "adjusted",
    "changes",
]
