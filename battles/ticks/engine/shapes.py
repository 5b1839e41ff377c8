"""A fighter without its place in a battle, so that what is worked out about it can be kept."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from characters.rules.effects import When, Whom

from .arsenal import moves
from .damage import danger_line
from .fighters import Fighter, Profile, Timed
from .state import State


@dataclass(frozen=True, eq=False)
class Shape:
    """There is one for each set of numbers and effects, which makes it a quick key for a cache."""

    fighter: Fighter  # at full DV, and unhurt unless something of its own asks
    state: State  # empty, but for the rules in force
    heeds_damage: tuple[int, ...]  # what it asks about its target's damage, or its attacker's


def shape_of(state: State, fighter: Fighter) -> Shape:
    timed = fighter.timed and _timeless(fighter.timed)
    bearing = (fighter.weapon, timed, fighter.form, fighter.copied, fighter.charges, fighter.soaked)
    rules = (state.mode, state.shock, state.options, state.is_sudden_death)
    shape, heeds_own_damage = _shape(fighter.profile, bearing, rules, 0)
    return _shape(fighter.profile, bearing, rules, fighter.damage)[0] if heeds_own_damage else shape


@lru_cache(maxsize=2048)
def line_of(shape: Shape) -> int:
    return danger_line(shape.state, shape.fighter)


@lru_cache(maxsize=1024)
def _timeless(timed: tuple[Timed, ...]) -> tuple[Timed, ...]:
    return tuple(Timed(each.source, 0, each.effect, condition=each.condition) for each in timed)


@lru_cache(maxsize=2048)
def _shape(profile: Profile, bearing: Any, rules: Any, damage: int) -> tuple[Shape, bool]:
    fighter = Fighter(0, profile.name, profile, "", 1, damage)
    fighter.weapon, fighter.timed, fighter.form, fighter.copied, fighter.charges, fighter.soaked = (
        bearing
    )
    mode, shock, options, is_sudden_death = rules
    state = State(mode, shock, options, now=options.sudden_death if is_sudden_death else 0)
    effects = [effect for when in When for _, effect in fighter.borne(when)]
    effects += [effect for move in moves(fighter).values() for effect in move.effects]
    theirs = tuple(e.only.past for e in effects if e.only.past and e.only.about is Whom.TARGET)
    return Shape(fighter, state, theirs), any(effect.heeds_own_damage for effect in effects)
