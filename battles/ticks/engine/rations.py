"""Moves that cannot be used at will: they rest, run out, or wait for their moment."""

from characters.rules.attacks import Attack
from characters.rules.delivery import PLAIN
from characters.rules.provisos import Whom
from characters.rules.tally import Part
from characters.rules.words import counted

from .fighters import Fighter


def limits_bar(fighter: Fighter, attack: Attack, target: Fighter | None = None) -> str | None:
    """Why it cannot be used now. With no target, what it asks of one is left for later."""
    delivery, name = attack.delivery, attack.name
    if delivery == PLAIN:
        return None
    if turns := next((rest.amount for rest in fighter.resting if rest.source == name), 0):
        return f"{name} is resting: it is back in {counted(turns, 'turn')}."
    if uses_left(fighter, attack) == 0:
        return f"{name} is used up for this {'life' if delivery.is_per_life else 'battle'}."
    asked = fighter if delivery.only.about is Whom.SELF else target
    if asked and not delivery.only.is_met_by(asked.plight):
        return f"{name} works only if {delivery.only}."
    return None


def uses_left(fighter: Fighter, attack: Attack) -> int | None:
    if not (uses := attack.delivery.uses):
        return None
    return max(0, uses - (fighter.used + fighter.used_for_good).count(attack.name))


def spend(fighter: Fighter, attack: Attack, *, is_own_turn: bool) -> None:
    delivery, name = attack.delivery, attack.name
    if delivery.rest:
        # The turn in which it is used is no rest.
        fighter.resting += (Part(name, delivery.rest + 1 if is_own_turn else delivery.rest),)
    if delivery.uses and delivery.is_per_life:
        fighter.used += (name,)
    elif delivery.uses:
        fighter.used_for_good += (name,)


def rest_a_turn(fighter: Fighter) -> None:
    fighter.resting = tuple(Part(r.source, r.amount - 1) for r in fighter.resting if r.amount > 1)
