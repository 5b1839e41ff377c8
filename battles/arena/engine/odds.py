"""What an attack needs and what it deals. The roll and its preview both ask here."""

from dataclasses import dataclass
from fractions import Fraction

from characters.rules.tally import Tally

from .dungeoneers import Fighter
from .powers import Amount, Condition, Power, Reach
from .squares import Square, between, distance
from .state import State

DEATH_FROM_ABOVE = 5


@dataclass(frozen=True)
class Odds:
    bonus: Tally
    defence: Tally
    has_advantage: bool

    def hits(self, face: int) -> bool:
        return face == 20 or (face != 1 and face + self.bonus.total >= self.defence.total)

    def is_critical(self, face: int) -> bool:
        return face == 20 and face + self.bonus.total >= self.defence.total

    @property
    def faces(self) -> int:
        """How many faces of the d20 hit."""
        return max(1, min(19, 21 - self.defence.total + self.bonus.total))

    @property
    def chance(self) -> Fraction:
        return Fraction(self.faces, 20)


def odds(
    state: State,
    power: Power,
    target: Fighter,
    attacker: Fighter | None,
    origin: Square | None,
    *,
    is_charge: bool = False,
) -> Odds:
    assert power.defence
    bonus = Tally.of("attack bonus", power.bonus).plus("for charging", is_charge)
    if advantage := _advantage(state, power, target, attacker, origin):
        bonus = bonus.plus(f"for combat advantage ({advantage})", 2)
    is_shot = bool(origin and power.reach is Reach.RANGED and distance(origin, target.at) > 1)
    if attacker:
        bonus = bonus.plus("for being prone", -2 * attacker.is_prone)
        bonus = bonus.plus("for being marked", -2 * _ignores_mark(attacker, target))
        if is_shot and origin:
            line = between(origin, target.at)
            has_cover = any(enemy.square in line for enemy in state.enemies_of(attacker))
            bonus = bonus.plus("for cover", -2 * has_cover)
    defence = (
        Tally.of(power.defence.value, target.sheet.defence(power.defence))
        .plus("for guarding", max((effect.guard for effect in target.effects), default=0))
        .plus("for lying prone", 2 * (target.is_prone and is_shot))
        .plus("for being unconscious", -5 * (not target.is_conscious))
    )
    return Odds(bonus, defence, bool(advantage))


@dataclass(frozen=True)
class Blow:
    """The parts of a damage roll."""

    dice: Amount
    sneak: Amount
    from_above: int
    is_weakened: bool

    def total(self, rolled: int, *, is_miss: bool = False) -> int:
        amount = max(0, rolled + self.from_above)
        amount = amount // 2 if is_miss else amount
        return amount // 2 if self.is_weakened else amount

    @property
    def least(self) -> int:
        return self.total(self.dice.least + self.sneak.least)

    @property
    def most(self) -> int:
        return self.total(self.dice.most + self.sneak.most)


def blow(
    power: Power, target: Fighter, attacker: Fighter | None, origin: Square | None, sneaks: bool
) -> Blow:
    is_above = bool(attacker and origin and power.is_melee and origin.row < target.at.row)
    return Blow(
        power.damage,
        power.sneak if sneaks else Amount(),
        DEATH_FROM_ABOVE if is_above and power.damage else 0,
        bool(attacker and attacker.has(Condition.WEAKENED)),
    )


def _advantage(
    state: State, power: Power, target: Fighter, attacker: Fighter | None, origin: Square | None
) -> str:
    if not target.is_alert:
        return "dazed" if target.can_act else "helpless"
    if not (attacker and origin and power.is_melee):
        return ""
    if target.is_prone:
        return "prone"
    if distance(origin, target.at) == 1 and attacker.is_alert:
        opposite = Square(2 * target.at.column - origin.column, 2 * target.at.row - origin.row)
        ally = state.occupant(opposite)
        if ally and ally.id != attacker.id and ally.team == attacker.team and ally.is_alert:
            return "flanking"
    return ""


def _ignores_mark(attacker: Fighter, target: Fighter) -> bool:
    return any(Condition.MARKED in e.conditions and e.source != target.id for e in attacker.effects)
