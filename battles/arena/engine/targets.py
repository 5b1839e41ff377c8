"""Where a power can be aimed, and whom it then affects."""

from .dungeoneers import Fighter
from .powers import Power, Reach, Whom
from .squares import Square, distance, within
from .state import State


def can_aim(state: State, power: Power, origin: Square, aim: Square) -> bool:
    if power.reach in (Reach.SELF, Reach.CLOSE):
        return aim == origin
    return distance(origin, aim) <= power.range and state.land.has_effect(origin, aim)


def burst(state: State, centre: Square, size: int) -> list[Square]:
    land = state.land
    return [square for square in within(centre, size) if land.has_effect(centre, square)]


def affected(state: State, user: Fighter, power: Power, aim: Square) -> list[Fighter]:
    """The farthest from the aim first, so that one push does not block the next."""
    if power.reach is Reach.SELF:
        return [user]
    size = power.burst if power.is_burst else 0
    found = [
        other
        for other in state.fighters.values()
        if other.square
        and distance(aim, other.square) <= size
        and _is_fair_game(user, power, other)
        and state.land.has_effect(aim, other.square)
    ]
    return in_order(found, power, aim)


def in_order(found: list[Fighter], power: Power, centre: Square) -> list[Fighter]:
    return sorted(found, key=lambda f: distance(centre, f.at), reverse=not power.pull)


def aims(state: State, user: Fighter, power: Power) -> list[Square]:
    """Every square at which it would affect someone."""
    if power.reach in (Reach.SELF, Reach.CLOSE):
        near = {user.at}
    else:
        size = power.burst if power.is_burst else 0
        near = {square for other in state.on_stage for square in within(other.at, size)}
    return sorted(
        aim
        for aim in near
        if can_aim(state, power, user.at, aim) and affected(state, user, power, aim)
    )


def _is_fair_game(user: Fighter, power: Power, other: Fighter) -> bool:
    if power.whom is Whom.EVERYONE:
        return other.id != user.id or power.reach is Reach.AREA or power.is_helpful
    return (other.team == user.team) == (power.whom is Whom.ALLIES)
