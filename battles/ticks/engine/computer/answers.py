"""The computer's answer to a prompt: a defense, a counter, a recovery or a test."""

from functools import lru_cache
from typing import Any

from battles.ticks.engine import commands, odds, pools
from battles.ticks.engine.arsenal import as_opposed, attacks, guards
from battles.ticks.engine.decisions import plainest_answer
from battles.ticks.engine.fighters import Fighter, Way
from battles.ticks.engine.state import AnyPrompt, CounterPrompt, DefencePrompt, State, UpBPrompt
from characters.rules.combos import Combo
from characters.rules.effects import Occasion, When, Whom
from characters.rules.moves import Move
from characters.rules.odds import hit_chance

from .plans import pace
from .worth import Stance, dv_of, of_strike, outcomes, stance_of

KEPT = 3.0  # what a rationed move, or a store of charges, is worth unspent


def answer(state: State, fighter: Fighter, prompt: AnyPrompt) -> commands.Command:
    to: dict[str, Any] = {"fighter": fighter.id, "prompt": prompt.id}
    match prompt:
        case DefencePrompt():
            return commands.Defend(*_defence(state, fighter), **to)
        case CounterPrompt():
            return commands.Counter(_counter(state, fighter), **to)
        case UpBPrompt():
            dice = odds.up_b_dice(state, fighter)
            return commands.UpB(max(dice, key=dice.__getitem__, default=""), **to)
        case _:
            return plainest_answer(state, prompt)


def _defence(state: State, fighter: Fighter) -> tuple[Way, str]:
    declared = state.attack
    assert declared
    foe = state.fighters[declared.attacker]
    me = stance_of(state, fighter, foe)._replace(way=Way.BEST)
    attacker = stance_of(state, foe, fighter)._replace(barred=frozenset())
    ticks = min(max(1, fighter.tick - state.now), 8)
    attack = (declared.move, declared.pool.size, declared.charge)
    key = _riposte(me, attacker, *attack, ticks, may_oppose=len(declared.targets) == 1)
    return (Way.OPPOSE, key) if key else (Way.BEST, "")


@lru_cache(maxsize=16384)
def _riposte(
    me: Stance,
    attacker: Stance,
    move: Move,
    dice: int,
    charge: int,
    ticks: int,
    *,
    may_oppose: bool,
) -> str:
    """The move to meet it with, if one does better than a dodge or a block."""

    def loss(against: int) -> float:
        return of_strike(attacker.shape, me.mark, move, dice, against, charge).first_time

    best, chosen = _cost_of_a_die(me, attacker, ticks) - loss(me.guard(move)), ""
    state, fighter = me.shape.state, me.fighter
    for key, guard in guards(me.shape.fighter, move.attack).items():
        mine = pools.guarding(state, fighter, guard.attack).size
        stopped = Occasion(attack=move.attack, damage=move.attack.damage + charge)
        due = outcomes([e for e in guard.effects if e.when is When.ON_STOP], stopped)
        gain = sum(e.worth if e.whom is Whom.SELF else -e.worth for e, _ in due)
        gain *= 1 - float(hit_chance(dice, mine))
        if key not in me.barred and gain - loss(mine) > best:
            best, chosen = gain - loss(mine), key
    for key, own, mine in _opposing(me._replace(damage=0)) if may_oppose else ():
        gain = of_strike(me.shape, attacker.mark, own, mine, dice, wins_ties=False).first_time
        if own.attack.delivery.is_limited or fighter.charges:
            gain -= KEPT  # for its own turn
        if gain - loss(mine) > best:
            best, chosen = gain - loss(mine), key
    return chosen


@lru_cache(maxsize=4096)
def _opposing(me: Stance) -> list[tuple[str, Move, int]]:
    state, fighter = me.shape.state, me.fighter
    return [
        (key, as_opposed(state, move), pools.opposing(state, fighter, move.attack, key).size)
        for key, move in attacks(fighter).items()
        if key not in me.barred
    ]


def _counter(state: State, fighter: Fighter) -> str:
    assert state.attempt
    if not (actor := state.fighters.get(state.attempt.fighter)):
        return ""
    me, target = stance_of(state, fighter), stance_of(state, actor)._replace(way=Way.BEST)
    worths = {"": _cost_of_a_die(me, target, max(1, fighter.tick - state.now))}
    for key, move in attacks(fighter, actor).items():
        dice = pools.attack(state, fighter, move.attack, key, Combo()).size
        worths[key] = of_strike(me.shape, target.mark, move, dice, target.guard(move)).first_time
    return max(worths, key=worths.__getitem__)


def _cost_of_a_die(me: Stance, foe: Stance, ticks: int) -> float:
    """Of one less DV, for the ticks until its turn brings it back."""
    now, then = (pace(foe.shape, dv_of(me.shape, me.dv_lost + more)) for more in (0, 1))
    return (then - now) * ticks
