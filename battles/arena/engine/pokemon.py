"""A Poké Ball opens: one attack from that square, sparing nobody."""

from collections.abc import Sequence

from battles.log.lines import LineKind

from . import attacks, targets
from .dungeoneers import Fighter
from .items import POKEMON, SNORLAX, STARMIE, THROW
from .play import Play
from .powers import Power
from .squares import LEFT, RIGHT, Square, within
from .state import State
from .steps import Settle, Strike


def landing_spots(state: State, thrower: Fighter) -> list[Square]:
    taken = state.taken()
    return [square for square in targets.burst(state, thrower.at, THROW) if square not in taken]


def danger_zone(state: State, square: Square) -> list[Square]:
    """Every square that one Pokémon or another would reach from here."""
    bursts = (_burst(state, power, square) for power in POKEMON)
    return sorted(set().union(*bursts, _line(state, square, -1), _line(state, square, 1)))


def summon(play: Play, thrower: Fighter, square: Square) -> None:
    state, power = play.state, play.pick(POKEMON)
    detail = f"The d4 shows {POKEMON.index(power) + 1}."
    play.say(
        LineKind.ITEM,
        f"{power.name} bursts out at {square}!",
        thrower,
        [detail],
        subject=power.name,
    )
    if power is STARMIE:
        _fire_along(play, thrower, square)
        return
    area = _burst(state, power, square)
    found = targets.in_order([f for f in state.on_stage if f.square in area], power, square)
    attacks.stage_attack(play, power, *found, origin=square, by=thrower.id)


def _burst(state: State, power: Power, centre: Square) -> Sequence[Square]:
    if power is SNORLAX:
        return within(centre, power.burst)
    return targets.burst(state, centre, power.burst)


def _line(state: State, start: Square, way: int) -> tuple[Square, ...]:
    ahead = (start.step((way * n, 0)) for n in range(1, STARMIE.range + 1))
    return tuple(s for s in ahead if s.is_on_map and state.land.has_effect(start, s))


def _fire_along(play: Play, thrower: Fighter, start: Square) -> None:
    state, (way, _) = play.state, play.pick([LEFT, RIGHT])
    play.say(
        LineKind.NOTE, f"{STARMIE.name} fires to the {'left' if way < 0 else 'right'}.", thrower
    )
    line = _line(state, start, way)
    found = targets.in_order([f for f in state.on_stage if f.square in line], STARMIE, start)
    play.then(*(Strike(STARMIE, f.id, start, by=thrower.id, line=line) for f in found), Settle())
