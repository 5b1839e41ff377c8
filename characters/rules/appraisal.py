"""What an effect is worth to a move's user, in points of damage, in a usual fight.

It starts from `Effect.worth`, and adds how likely the effect is. Every figure is a house value.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from .attacks import NORMAL_ATTACK, Attack
from .balance import Matchup, alone, best_combo
from .effects import Condition, Effect, Figure, Per, When, Whom
from .effects.base import WOUND
from .effects.effect import TURNS_THAT_COUNT
from .effects.instant import (
    ChangeForm,
    Copy,
    EndCondition,
    Heal,
    Hold,
    RollDie,
    StoreCharge,
    Summon,
)
from .odds import success_chance
from .provisos import Proviso

USUAL_HP = 100
UNTRAINED_DICE = 2  # for the test that ends a condition
TAGGED = 0.4  # of attacks have any one tag
AFFLICTED = 0.25  # of the time, a fighter has a condition that a move asks for
USUAL_TURNS = 3  # of a condition that has no set length
TICKS_FOR_AN_HP = 2  # that a summoned helper lasts
# How often in a turn each thing happens to whoever bears the effect.
_IN_A_TURN = {
    When.ALWAYS: 1.0,
    When.TURN_START: 1.0,
    When.ATTACKED: 2.0,
    When.BEFORE_HIT: 1.0,
    When.AFTER_HIT: 1.0,
    When.FALLS: 0.125,
}
_BORNE_IN_A_TURN = _IN_A_TURN | {When.ON_HIT: 1.5, When.ON_MISS: 1.5}


class Scene(NamedTuple):
    """What an amount may be counted in, and what a proviso may ask."""

    damage: float = 10  # dealt, or stopped
    margins: Sequence[float] = (0.35, 0.3, 0.2, 0.1, 0.05)  # the chance of each, given a hit
    charges: int = 1
    sides: int = 0  # of the move's own die
    attack: Attack | None = None  # None for a foe's, whose tags are not known


USUAL = Scene()


def sides_of(effects: Iterable[Effect]) -> int:
    return next((effect.amount for effect in effects if isinstance(effect.kind, RollDie)), 0)


def likelihood(only: Proviso, scene: Scene = USUAL) -> float:
    chance = max(0.1, 1 - only.past / USUAL_HP)
    if only.has:
        chance *= AFFLICTED
    if only.lacks:
        chance *= 1 - AFFLICTED
    if only.tag:
        chance *= scene.attack.has_tag(only.tag) if scene.attack else TAGGED
    if only.margin:
        chance *= sum(scene.margins[only.margin :])
    if only.lowest:
        faces = min(max(only.highest, only.lowest), scene.sides) - only.lowest + 1
        chance *= faces / scene.sides if faces > 0 else 0
    return chance


def scale(effect: Effect, scene: Scene) -> float:
    """What its amount is multiplied by."""
    return {
        Per.FLAT: 1,
        Per.SHARE: scene.damage / 100,
        Per.CHARGE: scene.charges,
        Per.MARGIN: sum(margin * chance for margin, chance in enumerate(scene.margins)),
        Per.WOUNDS: USUAL_HP / 2 / WOUND,
    }[effect.per]


def stacks(effect: Effect) -> bool:
    """Whether a second one in the same turn adds anything."""
    is_once = effect.slows or effect.condition or isinstance(effect.kind, Copy | Hold | Summon)
    return effect.is_instant and not is_once


def to_user(effect: Effect, scene: Scene = USUAL, *, on_an_ally: bool = False) -> float:
    """If it happens."""
    is_ours = on_an_ally or effect.whom is Whom.SELF
    worth = _to_bearer(effect, scene, is_ours=is_ours)
    return worth if is_ours else -worth


def each_turn(effects: Sequence[Effect]) -> float:
    """Of those that need no action: they are always in force, or wait for something."""
    return sum(_IN_A_TURN.get(e.when, 0) * likelihood(e.only) * to_user(e) for e in effects)


def _to_bearer(effect: Effect, scene: Scene, *, is_ours: bool) -> float:
    kind = effect.kind
    if kind.has_condition:
        return _of_condition(effect.given, effect.turns, is_ours=is_ours) if effect.condition else 0
    if isinstance(kind, EndCondition | ChangeForm | StoreCharge):
        return 0  # these are worth only what they lead to
    if isinstance(kind, Summon) and effect.attack:
        # It draws blows that were meant for its side, and attacks until it falls.
        pace = float(alone(effect.attack, Matchup()).per_tick)
        return effect.amount * (Heal.worth + TICKS_FOR_AN_HP * pace)
    if effect.figure is Figure.ATTACKS and effect.attack:
        # It takes the place of Normal Attacks, if it is better.
        granted, normal = (best_combo(each, Matchup()) for each in (effect.attack, NORMAL_ATTACK))
        gain = max(0, float(granted.per_tick - normal.per_tick)) * granted.combo.speed
        return gain * min(effect.turns, TURNS_THAT_COUNT) if effect.turns else gain
    if effect.figure is Figure.SOAK:
        return effect.amount * scale(effect, scene) * Heal.worth
    return replace(effect, per=Per.FLAT).worth * (scale(effect, scene) if kind.has_amount else 1)


def _of_condition(condition: Condition, turns: int, *, is_ours: bool) -> float:
    """To its bearer."""
    length: float = min(turns or condition.turns or USUAL_TURNS, TURNS_THAT_COUNT)
    if condition.is_brief:
        length = 1
    if condition.test:
        fails = 1 - float(success_chance(UNTRAINED_DICE, condition.needs))
        length = sum(fails**turn for turn in range(1, int(length) + 1))
    scene, total = Scene(sides=sides_of(condition.effects)), 0.0
    for effect in condition.effects:
        is_own = effect.whom is Whom.SELF
        times = _BORNE_IN_A_TURN.get(effect.when, 0) * length
        if effect.when is When.ENDS or effect.figure is Figure.SOAK:
            times = 1
        if effect.slows and is_own:
            times = min(times, 1)  # nobody loses two turns running
            if condition.ends_on_hit:
                # Foes hit a sleeper before its turn. The user's side may choose not to.
                times *= 0 if is_ours else 0.5
        worth = _to_bearer(effect, scene, is_ours=is_ours == is_own)
        total += times * likelihood(effect.only, scene) * (worth if is_own else -worth)
    return total
