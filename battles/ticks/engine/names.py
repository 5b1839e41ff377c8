"""Telling fighters of one kind apart."""

from collections import Counter
from itertools import count

from characters.rules.words import folded

from .fighters import Fighter
from .state import State


def name(state: State, fighter: Fighter, *, is_one_of_many: bool = False) -> None:
    """Number a fighter among those that the table has seen.

    One that has always been hidden is counted apart, so that no gap in the numbers gives it away.
    """
    everyone = [other for other in state.fighters.values() if other is not fighter]
    known = [other for other in everyone if other.was_seen] if fighter.was_seen else everyone
    taken = {folded(each) for each in (*state.spent_names, *(other.name for other in known))}
    plain = _kind(fighter)
    has_kin = any(_kind(other) == plain for other in known)
    has_kin |= folded(f"{plain} 1") in map(folded, state.spent_names)
    is_alone = fighter.side in ("", fighter.name)
    is_numbered = (is_one_of_many or has_kin) and not fighter.given_name
    if is_numbered or folded(plain) in taken:
        pattern = "{} {}" if fighter.was_seen else "{} (hidden {})"
        names = (pattern.format(plain, n) for n in count(2 if folded(plain) in taken else 1))
        fighter.name = next(each for each in names if folded(each) not in taken)
    else:
        fighter.name = plain
    if is_alone:
        fighter.side = fighter.name


def change(state: State, fighter: Fighter, to: str = "") -> None:
    """To this name, or else its kind's. A side that is named after it follows."""
    was, side = fighter.name, fighter.side
    if to:
        fighter.name = to
    else:
        name(state, fighter)
    fighter.side = side
    if fighter.profile.is_enemy and fighter.was_seen:
        state.spent_names += (was,)
    if side == was and fighter.name not in state.side_names:
        for each in state.fighters.values():
            each.side = fighter.name if each.side == was else each.side
            each.scanned_by = tuple(fighter.name if by == was else by for by in each.scanned_by)


def _kind(fighter: Fighter) -> str:
    return fighter.given_name or fighter.profile.name


def start_afresh(state: State) -> None:
    """At Initiative: name everyone as if those in view were all that the lobby ever held."""
    fighters, named = state.fighters.values(), State()
    kinds = Counter((_kind(each), each.is_hidden) for each in fighters)
    for fighter in sorted(fighters, key=lambda each: (each.is_hidden, not each.given_name)):
        fighter.was_seen = not fighter.is_hidden
        name(named, fighter, is_one_of_many=kinds[_kind(fighter), fighter.is_hidden] > 1)
        named.fighters[fighter.id] = fighter
    state.spent_names = ()
