"""What an attack is worth to the computer, counted in points of damage."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from battles.ticks.engine import odds
from battles.ticks.engine.arsenal import moves
from battles.ticks.engine.damage import extra_hits
from battles.ticks.engine.fighters import Fighter, Way
from battles.ticks.engine.knowledge import is_stranger
from battles.ticks.engine.rations import limits_bar
from battles.ticks.engine.shapes import Shape, line_of, shape_of
from battles.ticks.engine.state import State
from characters.rules.attacks import Attack
from characters.rules.effects import Effect, Occasion, When, Whom
from characters.rules.effects.base import LIFE
from characters.rules.effects.instant import (
    Copy,
    EndCondition,
    GiveCondition,
    Hold,
    Launch,
    RollDie,
    StopHit,
)
from characters.rules.health import Mode, recovery_target, spare_dice
from characters.rules.moves import Move

# Further than this from a fall, a fighter counts as unhurt, so that one plan serves many turns.
REACH = 30
SPRUNG = 9.0  # for setting off a stance, which leaves the way clear


class Mark(NamedTuple):
    """All of a stance that matters once its defense is rolled, so that one answer serves many."""

    shape: Shape
    damage: int
    dv: int  # only a Star Finish asks
    was_slowed: bool


class Stance(NamedTuple):
    """A fighter at this moment, in as few figures as a choice depends on."""

    shape: Shape
    dv_lost: int = 0
    damage: int = 0
    way: Way = Way.BEST
    extra_dice: int = 0
    defence_style: int = 0
    was_slowed: bool = False
    barred: frozenset[str] = frozenset()  # the keys of moves that their limits rule out

    @property
    def fighter(self) -> Fighter:
        return replace(
            self.shape.fighter,
            dv_lost=self.dv_lost,
            damage=self.damage,
            extra_dice=self.extra_dice,
            defence_style=self.defence_style,
        )

    @property
    def mark(self) -> Mark:
        shape = self.shape
        could_fly = shape.state.mode is Mode.PERCENT and self.damage + REACH >= line_of(shape)
        dv = dv_of(shape, self.dv_lost) if could_fly else 0
        return Mark(shape, self.damage, dv, self.was_slowed)

    def guard(self, move: Move) -> int:
        extras = (self.dv_lost, self.defence_style, self.extra_dice)
        return odds.guard(self.shape, move.attack, self.way, *extras)


def stance_of(state: State, fighter: Fighter, other: Fighter | None = None) -> Stance:
    """`other` is its target, or its attacker."""
    shape, turn = shape_of(state, fighter), state.turn
    is_near = fighter.damage + REACH >= line_of(shape)
    lines = shape_of(state, other).heeds_damage if other else ()
    passed = max((line for line in lines if line <= fighter.damage), default=0)
    is_active = turn and turn.fighter == fighter.id
    return Stance(
        shape,
        fighter.dv_lost,
        fighter.damage if is_near else passed,
        turn.defences.get(fighter.id, fighter.standing) if turn else fighter.standing,
        fighter.extra_dice + (fighter.turn_style if is_active else 0),
        fighter.defence_style,
        fighter.was_slowed,
        frozenset(k for k, attack in _limited(shape) if is_barred(fighter, attack, other)),
    )


def is_barred(fighter: Fighter, attack: Attack, target: Fighter | None) -> bool:
    """A stranger's damage is a guess, so a move that needs some could be refused."""
    only = attack.delivery.only
    is_a_guess = only.past and only.about is Whom.TARGET and target and is_stranger(target)
    return bool(is_a_guess or limits_bar(fighter, attack, target))


@lru_cache(maxsize=2048)
def _limited(shape: Shape) -> list[tuple[str, Attack]]:
    found = ((key, move.attack) for key, move in moves(shape.fighter).items())
    return [(key, a) for key, a in found if a.delivery.is_limited or a.delivery.only]


@lru_cache(maxsize=4096)
def dv_of(shape: Shape, dv_lost: int) -> int:
    return replace(shape.fighter, dv_lost=dv_lost).dv.size


class Worth(NamedTuple):
    each_time: float
    first_time: float  # with the effects that do not stack


@lru_cache(maxsize=65536)
def of_strike(
    attacker: Shape,
    target: Mark,
    move: Move,
    dice: int,
    against: int,
    charge: int = 0,
    *,
    wins_ties: bool = True,
) -> Worth:
    exposed = odds.Exposed(target.shape, target.damage, target.dv)
    chances = odds.strike(attacker, exposed, move, dice, against, charge, wins_ties=wins_ties)
    hit, dealt = float(chances.hit), float(chances.damage)
    falls = float(chances.knockout) + float(chances.star_finish)
    if chances.recovery:
        falls += float(chances.recovery) * _fall_chance(target, round(dealt / hit))
    usual = round(dealt / hit) if hit else 0
    dealt *= 1 + (extra_hits(attacker.fighter, move) if wins_ties else 0)
    if attacker.state.mode is Mode.HP:
        dealt = min(dealt, hit * (line_of(target.shape) - target.damage))
    each_time, once = dealt + LIFE * falls, 0.0
    me, them = attacker.fighter.plight, target.shape.fighter.plight._replace(damage=target.damage)
    occasion = Occasion((), move.attack, 1, me, them, usual)
    likely = {When.ON_USE: 1.0, When.LATER: 0.8, When.ON_HIT: hit, When.ON_MISS: 1 - hit}
    for effect, chance in outcomes(move.effects, occasion):
        is_own = effect.whom is Whom.SELF
        chance *= likely.get(effect.when, 0.0)
        gain = chance * (effect.worth if is_own else -effect.worth)
        if isinstance(effect.kind, Launch) and attacker.state.mode is Mode.PERCENT:
            gain = chance * LIFE * _fall_chance(target, usual)
        if effect.slows:
            once += 0 if not is_own and target.was_slowed else gain
        elif not is_own and falls > hit / 2:
            continue
        elif effect.is_instant and not isinstance(effect.kind, GiveCondition | Copy | Hold):
            each_time += gain
        elif not _is_in_vain(effect, move, attacker if is_own else target.shape, attacker):
            once += gain
    if wins_ties and _reactions(target.shape):
        each_time -= _provoked(target, occasion, hit, each_time + once)
    return Worth(each_time, each_time + once)


def outcomes(effects: Sequence[Effect], occasion: Occasion) -> Iterator[tuple[Effect, float]]:
    """Each that can apply, with the chance that the move's own die allows it."""
    sides = next((e.amount for e in effects if isinstance(e.kind, RollDie)), 0)
    for stated in effects:
        only, chance = stated.only, 1.0
        if only.lowest:
            faces = min(max(only.highest, only.lowest), sides) - only.lowest + 1
            chance = faces / sides if faces > 0 else 0.0
        if chance and (effect := stated.on(occasion._replace(face=only.lowest))):
            yield effect, chance


def _is_in_vain(effect: Effect, move: Move, bearer: Shape, attacker: Shape) -> bool:
    if isinstance(effect.kind, Copy):
        return attacker.fighter.copied is not None
    return is_under(bearer, effect.condition.name if effect.condition else move.name)


def _provoked(target: Mark, occasion: Occasion, hit: float, worth: float) -> float:
    """What the target's reactions take from an attack's worth."""
    cost, theirs = 0.0, occasion._replace(bearer=occasion.other, other=occasion.bearer)
    for effect, _ in outcomes(_reactions(target.shape), theirs):
        chance = 1.0 if effect.when is When.ATTACKED else hit
        if isinstance(effect.kind, StopHit):
            cost += worth
        elif isinstance(effect.kind, EndCondition):
            cost -= chance * SPRUNG
        else:
            cost += chance * (effect.worth if effect.whom is Whom.SELF else -effect.worth)
    return cost


@lru_cache(maxsize=1024)
def _reactions(shape: Shape) -> list[Effect]:
    whens = (When.ATTACKED, When.BEFORE_HIT, When.AFTER_HIT)
    return [effect for when in whens for _, effect in shape.fighter.borne(when)]


def is_under(shape: Shape, source: str) -> bool:
    return any(timed.source == source for timed in shape.fighter.timed)


@lru_cache(maxsize=4096)
def _fall_chance(target: Mark, dealt: int) -> float:
    shape, damage = target.shape, target.damage + dealt
    needs, spare = recovery_target(damage, line_of(shape)) or 1, spare_dice(damage, line_of(shape))
    return 1 - float(odds.recovery(shape.state, shape.fighter, needs, spare))
