"""Things that people do and the computer does not, so that a simulation tries the whole game."""

from collections.abc import Mapping
from typing import Any

from characters.rules.abilities import Ability
from characters.rules.actions import EQUIP_WEAPON, MOST_CHARGE, SCAN, USE_SKILL, Rest
from characters.rules.delivery import Aim
from characters.rules.dice import Dice

from . import commands
from .arsenal import GRAB_KEY, arsenal, objection, objection_to_using
from .fighters import Fighter
from .lineups import pick
from .rations import limits_bar
from .state import Carried, State


def legal_attacks(
    state: State, fighter: Fighter, target: Fighter, items: Mapping[int, Carried]
) -> list[commands.Command]:
    """And items, of any kind."""
    assert state.turn
    return [
        commands.Act(key, (target.id,), fighter=fighter.id, turn=state.turn.id)
        for key, usable in arsenal(state, fighter, items).items()
        if not objection_to_using(state, fighter, usable)
        and not (key == GRAB_KEY and state.holder_of(target))
        and not (usable.attack and limits_bar(fighter, usable.attack, target))
        and usable.aim is not Aim.ALLY
        and not (usable.attack and usable.aim.is_friendly and usable.attack.delivery.only)
    ]


def random_action(
    state: State, fighter: Fighter, items: Mapping[int, Carried], dice: Dice
) -> commands.Command | None:
    """Any legal action on its turn, or the GM granting a counter. None if there is no foe."""
    assert state.turn
    if not (foes := state.opponents_of(fighter)):
        return None
    target = pick(foes, dice)
    on: dict[str, Any] = {"fighter": fighter.id, "turn": state.turn.id}
    options = legal_attacks(state, fighter, target, items)
    if not target.may_counter:
        options.append(commands.GrantCounter(fighter=target.id))
    if not objection(state, fighter, SCAN):
        options.append(commands.Scan(target.id, **on))
    if not objection(state, fighter, USE_SKILL):
        options.append(commands.UseSkill(pick(list(Ability), dice), opponent=target.id, **on))
    if not objection(state, fighter, EQUIP_WEAPON):
        options += [commands.Equip(weapon, **on) for weapon in fighter.spare_weapons]
    if not state.turn.combo.actions:
        options += [commands.TakeRest(rest, **on) for rest in Rest]
        if not state.holder_of(fighter):
            options.append(commands.Charge(dice.randint(1, MOST_CHARGE), **on))
    return pick(options, dice) if options else None
