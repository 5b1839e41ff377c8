"""How much one use of a move can do in a full battle. The limit keeps a battle's step small."""

from collections.abc import Sequence

from . import limits
from .attacks import Attack, Trait
from .delivery import Aim
from .effects import Effect, Figure, When, Whom
from .effects.instant import Splash


def count_outcomes(attack: Attack | None, effects: Sequence[Effect]) -> int:
    """Return the most hits and effects that one use can cause among `limits.FIGHTERS` fighters."""
    target_count, hit_count = _count_targets(attack), _count_hits(attack, effects)
    total = target_count * hit_count
    for effect in effects:
        if effect.when in (When.ON_HIT, When.ON_MISS):
            total += target_count * hit_count * _weigh_effect(effect)
        elif not effect.when.is_standing:
            total += (target_count if effect.whom is Whom.TARGET else 1) * _weigh_effect(effect)
    return total


def get_outcome_error(attack: Attack | None, effects: Sequence[Effect]) -> str | None:
    """Return why `attack` and `effects` pass `limits.MOVE_OUTCOMES`, or None if they do not."""
    if (outcome_count := count_outcomes(attack, effects)) <= limits.MOVE_OUTCOMES:
        return None
    return (
        f"One use of {attack.name if attack else 'this'} could cause {outcome_count:,} hits and "
        f"effects in a battle of {limits.FIGHTERS} fighters, and the limit is "
        f"{limits.MOVE_OUTCOMES:,}. Give it one target, fewer hits or fewer effects. "
        f"Damage to the rest of a side counts as {limits.FIGHTERS}."
    )


def _count_targets(attack: Attack | None) -> int:
    if not attack:
        return 1
    is_for_many = attack.delivery.aim in (Aim.EVERYONE_ELSE, Aim.ALL_ALLIES)
    return limits.FIGHTERS if is_for_many or Trait.SEVERAL_TARGETS in attack.traits else 1


def _count_hits(attack: Attack | None, effects: Sequence[Effect]) -> int:
    extra = sum(effect.amount for effect in effects if effect.figure is Figure.EXTRA_HITS)
    return 1 + min(extra, limits.EXTRA_HITS) if attack else 1


def _weigh_effect(effect: Effect) -> int:
    """A condition counts with its own effects, since each bearer stores a copy of them."""
    if isinstance(effect.kind, Splash):
        return limits.FIGHTERS
    return 1 + sum(map(_weigh_effect, effect.condition.effects if effect.condition else ()))
