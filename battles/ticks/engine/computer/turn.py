"""The computer's next action on its own turn."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from battles.ticks.engine import commands, pools, turns
from battles.ticks.engine.arsenal import Usable, arsenal, moves, objection_to_using
from battles.ticks.engine.fighters import Fighter
from battles.ticks.engine.knowledge import is_stranger
from battles.ticks.engine.picture import heat
from battles.ticks.engine.shapes import Shape, line_of, shape_of
from battles.ticks.engine.skills import ESCAPES
from battles.ticks.engine.state import Carried, State
from characters.rules.actions import MOST_CHARGE, Action, Rest
from characters.rules.effects import When, Whom
from characters.rules.effects.base import LIFE

from .plans import TurnSoFar, next_attack, pace
from .support import Help, best_use
from .worth import is_barred, is_under, stance_of

WORRIED = 3  # the heat at which it reaches for an item
BETTER_WEAPON = 1.2  # times the pace, to be worth a slow turn


def next_action(state: State, fighter: Fighter, items: Mapping[int, Carried]) -> commands.Command:
    turn = state.turn
    assert turn
    on: dict[str, Any] = {"fighter": fighter.id, "turn": turn.id}
    if state.holder_of(fighter):
        return commands.Escape(
            max(ESCAPES, key=lambda a: pools.skill(state, fighter, a).size), **on
        )
    carried = _carried(state, fighter, items)
    foes = state.opponents_of(fighter)
    if remedy := _remedy(state, fighter, carried, has_foes=bool(foes)):
        return commands.Act(remedy.key, (foes[0].id,) if remedy.needs_target else (), **on)
    if not foes:
        if turn.combo.actions:
            return commands.EndTurn(**on)
        if not (awaited := turns.awaited_return(state, fighter)):
            return commands.TakeRest(Rest.INACTIVE, **on)
        # The ticks would be lost anyway.
        ticks = min(awaited.tick - fighter.tick, MOST_CHARGE)
        return commands.Charge(ticks, **on) if ticks > fighter.charge else commands.Wait(**on)
    target = _target(state, fighter, foes)
    if not turn.combo.actions and fighter.holding is None and not fighter.charge:
        if weapon := _better_weapon(state, fighter, target):
            return commands.Equip(weapon, **on)
        if _is_worth_a_scan(state, fighter, target):
            return commands.Scan(target.id, **on)
    thrown = tuple(
        u for u in carried if u.attack and u.is_attack and not is_barred(fighter, u.attack, target)
    )
    helps = _helps(state, fighter)
    allies = state.allies_of(fighter)
    longest = max(move.attack.delivery.wind_up for move in moves(fighter).values())
    so_far = TurnSoFar(
        turn.combo,
        thrown,
        fighter.charge,
        fighter.holding == target.id,
        turn.has_equipped,
        len(foes),
        len(allies),
        min(max(0, foes[0].tick - state.now), longest),
        fighter.holding is None and not state.holder_of(target),
        tuple((key, action, round(use.worth)) for key, (action, use) in helps.items()),
    )
    friends = len(allies) + 1
    me, them = stance_of(state, fighter, target), stance_of(state, target, fighter)
    shapes = tuple(them.shape if foe is target else shape_of(state, foe) for foe in foes)
    if not (key := next_attack(me, them, so_far, shapes, friends)):
        return commands.EndTurn(**on)
    if key in helps:
        targets = helps[key][1].targets
        return commands.Act(key, targets[:1], targets, **on)
    used = arsenal(state, fighter, items)[key].attack if len(foes) > 1 else None
    others = (f for f in foes if f is not target and not (used and is_barred(fighter, used, f)))
    return commands.Act(key, (target.id,), (target.id, *(foe.id for foe in others)), **on)


def _helps(state: State, fighter: Fighter) -> dict[str, tuple[Action, Help]]:
    """The moves that are no attack, and that would do some good now."""
    found = {}
    for usable in _supports(shape_of(state, fighter)):
        if not objection_to_using(state, fighter, usable):
            use = best_use(state, fighter, usable)
            if use.worth >= 1:
                found[usable.key] = usable.action, use
    return found


@lru_cache(maxsize=2048)
def _supports(shape: Shape) -> list[Usable]:
    return [u for u in arsenal(shape.state, shape.fighter, {}).values() if not u.is_attack]


def _carried(state: State, fighter: Fighter, items: Mapping[int, Carried]) -> list[Usable]:
    """The items that it could use next."""
    usables = arsenal(state, fighter, items).values() if items or state.drops else ()
    return [u for u in usables if u.uses and not objection_to_using(state, fighter, u)]


def _target(state: State, fighter: Fighter, foes: Sequence[Fighter]) -> Fighter:
    """Whoever it holds, or else the one whose threat can be ended soonest."""
    if len(foes) == 1:
        return foes[0]
    me = shape_of(state, fighter)

    def urgency(foe: Fighter) -> tuple[bool, float]:
        shape = shape_of(state, foe)
        left = max(0, line_of(shape) - foe.damage) + LIFE / 3
        return foe.id == fighter.holding, pace(shape, fighter.dv.size) * pace(
            me, foe.dv.size
        ) / left

    return max(foes, key=urgency)


def _remedy(
    state: State, fighter: Fighter, carried: Iterable[Usable], *, has_foes: bool
) -> Usable | None:
    """The best item that is no attack, once the fight is going badly enough to spend one."""

    def worth(usable: Usable) -> float:
        total = 0.0
        for effect in usable.effects:
            is_wasted = effect.when is not When.ON_USE or effect.kind.is_wasted(
                effect, plight=fighter.plight, lives=fighter.lives, mode=state.mode
            )
            sign = 1 if effect.whom is Whom.SELF else -1
            total += 0 if is_wasted else sign * effect.worth
        return total

    if not carried or heat(state, fighter) < WORRIED:
        return None
    shape = shape_of(state, fighter)
    usable = [u for u in carried if not u.attack and (has_foes or not u.needs_target)]
    useful = [u for u in usable if worth(u) > 0 and not is_under(shape, u.name)]
    return max(useful, key=worth, default=None)


def _better_weapon(state: State, fighter: Fighter, target: Fighter) -> str | None:
    if not (spare := fighter.spare_weapons):
        return None

    def pace_with(weapon: str) -> float:
        return pace(shape_of(state, replace(fighter, weapon=weapon)), target.dv.size)

    best = max(spare, key=pace_with)
    return best if pace_with(best) > BETTER_WEAPON * pace_with(fighter.weapon) else None


def _is_worth_a_scan(state: State, fighter: Fighter, target: Fighter) -> bool:
    """A stranger that has shrugged off a turn of attacks will be around for a while."""
    return is_stranger(target) and fighter.last_target == target.id and heat(state, target) <= 1
