"""Small fighters that a move brings, and that leave with their owner."""

from characters.rules import limits
from characters.rules.abilities import Ability
from characters.rules.attacks import Attack
from characters.rules.moves import Move

from . import names
from .fighters import Fighter, Profile, Way
from .play import Play

DICE, DEFENSE = 4, 2  # house values
ARRIVES_IN = 2  # ticks


def bring(play: Play, owner: Fighter, name: str, hp: int, attack: Attack) -> bool:
    """An owner has one of each name at a time, and a summon has none."""
    state = play.state
    has_one = any(f.owner == owner.id and f.profile.name == name for f in state.order)
    is_full = len(state.fighters) >= limits.FIGHTERS
    if has_one or is_full or owner.owner is not None or not owner.can_be_targeted:
        return False
    profile = Profile(
        name,
        hp,
        {Ability.DEFENSE: DEFENSE, attack.ability: DICE},
        owner.profile.colour,
        moves=(Move(attack),),
        is_enemy=owner.profile.is_enemy,
    )
    helper = play.create_fighter(profile, owner.side, 1)
    helper.owner, helper.initiative, helper.standing = owner.id, 0, Way.BEST
    names.name(state, helper)
    state.fighters[helper.id] = helper
    play.put(helper, state.now + ARRIVES_IN)
    return True


def sweep(play: Play) -> None:
    """Between turns, when nothing can still point at one that has gone."""
    for gone in [f for f in play.state.fighters.values() if f.owner is not None and not f.lives]:
        del play.state.fighters[gone.id]
