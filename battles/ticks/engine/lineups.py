"""Fighters for simulations: the starting builds, and random battles made from them."""

import dataclasses
from collections.abc import Sequence

from msgspec.structs import replace

from characters.rules.attacks import Trait
from characters.rules.catalogue import BADGES, ITEMS, WEAPONS
from characters.rules.dice import Dice
from characters.rules.health import ENEMY_LIVES, Mode
from characters.rules.moves import Move
from characters.rules.options import HOUSE
from characters.rules.sheet import Sheet
from characters.rules.starters import STARTERS, Starter, surprise

from . import commands, enemies
from .decisions import perform
from .fighters import ENEMIES, QUESTERS, Profile
from .state import PLAIN_SHOCK, Carried, State, Stock

ALONE = ""  # as a side: one of the fighter's own


def pick[T](options: Sequence[T], dice: Dice) -> T:
    return options[dice.randint(0, len(options) - 1)]


def starter_profile(starter: Starter, *, with_badges: bool = True) -> Profile:
    """With each move as it suggests, and the badges that it recommends."""
    sheet = Sheet(starter.build)
    return Profile(
        starter.name,
        sheet.hp.total,
        dict(starter.build.levels),
        starter.colour,
        specialties=sheet.specialties,
        moves=tuple(idea.laid_over(None, HOUSE) for idea in starter.moves),
        badges=tuple(w.design for w in BADGES if with_badges and w.design.name in starter.badges),
    )


def lobby(entrants: Sequence[commands.Entrant], dice: Dice, state: State | None = None) -> State:
    return perform(state or State(), commands.Join(tuple(entrants)), dice).state


def random_battle(mode: Mode, dice: Dice) -> tuple[State, Stock]:
    """A party against the bestiary, two teams, or a free-for-all."""
    lives, kind = dice.randint(1, 2), pick(["party", "party", "teams", "free"], dice)
    if kind == "party":
        sides = [QUESTERS] * dice.randint(1, 3)
        foes = [pick(enemies.ENEMIES, dice) for _ in range(dice.randint(1, len(sides) + 1))]
    else:
        sides = ["Red", "Blue"] * dice.randint(1, 2) if kind == "teams" else [ALONE] * 3
        foes = []
    entrants = [commands.Entrant(_random_quester(dice), side, lives) for side in sides] + [
        commands.Entrant(foe, ENEMIES, ENEMY_LIVES, is_hidden=dice.randint(1, 10) == 1)
        for foe in foes
    ]
    shock = pick([PLAIN_SHOCK] * 3 + [150, 200], dice)
    options = dataclasses.replace(HOUSE, hit_needs_a_success=dice.randint(1, 5) == 1)
    state = lobby(entrants, dice, State(mode, shock, options))
    questers = [fighter for fighter in state.fighters.values() if not fighter.profile.is_enemy]
    return state, {fighter.id: _random_items(dice) for fighter in questers}


def _random_quester(dice: Dice) -> Profile:
    profile = starter_profile(pick([*STARTERS.values(), None], dice) or surprise(dice))
    *moves, last = profile.moves
    up_b = Move(dataclasses.replace(last.attack, traits=(Trait.RECOVERY,)), last.effects)
    weapons = tuple(dict.fromkeys(pick(WEAPONS, dice).design for _ in range(dice.randint(0, 3))))
    return replace(
        profile,
        moves=(*moves, up_b),
        badges=tuple(dict.fromkeys(pick(BADGES, dice).design for _ in range(dice.randint(0, 2)))),
        weapons=weapons,
        weapon=pick(["", *(weapon.name for weapon in weapons)], dice),
    )


def _random_items(dice: Dice) -> dict[int, Carried]:
    designs = [pick(ITEMS, dice).design for _ in range(dice.randint(0, 3))]
    return {id_: Carried(design, design.uses) for id_, design in enumerate(designs, start=1)}
