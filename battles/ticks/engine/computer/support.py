"""What a move that is no attack is worth just now, and whom it is best for."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from battles.ticks.engine import pools
from battles.ticks.engine.arsenal import Usable, attacks, bearers
from battles.ticks.engine.damage import danger_line
from battles.ticks.engine.fighters import Fighter
from battles.ticks.engine.shapes import shape_of
from battles.ticks.engine.state import State
from characters.rules.combos import Combo
from characters.rules.delivery import Aim, Method
from characters.rules.effects import Effect, Figure, Occasion, Per, When, Whom
from characters.rules.effects.base import LIFE
from characters.rules.effects.instant import ChangeForm, Cure, EndCondition, StoreCharge, Summon
from characters.rules.health import Mode
from characters.rules.odds import hit_chance, success_chance
from characters.rules.words import folded

from .plans import pace
from .worth import is_barred, is_under, outcomes

TICKS_AHEAD = 15  # over which a better form pays
USUAL_HIT = 0.8  # a charged move goes first in its combo, with all its dice


class Help(NamedTuple):
    worth: float
    targets: tuple[int, ...]


def best_use(state: State, fighter: Fighter, usable: Usable) -> Help:
    options = (
        Help(_worth(state, fighter, usable, targets), tuple(target.id for target in targets))
        for targets in _targets(state, fighter, usable)
    )
    return max(options, key=lambda option: option.worth, default=Help(0.0, ()))


def _targets(state: State, fighter: Fighter, usable: Usable) -> Iterator[Sequence[Fighter]]:
    foes, allies = state.opponents_of(fighter), state.allies_of(fighter)
    if usable.sets_off:
        yield bearers(state, fighter, usable.sets_off)
    elif usable.needs_target:
        own = [*allies, fighter] if usable.aim is Aim.SELF_OR_ALLY else allies
        picks = own if usable.aim.is_friendly else foes
        picks = [f for f in picks if not (usable.attack and is_barred(fighter, usable.attack, f))]
        yield from [picks] if usable.takes_several and picks else ([f] for f in picks)
    else:
        yield {
            Aim.RANDOM_FOE: foes[:1],
            Aim.EVERYONE_ELSE: foes + allies,
            Aim.ALL_ALLIES: [fighter, *allies],
        }.get(usable.aim, [fighter])


def _worth(state: State, fighter: Fighter, usable: Usable, targets: Sequence[Fighter]) -> float:
    total = 0.0
    for place, target in enumerate(targets):
        works = _chance(state, fighter, usable, target)
        likely = {When.ON_USE: 1.0, When.LATER: 0.8, When.ON_HIT: works, When.ON_MISS: 1 - works}
        sign = 1 if target.side == fighter.side else -1
        total -= sign * works * (usable.attack.damage if usable.attack else 0)
        occasion = Occasion((), usable.attack, 1, fighter.plight, target.plight)
        for effect, chance in outcomes(usable.effects, occasion):
            chance *= likely.get(effect.when, 0.0)
            if chance and effect.whom is Whom.TARGET:
                total += chance * sign * _to_bearer(state, target, effect, usable.name)
            elif chance and not place:
                total += chance * _to_bearer(state, fighter, effect, usable.name)
    return total


def _chance(state: State, fighter: Fighter, usable: Usable, target: Fighter) -> float:
    if not (attack := usable.attack):
        return 1.0
    delivery = attack.delivery
    dice = pools.attack(state, fighter, attack, usable.key, Combo()).size
    if delivery.method is Method.TEST:
        return float(success_chance(dice, delivery.needs))
    if delivery.method is Method.CONTEST and not delivery.aim.is_friendly:
        return float(hit_chance(dice, pools.skill(state, target, delivery.against).size))
    return 1.0


def _to_bearer(state: State, bearer: Fighter, effect: Effect, source: str) -> float:
    kind, shape = effect.kind, shape_of(state, bearer)
    if kind.is_wasted(effect, plight=bearer.plight, lives=bearer.lives, mode=state.mode):
        return 0.0
    given = effect.given.effects if effect.condition else (effect,)
    if state.is_sudden_death and any(e.heals or e.figure is Figure.SOAK for e in given):
        return 0.0
    if bearer.was_slowed and any(each.slows for each in given):
        return 0.0
    if isinstance(kind, ChangeForm):
        changed = shape_of(state, replace(bearer, form="" if bearer.form else effect.text))
        dv = max((foe.dv.size for foe in state.opponents_of(bearer)), default=0)
        return (pace(changed, min(dv, 3)) - pace(shape, min(dv, 3))) * TICKS_AHEAD
    if isinstance(kind, EndCondition):
        return _of_ending(state, bearer, effect.text)
    if isinstance(kind, Cure):
        return sum(timed.harm for timed in bearer.timed)
    if isinstance(kind, StoreCharge):
        return _of_a_charge(bearer)
    if isinstance(kind, Summon):
        has_one = any(f.owner == bearer.id for f in state.order) or bearer.owner is not None
        return 0.0 if has_one else effect.worth
    if effect.heals:
        return min(effect.amount, bearer.damage)
    tags = {each.only.tag for each in given}
    if all(tags) and not any(_is_likely(state, bearer, tag) for tag in tags):
        return 0.0
    return 0.0 if not effect.is_instant and is_under(shape, source) else effect.worth


def _of_ending(state: State, bearer: Fighter, name: str) -> float:
    """What would go off by itself anyway is worth hurrying only if it takes a life."""
    for timed in bearer.timed:
        if timed.condition and folded(timed.source) == folded(name):
            blast = sum(effect.worth for _, effect in timed.effects(When.ENDS))
            if not blast:
                return -timed.condition.worth(timed.turns)
            is_fatal = state.mode is Mode.HP and bearer.damage - blast >= danger_line(state, bearer)
            return blast - LIFE if is_fatal else 0.0 if timed.until or timed.turns else blast
    return 0.0


def _of_a_charge(fighter: Fighter) -> float:
    """It may be lost with a life, or fired into a dodge."""
    own = (effect for move in fighter.profile.moves for effect in move.effects)
    gains = [e.amount for e in own if e.per is Per.CHARGE and e.figure is Figure.DAMAGE_DEALT]
    return max(gains, default=4) * USUAL_HIT


def _is_likely(state: State, fighter: Fighter, tag: str) -> bool:
    """Whether some foe is at its best with attacks of that sort."""
    for foe in state.opponents_of(fighter):
        own = [move.attack for move in attacks(foe).values()]
        best = max(foe.profile.level(attack.ability) for attack in own)
        if any(a.has_tag(tag) and foe.profile.level(a.ability) == best for a in own):
            return True
    return False
