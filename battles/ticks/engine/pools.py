"""How many dice each roll gets, and why. The page's preview and the roll both come from here."""

from characters.rules.abilities import Ability, find_specialty
from characters.rules.attacks import Attack, Trait
from characters.rules.combos import Combo
from characters.rules.dice import Pool
from characters.rules.pools import accuracy, trained
from characters.rules.refusal import Refusal

from .arsenal import GRAB_KEY, THROW_KEY
from .fighters import Fighter, Way
from .state import State

RECOVERY_SPECIALTY = "Double Jump"
HOMING_DICE = 1


def skill(state: State, fighter: Fighter, ability: Ability, specialty: str = "") -> Pool:
    _require_specialty(fighter, ability, specialty)
    return _favours(state, fighter, _trained(fighter, _level(fighter, ability), ability, specialty))


def recovery(state: State, fighter: Fighter, spare: int = 0) -> Pool:
    athletics = _level(fighter, Ability.ATHLETICS)
    pool = _trained(fighter, athletics, Ability.ATHLETICS, RECOVERY_SPECIALTY, rolls=("recovery",))
    return _favours(state, fighter, pool.plus("for being under the threshold", spare))


def attack(state: State, fighter: Fighter, move: Attack, key: str, combo: Combo) -> Pool:
    """Only an attack suffers for the attacks before it."""
    combo = combo if move.is_attack else Combo()
    return _favours(state, fighter, _accuracy(fighter, move, key, combo))


def defence(state: State, fighter: Fighter, way: Way, against: Attack, specialty: str = "") -> Pool:
    """A dodge or a block. A specialty named for the attack, or for the way, applies unasked."""
    _require_specialty(fighter, Ability.DEFENSE, specialty)
    if fighter.is_helpless:
        return fighter.dv
    names = (specialty, against.name, way.value)
    pool = _trained(fighter, fighter.dv, Ability.DEFENSE, *names, rolls=(way.value,))
    pool = _favours(state, fighter, pool.plus("Style", fighter.defence_style))
    if way is Way.BLOCK and Trait.UNBLOCKABLE in against.traits:
        return _at_most(pool, 0, "as it is unblockable")
    if way is Way.DODGE and Trait.HOMING in against.traits:
        return _at_most(pool, HOMING_DICE, "as it is homing")
    return pool


def best_way(state: State, fighter: Fighter, against: Attack) -> Way:
    return max((Way.DODGE, Way.BLOCK), key=lambda way: defence(state, fighter, way, against).size)


def opposing(state: State, fighter: Fighter, move: Attack, key: str) -> Pool:
    pool = _at_most(_accuracy(fighter, move, key, Combo()), fighter.dv.size, "to stay within DV")
    return _favours(state, fighter, pool.plus("Style", fighter.defence_style))


def guarding(state: State, fighter: Fighter, move: Attack) -> Pool:
    """With a move that is a defense."""
    pool = _trained(fighter, fighter.dv.plus(move.name, move.modifier), Ability.DEFENSE, move.name)
    return _favours(state, fighter, pool.plus("Style", fighter.defence_style))


def _level(fighter: Fighter, ability: Ability) -> Pool:
    return Pool.of(ability.label, fighter.profile.level(ability))


def _accuracy(fighter: Fighter, move: Attack, key: str, combo: Combo) -> Pool:
    profile = fighter.profile
    rolls = (key,) if key in (GRAB_KEY, THROW_KEY) else ()
    level = profile.level(move.ability)
    return accuracy(move, level, profile.specialties, fighter.effects, combo, *rolls)


def _trained(
    fighter: Fighter, pool: Pool, ability: Ability, *names: str, rolls: tuple[str, ...] = ()
) -> Pool:
    """Add the first of these specialties that the fighter has, and its effects."""
    found = (find_specialty(fighter.profile.specialties, ability, name) for name in names)
    return trained(pool, ability, next(filter(None, found), None), fighter.effects, *rolls)


def _favours(state: State, fighter: Fighter, pool: Pool) -> Pool:
    if state.turn and state.turn.fighter == fighter.id:
        pool = pool.plus("Style", fighter.turn_style)
    return pool.plus("from the GM", fighter.extra_dice)


def _at_most(pool: Pool, dice: int, why: str) -> Pool:
    return pool.plus(why, min(0, dice - pool.total))


def _require_specialty(fighter: Fighter, ability: Ability, name: str) -> None:
    if name and not find_specialty(fighter.profile.specialties, ability, name):
        raise Refusal(f"{fighter.name} has no {ability.label} specialty in {name}.")
