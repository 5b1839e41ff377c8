"""Every rule of Super Smash Quest, as plain Python: no Django, no clock, no hidden dice.

The names exported here are the public interface. The modules beneath are the site's own.
"""

from .creation import starting_cost
from .dice import count_successes
from .experience import exp_cost
from .health import health_threshold, is_star_finish, recovery_target
from .odds import hit_chance, success_chance
from .refusal import Refusal
from .ticks import opening_ticks

__all__ = [
    "Refusal",
    "count_successes",
    "exp_cost",
    "health_threshold",
    "hit_chance",
    "is_star_finish",
    "opening_ticks",
    "recovery_target",
    "starting_cost",
    "success_chance",
]
