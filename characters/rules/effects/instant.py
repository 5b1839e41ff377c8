"""Every kind of effect that happens once."""

from typing import TYPE_CHECKING

from characters.rules.actions import Rest
from characters.rules.attacks import describe
from characters.rules.health import Mode
from characters.rules.provisos import Plight, Whom
from characters.rules.words import counted, folded, listed, signed

from .base import (
    LIFE,
    TICK,
    Affected,
    Instant,
    Per,
    When,
    defined,
)

if TYPE_CHECKING:
    from .effect import Effect


def _size(effect: Effect, unit: str = "") -> str:
    size = abs(effect.amount)
    return f"{size}% of the damage" if effect.per is Per.SHARE else f"{size}{unit}"


@defined
class DirectDamage(Instant):
    key = "self_damage"
    label = "Direct damage"
    worth = -1.0
    takes_a_share = True

    def words(self, effect: Effect) -> str:
        return f"{effect.whom.do('take')} {_size(effect, ' damage')}"

    def happen(self, effect: Effect, fighter: Affected) -> str:
        fighter.hurt(effect.amount)
        return f"deals {effect.amount} to {fighter.name}"


@defined
class Splash(Instant):
    key = "splash"
    label = "Direct damage to the rest of a side"
    worth = -1.5  # for so many allies
    usual_whom = Whom.TARGET
    takes_a_share = True

    def words(self, effect: Effect) -> str:
        return f"{effect.whom.whose} allies each take {_size(effect, ' damage')}"

    def happen(self, effect: Effect, fighter: Affected) -> str:
        fighter.hurt_allies(effect.amount)
        return ""  # each of them has a line


@defined
class Heal(Instant):
    key = "heal"
    label = "Healing"
    worth = 0.7
    heals = True
    takes_a_share = True

    def words(self, effect: Effect) -> str:
        return f"{effect.whom.do('heal')} {_size(effect)}"

    def happen(self, effect: Effect, fighter: Affected) -> str:
        if healed := fighter.heal(effect.amount):
            return f"heals {fighter.name} by {healed}"
        return "" if effect.when is not When.ON_USE else f"does not heal {fighter.name}"

    def is_wasted(self, effect: Effect, *, plight: Plight, lives: int, mode: Mode) -> bool:
        return effect.amount > 1.25 * plight.damage


@defined
class ExtraLife(Instant):
    key = "extra_life"
    label = "Extra lives"
    worth = 3 * LIFE

    def words(self, effect: Effect) -> str:
        lives = counted(abs(effect.amount), "more life", "more lives")
        return f"{effect.whom.do('get')} {lives} in this battle"

    def happen(self, effect: Effect, fighter: Affected) -> str:
        given = fighter.give_lives(effect.amount)
        return f"gives {fighter.name} {counted(given, 'more life', 'more lives')}"

    def is_wasted(self, effect: Effect, *, plight: Plight, lives: int, mode: Mode) -> bool:
        return lives > 1


@defined
class Delay(Instant):
    key = "delay"
    label = "A delayed turn"
    worth = -TICK
    usual_whom = Whom.TARGET
    slows = True

    def words(self, effect: Effect) -> str:
        return f"{effect.whom.whose} next turn comes {counted(abs(effect.amount), 'tick')} later"

    def happen(self, effect: Effect, fighter: Affected) -> str:
        fighter.delay(effect.amount)
        return f"delays {fighter.name} by {counted(effect.amount, 'tick')}"


@defined
class Inactive(Instant):
    key = "inactive"
    label = "An Inactive turn"
    worth = -TICK * Rest.INACTIVE.speed
    usual_whom = Whom.TARGET
    has_amount = False
    slows = True

    def words(self, effect: Effect) -> str:
        if effect.when is When.TURN_START and effect.whom is Whom.SELF:
            return "you lose it"
        return f"{effect.whom.do('become')} Inactive"

    def happen(self, effect: Effect, fighter: Affected) -> str:
        fighter.make_inactive()
        if effect.when is When.TURN_START:
            return f"costs {fighter.name} this turn"
        return f"makes {fighter.name} Inactive for its next turn"


@defined
class GiveCondition(Instant):
    """An amount, if there is one, sets the condition's strength."""

    key = "give_condition"
    label = "A condition"
    worth = 1.0
    usual_whom = Whom.TARGET
    has_condition = True

    def words(self, effect: Effect) -> str:
        condition = effect.given
        ticks = f" for {counted(effect.lasts_ticks, 'tick')}" if effect.lasts_ticks else ""
        return f"{effect.whom.do('become')} {condition.name}{ticks}"

    def objection(self, effect: Effect) -> str | None:
        if not effect.condition:
            return "Pick the condition."
        return "This amount cannot be negative." if effect.amount < 0 else effect.given.objection()

    def happen(self, effect: Effect, fighter: Affected) -> str:
        fighter.give(effect.given, effect.turns, effect.lasts_ticks)
        return f"leaves {fighter.name} {effect.given.name}"

    def value(self, effect: Effect) -> float:
        return effect.given.worth(effect.turns)

    def is_wasted(self, effect: Effect, *, plight: Plight, lives: int, mode: Mode) -> bool:
        return folded(effect.given.name) in plight.conditions


@defined
class EndCondition(Instant):
    key = "end_condition"
    label = "The end of a condition"
    worth = 1.0
    has_amount = False
    text_label = "The condition’s name"
    action = "Set off"

    def words(self, effect: Effect) -> str:
        sets_off = effect.when is When.ON_COMMAND and effect.whom is Whom.TARGET
        ends = f"{effect.whom.do('stop')} being {effect.text}"
        return f"you set it off, and {ends}" if sets_off else ends

    def happen(self, effect: Effect, fighter: Affected) -> str:
        fighter.end(effect.text)
        return ""  # the condition tells of its own end


@defined
class Cure(Instant):
    key = "cure"
    label = "A cure for every harmful condition"
    worth = 2.0
    has_amount = False

    def words(self, effect: Effect) -> str:
        return f"{effect.whom.do('lose')} every harmful condition"

    def happen(self, effect: Effect, fighter: Affected) -> str:
        cured = fighter.cure()
        return f"cures {fighter.name}, who is no longer {listed(cured)}" if cured else ""

    def is_wasted(self, effect: Effect, *, plight: Plight, lives: int, mode: Mode) -> bool:
        return not plight.conditions


@defined
class ChangeDV(Instant):
    key = "change_dv"
    label = "More or less DV, until the next turn"
    worth = 1.2

    def words(self, effect: Effect) -> str:
        gain = effect.whom.do("gain" if effect.amount > 0 else "lose")
        return f"{gain} {abs(effect.amount)} DV until {effect.whom.whose} next turn"

    def objection(self, effect: Effect) -> str | None:
        return None if effect.amount else "Give this effect an amount."

    def happen(self, effect: Effect, fighter: Affected) -> str:
        fighter.change_dv(effect.amount)
        return f"gives {fighter.name} {signed(effect.amount)} DV"


@defined
class Launch(Instant):
    key = "launch"
    label = "A launch: a recovery roll, or in HP a delay"
    worth = -TICK
    usual_whom = Whom.TARGET
    slows = True

    def words(self, effect: Effect) -> str:
        ticks = counted(abs(effect.amount), "tick")
        return f"{effect.whom.do('roll')} to recover, or in HP {effect.whom.do('lose')} {ticks}"

    def happen(self, effect: Effect, fighter: Affected) -> str:
        if fighter.launch():
            return ""
        fighter.delay(effect.amount)
        return f"sends {fighter.name} flying, for {counted(effect.amount, 'tick')}"


@defined
class StoreCharge(Instant):
    key = "store_charge"
    label = "One more charge, up to the amount"
    worth = 4.0
    is_personal = True
    action = "Power up"

    def words(self, effect: Effect) -> str:
        return f"{effect.whom.do('store')} a charge, up to {abs(effect.amount)}"

    def happen(self, effect: Effect, fighter: Affected) -> str:
        return (
            f"leaves {fighter.name} with {counted(fighter.store_charge(effect.amount), 'charge')}"
        )

    def value(self, effect: Effect) -> float:
        return self.worth

    def is_wasted(self, effect: Effect, *, plight: Plight, lives: int, mode: Mode) -> bool:
        return plight.charges >= effect.amount


@defined
class SpendCharges(Instant):
    key = "spend_charges"
    label = "All charges are spent"
    worth = -0.1
    is_personal = True
    has_amount = False

    def words(self, effect: Effect) -> str:
        return f"{effect.whom.do('spend')} all charges"

    def happen(self, effect: Effect, fighter: Affected) -> str:
        spent = fighter.spend_charges()
        return f"takes {counted(spent, 'charge')} from {fighter.name}" if spent else ""


@defined
class RollDie(Instant):
    """The effects after it make the table, each with the faces that it needs."""

    key = "roll_die"
    label = "A die for a table of outcomes, with so many sides"
    worth = 0.01
    is_personal = True

    def words(self, effect: Effect) -> str:
        return f"{effect.whom.do('roll')} a d{abs(effect.amount)}"

    def happen(self, effect: Effect, fighter: Affected) -> str:
        return f"rolls a d{effect.amount} for {fighter.name}: {fighter.roll_die(effect.amount)}"


@defined
class StopHit(Instant):
    key = "stop_hit"
    label = "The hit is stopped"
    worth = 8.0
    has_amount = False

    def words(self, effect: Effect) -> str:
        return f"{effect.whom.do('stop')} the hit"

    def objection(self, effect: Effect) -> str | None:
        is_in_time = effect.when is When.BEFORE_HIT
        return None if is_in_time else "A hit can be stopped only when the bearer would be hit."

    def happen(self, effect: Effect, fighter: Affected) -> str:
        fighter.stop_hit()
        return f"stops the hit on {fighter.name}"


@defined
class Cover(Instant):
    key = "cover"
    label = "The condition’s giver takes the hit instead"
    worth = 3.0
    has_amount = False

    def words(self, effect: Effect) -> str:
        return f"the condition’s giver takes the hit in {effect.whom.whose} place"

    def objection(self, effect: Effect) -> str | None:
        if effect.when is When.BEFORE_HIT and effect.whom is Whom.SELF:
            return None
        return "Put this in a condition, on its bearer, for when the bearer would be hit."

    def happen(self, effect: Effect, fighter: Affected) -> str:
        giver = fighter.pass_hit()
        return f"puts {giver} in front of {fighter.name}" if giver else ""


@defined
class Hold(Instant):
    key = "hold"
    label = "A hold, as from a Grab"
    worth = -6.0
    usual_whom = Whom.TARGET
    has_amount = False

    def words(self, effect: Effect) -> str:
        return f"{effect.whom.do('end')} up held, as by a Grab"

    def objection(self, effect: Effect) -> str | None:
        return None if effect.whom is Whom.TARGET else "Only a target can be held."

    def happen(self, effect: Effect, fighter: Affected) -> str:
        return f"holds {fighter.name} fast" if fighter.be_held() else ""


@defined
class ChangeForm(Instant):
    """The form is made of the user's effects that apply "in the second form"."""

    key = "change_form"
    label = "A second form, and back"
    worth = 1.0
    is_personal = True
    has_amount = False
    text_label = "The form’s name"

    def words(self, effect: Effect) -> str:
        turn = effect.whom.do("turn")
        return f"{turn} into {effect.text}, or back, with its attacks in place of the other moves"

    def happen(self, effect: Effect, fighter: Affected) -> str:
        into = f"into {effect.text}" if fighter.change_form(effect.text) else "back"
        return f"turns {fighter.name} {into}"


@defined
class Copy(Instant):
    key = "copy"
    label = "A copy of one of the target’s moves"
    worth = -4.0
    usual_whom = Whom.TARGET
    has_amount = False

    def words(self, effect: Effect) -> str:
        return f"you copy one of {effect.whom.whose} moves, until you lose a life"

    def objection(self, effect: Effect) -> str | None:
        return None if effect.whom is Whom.TARGET else "Only a target’s move can be copied."

    def happen(self, effect: Effect, fighter: Affected) -> str:
        name = fighter.lend_move()
        return f"copies {name} from {fighter.name}" if name else ""


@defined
class Summon(Instant):
    key = "summon"
    label = "A summoned helper, with so many HP"
    worth = 0.75
    is_personal = True
    has_attack = True
    text_label = "The helper’s name"

    def words(self, effect: Effect) -> str:
        assert effect.attack
        attack = f"{effect.attack.name} ({describe(effect.attack)})"
        return f"{effect.whom.do('summon')} {effect.text}, with {effect.amount} HP and {attack}"

    def objection(self, effect: Effect) -> str | None:
        return super().objection(effect) or (None if effect.attack else "Describe its attack.")

    def value(self, effect: Effect) -> float:
        """Each of its HP draws some fire, and keeps it attacking for longer."""
        pace = effect.attack.damage / effect.attack.speed if effect.attack else 0
        return (self.worth + pace) * effect.usual_amount

    def happen(self, effect: Effect, fighter: Affected) -> str:
        assert effect.attack
        has_come = fighter.summon(effect.text, effect.amount, effect.attack)
        return f"brings {effect.text} to {fighter.name}’s side" if has_come else ""


@defined
class AskTheGM(Instant):
    key = "ruling"
    label = "A line for the GM to rule on"
    worth = 0.01
    has_amount = False
    text_label = "The line"

    def words(self, effect: Effect) -> str:
        return f"the GM rules on this, for {effect.whom.whose} part: “{effect.text}”"

    def happen(self, effect: Effect, fighter: Affected) -> str:
        return f"needs the GM’s word, for {fighter.name}: “{effect.text}”"
