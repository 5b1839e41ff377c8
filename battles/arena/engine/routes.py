"""Where a dungeoneer can go, and by which squares."""

from collections.abc import Mapping
from functools import lru_cache
from heapq import heappop, heappush

from . import attacks
from .dungeoneers import Fighter
from .gravity import fall_from
from .items import Item
from .land import Land
from .squares import Square, distance, within
from .state import State

Path = tuple[Square, ...]  # starting with the square that it leaves
CHARGE_RUN = 2


def moves(state: State, fighter: Fighter, shift: int = 0) -> dict[Square, Path]:
    """The safest way, then the shortest and straightest, to each square of a move or a shift."""
    speed = min(shift, fighter.speed) if shift else fighter.speed
    if shift and fighter.is_prone:
        return {}
    return _free(state, _routes(state, fighter, speed, provokes=not shift))


def teleports(state: State, fighter: Fighter, reach: int) -> dict[Square, Path]:
    """It needs sight, which only the whirlwind blocks."""
    seen = (end for end in within(fighter.at, reach) if state.land.has_sight(fighter.at, end))
    return _free(state, {end: (fighter.at, end) for end in seen})


def charges(state: State, fighter: Fighter, target: Fighter) -> list[Path]:
    """Each way to end beside the target: the safest first, and then the shortest."""
    if fighter.is_prone or not 1 < distance(fighter.at, target.at) <= fighter.speed + 1:
        return []
    found = _free(state, _routes(state, fighter, fighter.speed, towards=target.at))
    ends = [
        end
        for end in found
        if distance(end, target.at) == 1 and distance(end, fighter.at) >= CHARGE_RUN
    ]
    land, nasty = state.land, state.taken(fighter) | state.land.lava

    def peril(end: Square) -> tuple[int, bool, int, bool, int]:
        fall = fall_from(land, end)
        damage = fall.damage.most if fall else 0
        return damage, land.landing(end) in nasty, len(found[end]), bool(fall), end.row

    return [found[end] for end in sorted(ends, key=peril)]


def auras(state: State, fighter: Fighter) -> frozenset[Square]:
    """Where someone else's Hammer swings."""
    holders = (f for f in state.on_stage if Item.HAMMER in f.items and f.id != fighter.id)
    return frozenset(square for holder in holders for square in within(holder.at, 1))


def _free(state: State, found: Mapping[Square, Path]) -> dict[Square, Path]:
    taken = state.taken()
    return {end: path for end, path in found.items() if end not in taken}


def _routes(
    state: State,
    fighter: Fighter,
    speed: int,
    *,
    provokes: bool = True,
    towards: Square | None = None,
) -> Mapping[Square, Path]:
    def near(others: list[Fighter]) -> frozenset[Square]:
        return frozenset(f.at for f in others if distance(f.at, fighter.at) <= speed)

    enemies = near(state.enemies_of(fighter))
    watchers = near(attacks.threats(state, fighter) if provokes else [])
    hazards = state.land.whirlwind | state.land.lava | auras(state, fighter)
    return _search(
        state.land, fighter.at, speed, fighter.flight, enemies, watchers, hazards, towards
    )


@lru_cache(maxsize=512)
def _search(
    land: Land,
    start: Square,
    speed: int,
    flight: int,
    enemies: frozenset[Square],
    watchers: frozenset[Square],
    hazards: frozenset[Square],
    towards: Square | None,
) -> Mapping[Square, Path]:
    watched: dict[Square, int] = {}  # a bit for each watcher, since each swings only once
    for bit, watcher in enumerate(watchers):
        for square in within(watcher, 1):
            watched[square] = watched.get(square, 0) | 1 << bit
    found: dict[Square, Path] = {}
    # The risk, cost, flight, diagonals and watchers met of each way to a square.
    # One that is better in none is dropped.
    tried: dict[Square, list[tuple[int, int, int, int, int]]] = {start: [(0, 0, 0, 0, 0)]}
    queue: list[tuple[int, int, int, int, Path, int]] = [(0, 0, 0, 0, (start,), 0)]
    while queue:
        risk, cost, flown, bends, path, met = heappop(queue)
        here = path[-1]
        found.setdefault(here, path)
        if cost == speed:
            continue
        fresh = watched.get(here, 0) & ~met
        risk, met = risk + fresh.bit_count(), met | fresh
        for there, price, in_air in land.steps[here]:
            spent, aloft = cost + price, flown + in_air
            if spent > speed or aloft > flight or there in enemies:
                continue
            if towards and not _is_charging(land, here, there, towards):
                continue
            danger = risk + (there in hazards)
            bent = bends + (there[0] != here[0] and there[1] != here[1])
            before = tried.setdefault(there, [])
            for old_danger, old_spent, old_aloft, old_bent, old_met in before:
                if (
                    old_spent <= spent
                    and old_aloft <= aloft
                    and old_danger + (met & ~old_met).bit_count() <= danger
                    and (old_bent <= bent or old_spent < spent or old_aloft < aloft)
                ):
                    break
            else:
                before.append((danger, spent, aloft, bent, met))
                heappush(queue, (danger, spent, aloft, bent, (*path, there), met))
    return found


def _is_charging(land: Land, here: Square, there: Square, target: Square) -> bool:
    """Each step is closer, but the last may be onto solid ground beside the target."""
    gap = distance(there, target)
    return gap < distance(here, target) or (
        gap == 1 and there in land.solid and here not in land.solid
    )
