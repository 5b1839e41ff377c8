"""Every kind of effect that stays in force, and changes a figure."""

from typing import TYPE_CHECKING

from characters.rules import limits
from characters.rules.attacks import describe
from characters.rules.health import Mode
from characters.rules.provisos import Plight, Whom
from characters.rules.words import counted, listed, signed

from .base import (
    ROLLS,
    TICK,
    Figure,
    Lasting,
    Occasion,
    When,
    defined,
)

if TYPE_CHECKING:
    from .effect import Effect


def _more_or_less(amount: int) -> str:
    return f"{abs(amount)} {'more' if amount > 0 else 'less'}"


@defined
class ExtraDice(Lasting):
    key = "dice"
    label = "More or fewer dice"
    figure = Figure.DICE
    worth = 1.5
    has_rolls = True

    def words(self, effect: Effect) -> str:
        dice = "die" if abs(effect.amount) == 1 else "dice"
        rolls = listed(ROLLS[roll] for roll in effect.rolls)
        return f"{effect.whom.do('get')} {signed(effect.amount)} {dice} on {rolls}"

    def objection(self, effect: Effect) -> str | None:
        unpicked = None if effect.rolls else "Pick the rolls that get these dice."
        return super().objection(effect) or unpicked

    def change(self, effect: Effect, occasion: Occasion) -> int:
        """A roll may go by several names, and gets the dice once."""
        return effect.amount if set(occasion.rolls) & set(effect.rolls) else 0


@defined
class RecoverySuccesses(Lasting):
    key = "recovery_successes"
    label = "Extra successes on recovery"
    figure = Figure.RECOVERY_SUCCESSES
    worth = 1.0

    def words(self, effect: Effect) -> str:
        successes = "success" if abs(effect.amount) == 1 else "successes"
        return f"{effect.whom.do('get')} {signed(effect.amount)} {successes} on recovery rolls"

    def is_wasted(self, effect: Effect, *, plight: Plight, lives: int, mode: Mode) -> bool:
        return mode is Mode.HP


@defined
class RecoveryReroll(Lasting):
    key = "recovery_reroll"
    label = "A reroll on recovery"
    figure = Figure.RECOVERY_REROLLS
    worth = 1.0
    has_amount = False

    def words(self, effect: Effect) -> str:
        return f"{effect.whom.do('reroll')} a failed recovery roll, once"

    def is_wasted(self, effect: Effect, *, plight: Plight, lives: int, mode: Mode) -> bool:
        return mode is Mode.HP


@defined
class DamageDealt(Lasting):
    key = "damage_dealt"
    label = "More or less damage dealt"
    figure = Figure.DAMAGE_DEALT
    worth = 1.5

    def words(self, effect: Effect) -> str:
        amount = _more_or_less(effect.amount)
        each = "" if effect.when is When.WITH_ATTACK else " with each damaging hit"
        return f"{effect.whom.do('deal')} {amount} damage{each}"


@defined
class DamageTaken(Lasting):
    key = "damage_taken"
    label = "More or less damage taken"
    figure = Figure.DAMAGE_TAKEN
    worth = -1.5

    def words(self, effect: Effect) -> str:
        return f"{effect.whom.do('take')} {_more_or_less(effect.amount)} damage from each hit"


@defined
class MaxHP(Lasting):
    key = "max_hp"
    label = "More or less maximum HP"
    figure = Figure.MAX_HP
    worth = 0.1

    def words(self, effect: Effect) -> str:
        return f"{effect.whom.do('get')} {signed(effect.amount)} maximum HP"


@defined
class Speed(Lasting):
    key = "speed"
    label = "A changed Speed"
    figure = Figure.SPEED
    worth = -TICK

    def words(self, effect: Effect) -> str:
        how = "slower" if effect.amount > 0 else "faster"
        return f"{effect.whom.whose} turns are {abs(effect.amount)} Speed {how}"


@defined
class GrantAttack(Lasting):
    key = "grant_attack"
    label = "A granted attack"
    figure = Figure.ATTACKS
    worth = 1.0
    has_amount = False
    has_attack = True

    def words(self, effect: Effect) -> str:
        attack = effect.attack
        assert attack
        other = f"; {attack.other}" if attack.other else ""
        terms = "".join(f"; {term.rstrip('.')}" for term in attack.delivery.sentences)
        numbers = f"{describe(attack)}{terms}{other}"
        return f"{effect.whom.do('gain')} the attack {attack.name} ({numbers})"

    def objection(self, effect: Effect) -> str | None:
        return None if effect.attack else "Describe the granted attack."


@defined
class HitAgain(Lasting):
    key = "hit_again"
    label = "More hits in one action"
    figure = Figure.EXTRA_HITS
    worth = 5.0

    def words(self, effect: Effect) -> str:
        return f"{effect.whom.do('strike')} {counted(abs(effect.amount), 'more time')}"

    def objection(self, effect: Effect) -> str | None:
        is_allowed = 0 < effect.amount <= limits.EXTRA_HITS
        return None if is_allowed else f"Give this 1 to {limits.EXTRA_HITS} more hits."


@defined
class Soak(Lasting):
    key = "soak"
    label = "A shield that soaks damage"
    figure = Figure.SOAK
    worth = 0.3

    def words(self, effect: Effect) -> str:
        return f"{effect.whom.whose} shield soaks {abs(effect.amount)} damage before it breaks"

    def objection(self, effect: Effect) -> str | None:
        return "This amount cannot be negative." if effect.amount < 0 else super().objection(effect)


@defined
class Helpless(Lasting):
    key = "helpless"
    label = "No defense at all"
    figure = Figure.HELPLESS
    worth = -7.0
    has_amount = False
    usual_whom = Whom.TARGET

    def words(self, effect: Effect) -> str:
        return f"{effect.whom.whose} DV is 0"
