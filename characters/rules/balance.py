"""The measure of an attack: the damage that it can expect to deal for each tick that it takes."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property, lru_cache

from .attacks import BASIC_ATTACKS, Attack
from .combos import Combo
from .defence import defence_pool
from .dice import Pool
from .odds import margin_chances
from .options import Options

STANDARD_DICE = 5
STANDARD_DV = 5
DEFENCES = {"Low": 2, "Middling": STANDARD_DV, "High": 8}


@dataclass(frozen=True)
class Matchup:
    """The attacker's ability, and a DV that holds for the whole turn."""

    dice: int = STANDARD_DICE
    dv: int = STANDARD_DV
    needs_a_success: bool = False

    @classmethod
    def standard(cls, options: Options) -> Matchup:
        return cls(needs_a_success=options.hit_needs_a_success)


@dataclass(frozen=True)
class Turn:
    """The attacks of one turn, all on one target."""

    matchup: Matchup
    attacks: tuple[Attack, ...] = ()
    combo: Combo = field(default_factory=Combo)
    damage: Fraction = field(default_factory=Fraction)  # expected

    def then(self, attack: Attack) -> Turn:
        pool = self.combo.next_pool(Pool.of(attack.ability.label, self.matchup.dice), attack)
        damage = self.damage + expected_damage(attack, replace(self.matchup, dice=pool.size))
        return Turn(self.matchup, (*self.attacks, attack), self.combo.then(attack.action), damage)

    def against(self, matchup: Matchup) -> Turn:
        """The same attacks, in another matchup."""
        turn = Turn(matchup)
        for attack in self.attacks:
            turn = turn.then(attack)
        return turn

    @property
    def per_tick(self) -> Fraction:
        return self.damage / self.combo.speed

    @property
    def dv_cost(self) -> int:
        return -defence_pool(Pool.of("Defense", 0), len(self.combo.actions)).total

    @cached_property
    def by_defence(self) -> list[Fraction]:
        """Damage per tick against each of `DEFENCES`."""
        return [self.against(replace(self.matchup, dv=dv)).per_tick for dv in DEFENCES.values()]


@lru_cache(maxsize=2048)
def expected_damage(attack: Attack, matchup: Matchup) -> Fraction:
    """Of one roll of exactly the matchup's dice, misses included."""
    chances = margin_chances(matchup.dice, matchup.dv, needs_a_success=matchup.needs_a_success)
    worth = (chance * attack.damage_at(margin).total for margin, chance in enumerate(chances))
    return sum(worth, Fraction())


def alone(attack: Attack, matchup: Matchup) -> Turn:
    return Turn(matchup).then(attack)


@lru_cache(maxsize=512)
def best_combo(attack: Attack, matchup: Matchup) -> Turn:
    """The turn that deals most for its ticks, using this attack and the two that everyone has.

    Of equal turns, it is the one that costs least DV, and then the one that leans on this attack.
    """
    return max(
        turns_with(attack, matchup),
        key=lambda turn: (turn.per_tick, -len(turn.attacks), turn.attacks.count(attack)),
    )


@lru_cache(maxsize=64)
def turns_with(attack: Attack, matchup: Matchup) -> list[Turn]:
    """Every legal turn that has this attack in it, with or without the basic ones."""
    choices = tuple(dict.fromkeys((attack, *BASIC_ATTACKS)))
    return [turn for turn in _turns(Turn(matchup), choices) if attack in turn.attacks]


def _turns(so_far: Turn, choices: tuple[Attack, ...]) -> Iterator[Turn]:
    for attack in choices:
        if not so_far.combo.objection_to(attack.action):
            longer = so_far.then(attack)
            yield longer
            yield from _turns(longer, choices)
