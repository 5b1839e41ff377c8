"""The numbers of an attack, and the two that everyone has."""

from dataclasses import dataclass
from enum import StrEnum

from .abilities import Ability
from .actions import Action
from .delivery import MELEE_TAG, NOT_THROWN, PLAIN, PROJECTILE, Delivery, Method
from .tally import Tally
from .words import folded, signed


class Trait(StrEnum):
    HIGH_POWER = "high_power"
    RECOVERY = "recovery"
    UNBLOCKABLE = "unblockable"
    HOMING = "homing"
    SEVERAL_TARGETS = "several_targets"

    @property
    def label(self) -> str:
        return _TRAITS[self][0]

    @property
    def explanation(self) -> str:
        return _TRAITS[self][1]


_TRAITS = {
    Trait.HIGH_POWER: ("High-power", "Can force a recovery roll in a Health % battle."),
    Trait.RECOVERY: ("Recovery move (Up+B)", "Its Accuracy can rescue a failed recovery roll."),
    Trait.UNBLOCKABLE: ("Unblockable", "A defender who blocks it rolls no dice."),
    Trait.HOMING: ("Homing", "A defender who dodges it rolls at most one die."),
    Trait.SEVERAL_TARGETS: ("Several targets", "One roll, and each target defends on its own."),
}


@dataclass(frozen=True)
class Bonus:
    """Extra damage: `amount` for each full `per` of margin."""

    amount: int = 1
    per: int = 2

    def __str__(self) -> str:
        return f"+{self.amount} per {self.per}" if self.amount else "none"


NO_BONUS = Bonus(0, 1)


@dataclass(frozen=True)
class Attack:
    name: str
    ability: Ability
    damage: int
    bonus: Bonus
    speed: int
    rate: int
    modifier: int = 0
    traits: tuple[Trait, ...] = ()
    other: str = ""
    once_a_turn: bool = False
    identity: str = ""  # what a specialty points at. A sheet gives it to its moves and weapons
    delivery: Delivery = PLAIN

    @property
    def is_attack(self) -> bool:
        """False for a move that rolls a test, or nothing, or is only a defense."""
        return self.delivery.method is Method.ATTACK and not self.delivery.answers

    def has_tag(self, tag: str) -> bool:
        tags = {folded(each) for each in self.delivery.tags}
        if self.is_attack and tags.isdisjoint((MELEE_TAG, PROJECTILE, NOT_THROWN)):
            tags.add(PROJECTILE if self.ability is Ability.RANGED else MELEE_TAG)
        return bool(tag) and folded(tag) in tags

    @property
    def action(self) -> Action:
        return Action(self.name, self.speed, self.rate, self.is_attack, self.once_a_turn)

    @property
    def accuracy(self) -> str:
        modifier = f" {signed(self.modifier)}" if self.modifier else ""
        rolled, delivery = f"{self.ability.short_label}{modifier}", self.delivery
        if delivery.answers:
            return f"DV{modifier}"
        return {
            Method.ATTACK: rolled,
            Method.TEST: f"{rolled}, target {delivery.needs}",
            Method.CONTEST: f"{rolled} against {delivery.against.short_label}",
            Method.CERTAIN: "No roll",
        }[delivery.method]

    @property
    def terms(self) -> list[str]:
        """Sentences on its aim, tags and limits. A plain attack has none."""
        return [*self.delivery.sentences, *(["Once a turn."] if self.once_a_turn else [])]

    @property
    def other_sentence(self) -> str:
        """With a full stop, so that it does not run into what follows it."""
        return f"{self.other}." if self.other[-1:].isalnum() else self.other

    @property
    def numbers(self) -> dict[str, str]:
        return {
            "Accuracy": self.accuracy,
            "Damage": str(self.damage),
            "Bonus": str(self.bonus),
            "Speed": str(self.speed),
            "Rate": str(self.rate),
        }

    @property
    def rolls_its_ability(self) -> bool:
        return self.delivery.method is not Method.CERTAIN and not self.delivery.answers

    @property
    def shown_numbers(self) -> dict[str, str]:
        """Without those that mean nothing for this move."""
        hidden = []
        if not self.damage:
            hidden += ["Damage"] if self.is_attack and self.bonus.amount else ["Damage", "Bonus"]
        if self.delivery.answers:
            hidden += ["Speed", "Rate"]
        return {what: value for what, value in self.numbers.items() if what not in hidden}

    def damage_at(self, margin: int) -> Tally:
        bonus = self.bonus.amount * (margin // self.bonus.per)
        return Tally.of("Damage", self.damage).plus("Bonus", bonus)


NORMAL_ATTACK = Attack("Normal Attack", Ability.MELEE, 5, Bonus(1, 2), speed=4, rate=3)
SMASH_ATTACK = Attack(
    "Smash Attack",
    Ability.MELEE,
    10,
    Bonus(1, 1),
    speed=6,
    rate=2,
    modifier=-1,
    traits=(Trait.HIGH_POWER,),
    once_a_turn=True,
)
BASIC_ATTACKS = (NORMAL_ATTACK, SMASH_ATTACK)


def describe(attack: Attack) -> str:
    damage = [f"{attack.damage} damage"] if attack.damage else []
    bonus = [str(attack.bonus)] if attack.bonus.amount else []
    traits = [trait.label[0].lower() + trait.label[1:] for trait in attack.traits]
    timing = [f"Speed {attack.speed}", f"Rate {attack.rate}"]
    return ", ".join([attack.accuracy, *damage, *bonus, *timing, *traits])
