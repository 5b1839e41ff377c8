"""A battle as one side knows it. The odds and the computer work from this, and so leak nothing."""

from collections.abc import Hashable, Iterator
from copy import copy

from msgspec.structs import replace

from battles.log.lines import Viewer
from characters.rules.abilities import Ability
from characters.rules.attacks import Attack, Bonus, Trait
from characters.rules.delivery import MELEE_TAG, PROJECTILE, Delivery
from characters.rules.dice import Pool
from characters.rules.moves import Move

from .fighters import Fighter, Profile, Way
from .picture import ROUGH_STATES, heat
from .state import Phase, State
from .steps import Complete, Declared

# What an unscanned enemy might roll: from a spent DV or a late attack, to the bestiary's best.
PLAUSIBLE_DV = (0, 7)
PLAUSIBLE_ATTACK_DICE = (1, 9)
VISIBLE_TRAITS = (Trait.UNBLOCKABLE, Trait.HOMING)

_GUESSED_HP, _GUESSED_DV, _GUESSED_DICE, _GUESSED_DAMAGE = 60, 3, 5, 8


def stranger(dv: int = _GUESSED_DV) -> Profile:
    """Stands in for any enemy that has not been scanned."""
    levels = {Ability.MELEE: _GUESSED_DICE, Ability.DEFENSE: dv}
    return Profile("", _GUESSED_HP, levels, is_enemy=True)


def is_stranger(fighter: Fighter) -> bool:
    return not fighter.profile.name


def list_disclosures(state: State) -> Iterator[tuple[str, Hashable]]:
    """Yield a (name, fact) pair for the stage, each enemy in view, its phase, and each scan."""
    if state.phase is Phase.LOBBY:
        return
    yield state.stage.name, "stage"
    questers = [fighter for fighter in state.fighters.values() if not fighter.profile.is_enemy]
    for enemy in state.fighters.values():
        if enemy.profile.is_enemy and state.is_in_view(enemy):
            yield enemy.name, ("in view", enemy.id, len(enemy.profile.phases))
            for quester in questers:
                if quester.side in (enemy.known_to or ()):
                    yield enemy.name, ("known to", enemy.id, quester.id)


def known_by(state: State, viewer: Viewer, own: int | None = None) -> State:
    """With strangers for the unscanned, and without the hidden. A fighter knows its `own` self."""
    unknown = [f for f in state.fighters.values() if f.id != own and not viewer.may_see(f.known_to)]
    if not unknown:
        return state
    known = copy(state)
    known.fighters = dict(state.fighters)
    # The other steps hold rolls and moves, and nobody is asked about them.
    known.agenda = tuple(step for step in state.agenda if isinstance(step, Declared | Complete))
    known.later = ()
    attack, turn = state.attack, state.turn
    for fighter in unknown:
        is_felt = fighter.holding is not None or (attack and attack.attacker == fighter.id)
        if fighter.is_hidden and not is_felt:
            del known.fighters[fighter.id]
        else:
            known.fighters[fighter.id] = _from_outside(state, fighter)
        if turn and turn.fighter == fighter.id:
            known.turn = None  # its combo holds the Speed and Rate of its moves
        if attack and attack.attacker == fighter.id:
            known.agenda = (_as_it_looks(attack),)
    return known


def _from_outside(state: State, fighter: Fighter) -> Fighter:
    """Built from what its card shows."""
    return Fighter(
        fighter.id,
        fighter.name,
        stranger(),
        fighter.side,
        fighter.lives,
        damage=_GUESSED_HP * heat(state, fighter) // len(ROUGH_STATES),
        tick=fighter.tick,
        place=fighter.place,
        is_away=fighter.is_away,
        is_hidden=fighter.is_hidden,
        standing=Way.BEST,
        holding=fighter.holding,
        defence_style=fighter.defence_style,
        extra_dice=fighter.extra_dice,
        timed=tuple(timed for timed in fighter.timed if timed.condition),
        soaked=fighter.soaked,
        was_slowed=fighter.was_slowed,
        owner=fighter.owner,
    )


def _as_it_looks(declared: Declared) -> Declared:
    real = declared.move.attack
    traits = tuple(trait for trait in real.traits if trait in VISIBLE_TRAITS)
    # So do its tags: a shot is plainly a shot, and a flame a flame.
    tags = [tag for tag in (MELEE_TAG, PROJECTILE, *real.delivery.tags) if real.has_tag(tag)]
    delivery = Delivery(tags=tuple(tags))
    looks = Attack(
        real.name, Ability.MELEE, _GUESSED_DAMAGE, Bonus(), 5, 2, traits=traits, delivery=delivery
    )
    return replace(declared, key="", move=Move(looks), pool=Pool.of("", _GUESSED_DICE), charge=0)
