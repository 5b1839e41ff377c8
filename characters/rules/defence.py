"""Defense Value, and whether an attack gets through."""

from .dice import Pool
from .words import counted


def defence_pool(defense: Pool, actions: int) -> Pool:
    """The current DV: Defense, less a die for each action since the fighter's turn began."""
    if actions < 0:
        return defense.plus("from the GM", -actions)
    return defense.plus(f"for {counted(actions, 'action')} taken", -actions) if actions else defense


def hits(attack_successes: int, defence_successes: int, *, needs_a_success: bool = False) -> bool:
    return attack_successes >= max(defence_successes, needs_a_success)
