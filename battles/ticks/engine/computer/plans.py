"""Finding the best combo: its damage, less the ticks that it takes and the DV that it costs."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from battles.ticks.engine import pools
from battles.ticks.engine.arsenal import GRAB_KEY, SMASH, THROW_KEY, WEAPON, Usable, arsenal, moves
from battles.ticks.engine.fighters import Fighter, Profile
from battles.ticks.engine.shapes import Shape, shape_of
from characters.rules import limits
from characters.rules.abilities import Ability
from characters.rules.actions import GRAB, Action
from characters.rules.attacks import NORMAL_ATTACK
from characters.rules.combos import Combo
from characters.rules.delivery import Aim
from characters.rules.effects import Per, Whom
from characters.rules.moves import Move
from characters.rules.odds import hit_chance

from .worth import Stance, dv_of, of_strike

THRIFT = 2.0  # what an item must add, to be used up
UNINTERRUPTED = 0.3  # the chance for a wind-up that a foe has time to hit
_SANDBAG = Fighter(0, "", Profile("Sandbag", limits.HP, {Ability.DEFENSE: 0}), "", 1)


class TurnSoFar(NamedTuple):
    """Where a fighter stands in its turn."""

    combo: Combo = Combo()
    items: tuple[Usable, ...] = ()
    charge: int = 0
    is_holding: bool = False
    has_equipped: bool = False
    crowd: int = 1  # the opponents that an attack on several would reach
    friends: int = 0  # whom an attack on everyone else would hit too
    opening: int = 0  # the ticks until a foe acts, so far as a wind-up cares
    may_grab: bool = False
    helps: tuple[tuple[str, Action, float], ...] = ()  # moves that are no attack, with their worth


class Plan(NamedTuple):
    worth: float
    speed: int
    length: int  # with the actions already taken
    first: str  # the key of its next attack; none ends the turn


class _Step(NamedTuple):
    key: str
    speed: int
    worths: list[float]  # as the next action, the one after, and as far as its Rate allows
    uses: int | None


@lru_cache(maxsize=16384)
def next_attack(
    me: Stance, target: Stance, so_far: TurnSoFar, foes: tuple[Shape, ...], friends: int
) -> str:
    """A key, or none to end the turn. `friends` share the foes' attention, and include `me`."""

    def peril(actions: int) -> float:
        return sum(pace(foe, dv_of(me.shape, actions)) for foe in foes) / friends

    usual = _usual_plans(me.shape, dv_of(target.shape, target.dv_lost))
    plans = list(_plans(me, target, so_far))
    if not plans:
        return ""
    if actions := so_far.combo.actions:
        plans.insert(0, Plan(0.0, so_far.combo.speed, len(actions), ""))
    perils = {length: peril(length) for length in {plan.length for plan in (*usual, *plans)}}
    # What a tick is worth in an ordinary turn. With it, a turn's plan holds from step to step.
    tick = max(plan.worth / plan.speed - perils[plan.length] for plan in usual)
    return max(plans, key=lambda p: p.worth - p.speed * (tick + perils[p.length])).first


@lru_cache(maxsize=16384)
def pace(attacker: Shape, dv: int) -> float:
    """The most that a fighter can expect to deal in a tick, against so much DV."""
    return max(plan.worth / plan.speed for plan in _usual_plans(attacker, dv))


@lru_cache(maxsize=4096)
def _usual_plans(attacker: Shape, dv: int) -> list[Plan]:
    """Against a plain target, so that one answer serves for every foe."""
    sandbag = Stance(shape_of(attacker.state, _SANDBAG), dv_lost=-dv)
    rationed = (key for key, move in moves(attacker.fighter).items() if _is_rationed(move))
    me = Stance(attacker, barred=frozenset(rationed))
    return list(_plans(me, sandbag, TurnSoFar()))


def _is_rationed(move: Move) -> bool:
    return move.attack.delivery.is_limited or bool(move.attack.delivery.only)


def _plans(me: Stance, target: Stance, so_far: TurnSoFar) -> Iterator[Plan]:
    """The best way to fill the turn, for each length and each Speed that it could have."""
    steps, combo = list(_steps(me, target, so_far)), so_far.combo
    for more in range(1, max((len(step.worths) for step in steps), default=0) + 1):
        fitting = [step for step in steps if len(step.worths) >= more]
        for speed in sorted({max(step.speed, combo.speed) for step in fitting}):
            if filled := _fill([step for step in fitting if step.speed <= speed], more):
                worth = sum(step.worths[place] for place, step in enumerate(filled))
                yield Plan(worth, speed, len(combo.actions) + more, filled[0].key)


def _fill(steps: Sequence[_Step], places: int) -> list[_Step] | None:
    """The best attack for each place. One that runs out goes wherever it adds the most."""
    nothing = _Step("", 0, [-1e9] * places, None)
    filled = [nothing] * places
    for step in steps:
        gains = [(step.worths[at] - filled[at].worths[at], at) for at in range(places)]
        for gain, at in gains if step.uses is None else sorted(gains, reverse=True)[: step.uses]:
            if gain > 0:
                filled[at] = step
    return None if nothing in filled else filled


def _steps(me: Stance, target: Stance, so_far: TurnSoFar) -> Iterator[_Step]:
    """Those that can be repeated come first."""
    combo, mark, repeatable, limited = so_far.combo, target.mark, [], []
    made = sum(action.is_attack for action in combo.actions)
    for usable, move in (*_own(me.shape, so_far.is_holding), *map(_with_move, so_far.items)):
        key, action = usable.key, usable.action
        if (so_far.has_equipped and key != WEAPON) or combo.objection_to(action):
            continue
        if key in me.barred:
            continue
        is_held = key == THROW_KEY and so_far.is_holding
        against = 0 if is_held else target.guard(move)
        charge = so_far.charge if key == SMASH else 0
        worths = [
            of_strike(me.shape, mark, move, dice, against, 0 if place else charge)
            for place in range(combo.then(action).room + 1)
            for dice in [_dice(me.shape, move, key, made + place, me.extra_dice)]
        ]
        reach = _reach(usable, so_far)
        thrift = THRIFT if usable.uses else 0.0
        first = [reach * worth.first_time - thrift for worth in worths]
        if (
            usable.uses
            or action.once_a_turn
            or is_held
            or _is_rationed(move)
            or _is_spent(me, move)
        ):
            limited.append(_Step(key, action.speed, first, usable.uses or 1))
            continue
        repeatable.append(_Step(key, action.speed, [reach * w.each_time for w in worths], None))
        if move.effects:
            limited.append(_Step(key, action.speed, first, 1))
    yield from repeatable
    yield from limited
    if so_far.has_equipped:
        return
    if so_far.may_grab and repeatable and not combo.objection_to(GRAB):
        yield _grab(me, target, made, combo.then(GRAB).room, repeatable)
    for key, action, worth in so_far.helps:
        yield _Step(key, action.speed, [worth] * (combo.then(action).room + 1), 1)


def _reach(usable: Usable, so_far: TurnSoFar) -> float:
    """How many foes it can expect to get to."""
    assert usable.attack
    reach = so_far.crowd if usable.takes_several else 1
    if usable.aim is Aim.EVERYONE_ELSE:
        reach = so_far.crowd - so_far.friends
    return reach * UNINTERRUPTED if usable.attack.delivery.wind_up > so_far.opening else reach


def _is_spent(me: Stance, move: Move) -> bool:
    """Whether using it makes it weaker, or leaves its user in no state to go on."""
    return any(
        (effect.per is Per.CHARGE and me.shape.fighter.charges)
        or (effect.condition and effect.whom is Whom.SELF)
        for effect in move.effects
    )


def _grab(me: Stance, target: Stance, made: int, room: int, others: Sequence[_Step]) -> _Step:
    """It is worth what a held Throw adds to the attack that would have come next."""
    own = arsenal(me.shape.state, replace(me.shape.fighter, holding=0), {})
    (_, grab), (_, throw) = _with_move(own[GRAB_KEY]), _with_move(own[THROW_KEY])
    worths = []
    for place in range(room + 1):
        dice = _dice(me.shape, grab, GRAB_KEY, made + place, me.extra_dice)
        holds = float(hit_chance(dice, target.guard(grab)))
        thrown = _dice(me.shape, throw, THROW_KEY, made + place + 1, 0)
        instead = max(step.worths[min(place + 1, len(step.worths) - 1)] for step in others)
        gain = of_strike(me.shape, target.mark, throw, thrown, 0).first_time - instead
        worths.append(holds * gain if place < room else 0.0)
    return _Step(GRAB_KEY, GRAB.speed, worths, 1)


@lru_cache(maxsize=2048)
def _own(shape: Shape, is_holding: bool) -> list[tuple[Usable, Move]]:
    """A Grab is judged apart, by the Throw that follows it."""
    fighter = replace(shape.fighter, holding=0 if is_holding else None)
    usables = arsenal(shape.state, fighter, {}).values()
    return [_with_move(usable) for usable in usables if usable.is_attack and usable.key != GRAB_KEY]


def _with_move(usable: Usable) -> tuple[Usable, Move]:
    assert usable.attack
    return usable, Move(usable.attack, usable.effects)


@lru_cache(maxsize=16384)
def _dice(shape: Shape, move: Move, key: str, made: int, extra_dice: int) -> int:
    fighter, combo = replace(shape.fighter, extra_dice=extra_dice), (NORMAL_ATTACK.action,) * made
    return pools.attack(shape.state, fighter, move.attack, key, Combo(combo)).size
