"""The exact odds of each roll in a battle, from the functions that resolve it."""

from collections import Counter
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from characters.rules.attacks import Attack
from characters.rules.combos import Combo
from characters.rules.dice import SIDES
from characters.rules.effects import Figure
from characters.rules.moves import Move
from characters.rules.odds import count_margins, success_chance, success_chances

from . import pools
from .arsenal import THROW_KEY, recovery_moves
from .damage import Fate, damage, fate, shielded, shields
from .fighters import Fighter, Way
from .shapes import Shape, line_of, shape_of
from .state import State

_NEVER = Fraction()


class Odds(NamedTuple):
    hit: Fraction
    damage: Fraction  # expected, with a miss as 0
    knockout: Fraction
    recovery: Fraction  # that it forces a recovery roll
    star_finish: Fraction


class Exposed(NamedTuple):
    """All that matters about a fighter when a hit lands on it."""

    shape: Shape
    damage: int
    dv: int

    @classmethod
    def of(cls, state: State, fighter: Fighter) -> Exposed:
        return cls(shape_of(state, fighter), fighter.damage, fighter.dv.size)


@lru_cache(maxsize=16384)
def strike(
    attacker: Shape,
    target: Exposed,
    move: Move,
    dice: int,
    against: int,
    charge: int = 0,
    *,
    wins_ties: bool = True,
) -> Odds:
    """So many dice against so many. Only an opposed attack loses ties."""
    state = attacker.state
    ways = count_margins(dice, against, needs_a_success=state.options.hit_needs_a_success)
    ways = ways if wins_ties else (0, *ways[1:])
    # Only the lines that something asks about matter.
    lines = (*attacker.heeds_damage, *(effect.only.past for effect in move.effects))
    hurt = max([target.shape.fighter.damage, *(line for line in lines if line <= target.damage)])
    dealt, attack = _dealt(attacker, target.shape, hurt, move, charge, len(ways)), move.attack
    fates: Counter[Fate] = Counter()
    if target.damage + max(dealt) >= line_of(target.shape):
        fighter = replace(target.shape.fighter, damage=target.damage)
        for margin, count in enumerate(ways):
            fates[fate(state, fighter, attack, dealt[margin], margin, target.dv)] += count
    outcomes = SIDES ** (dice + against)
    counts = (
        sum(ways),
        sum(map(int.__mul__, ways, dealt, strict=True)),
        fates[Fate.KNOCKED_OUT],
        fates[Fate.MUST_RECOVER],
        fates[Fate.STAR_FINISH],
    )
    return Odds(*[Fraction(count, outcomes) if count else _NEVER for count in counts])


def defence_dice(
    state: State, attacker: Fighter, target: Fighter, shape: Shape, attack: Attack, key: str
) -> int:
    """What a target will roll if it does as it has said, or else dodges or blocks at its best."""
    if key == THROW_KEY and attacker.holding == target.id:
        return 0
    way = state.turn.defences.get(target.id, target.standing) if state.turn else target.standing
    extras = (target.dv_lost, target.defence_style, target.extra_dice)
    return guard(shape, attack, way, *extras)


@lru_cache(maxsize=16384)
def guard(shape: Shape, attack: Attack, way: Way, dv_lost: int, style: int, extra_dice: int) -> int:
    fighter = replace(shape.fighter, dv_lost=dv_lost, defence_style=style, extra_dice=extra_dice)
    ways = (way,) if way in (Way.DODGE, Way.BLOCK) else (Way.DODGE, Way.BLOCK)
    return max(pools.defence(shape.state, fighter, each, attack).size for each in ways)


def recovery(state: State, fighter: Fighter, needs: int, spare: int = 0) -> Fraction:
    """The chance of getting back: with any reroll, extra successes, and the best Up+B."""
    dice = pools.recovery(state, fighter, spare).size
    chances = success_chances(dice)
    if fighter.changes_to(Figure.RECOVERY_REROLLS):
        chances = _with_reroll(chances, needs)
    later = replace(fighter, extra_dice=0)  # the GM's dice go on the first roll
    up_b = max(up_b_dice(state, later).values(), default=0)
    total = Fraction()
    for has, chance in enumerate(chances):
        for extra in fighter.changes_to(Figure.RECOVERY_SUCCESSES):
            has = max(0, has + extra.amount)
        total += chance * success_chance(up_b, needs - has)
    return total


def up_b_dice(state: State, fighter: Fighter) -> dict[str, int]:
    moves = recovery_moves(fighter).items()
    return {k: pools.attack(state, fighter, m.attack, k, Combo()).size for k, m in moves}


def _with_reroll(chances: list[Fraction], needs: int) -> list[Fraction]:
    kept = [chance * (has >= needs) for has, chance in enumerate(chances)]
    for first, chance in enumerate(chances[:needs]):
        for second, again in enumerate(chances):
            kept[max(first, second)] += chance * again
    return kept


def _dealt(
    attacker: Shape, target: Shape, hurt: int, move: Move, charge: int, margins: int
) -> list[int]:
    """The damage at each margin."""
    table = _damage_table(attacker, target, hurt, move, charge)
    if len(table) < margins:
        state, one, other = attacker.state, attacker.fighter, replace(target.fighter, damage=hurt)
        had = shields(state, other)
        for margin in range(len(table), margins):
            table[margin] = shielded(damage(state, one, other, move, margin, charge), had).total
    return [table[margin] for margin in range(margins)]


@lru_cache(maxsize=8192)
def _damage_table(
    attacker: Shape, target: Shape, hurt: int, move: Move, charge: int
) -> dict[int, int]:
    """Filled in as far as it is asked for. Kept by shape, so no effect is missing from the key."""
    return {}
