"""Forced movement: Escalating Returns, where a push goes, and catching oneself."""

from itertools import pairwise

from battles.log.lines import LineKind
from characters.rules.words import counted

from . import health
from .dungeoneers import Fighter, Standing
from .items import Item
from .land import Land
from .play import Play
from .powers import Power
from .squares import HEADINGS, LEFT, RIGHT, Heading, Square, heading_to
from .state import State
from .steps import Lean, Shove

UNBLOODIED, BLOODIED, DYING = 1, 2, 5


def wields_bat(attacker: Fighter | None, power: Power) -> bool:
    return bool(attacker and power.is_melee and Item.BAT in attacker.items)


def escalation(
    state: State, attacker: Fighter | None, power: Power, target: Fighter, hp: int
) -> int:
    """Escalating Returns, for a damaging hit that leaves the target with this HP."""
    if not (attacker and (power.is_melee or power.escalates)):
        return 0
    if hp <= 0 or (state.options.bat_pushes_five and wields_bat(attacker, power)):
        return DYING
    return BLOODIED if hp <= target.sheet.bloodied else UNBLOODIED


def force(power: Power, escalated: int) -> tuple[str, int]:
    """How a hit moves its target, and how far. A melee pull or slide replaces the push."""
    if power.slide:
        return "slid", power.slide + escalated
    if power.pull:
        return "pulled", power.pull
    return "pushed", power.push + escalated


def headings(land: Land, origin: Square | None, start: Square, verb: str) -> list[Heading]:
    """Every way that the one who moves it may choose."""
    if verb == "slid":
        return list(HEADINGS.values())
    ways = [LEFT, RIGHT] if start in land.solid else list(HEADINGS.values())
    if not origin:
        return ways
    return [way for way in ways if _is_right_way(origin, start, start.step(way), verb)]


def natural(land: Land, origin: Square | None, start: Square, verb: str) -> list[Heading]:
    """Straight away, or straight towards. More than one is a tie."""
    ways = headings(land, origin, start, "pushed" if verb == "slid" else verb)
    if not origin:
        return ways
    straight = heading_to(start, origin) if verb == "pulled" else heading_to(origin, start)
    return [straight] if straight in ways else ways


def leaning(
    land: Land, origin: Square | None, start: Square, verb: str, lean: Lean
) -> list[Heading]:
    if lean.heading and lean.heading in headings(land, origin, start, verb):
        return [lean.heading]
    return natural(land, origin, start, verb)


def path_of(
    state: State, target: Fighter, origin: Square | None, verb: str, heading: Heading, length: int
) -> tuple[Square, ...]:
    """From the target's square until a creature, a floor or the map's edge stops it."""
    land, path, taken = state.land, [target.at], state.taken(target)
    for _ in range(0 if target.is_anchored else length):
        here = path[-1]
        if verb == "pulled" and origin and target.at not in land.solid and len(path) > 1:
            heading = heading_to(here, origin)
        there = here.step(heading)
        if not there.is_on_map or there in taken or land.crosses_floor(here, there):
            break
        if verb == "pulled" and origin and not _is_right_way(origin, here, there, verb):
            break
        path.append(there)
    return tuple(path)


def brink(land: Land, path: tuple[Square, ...]) -> int | None:
    """The place in the path of the last solid square before the air or the lava."""
    for place, (here, there) in enumerate(pairwise(path)):
        into_lava = there in land.lava and here not in land.lava
        if here in land.solid and (there not in land.solid or into_lava):
            return place
    return None


def is_sure_to_catch(land: Land, target: Fighter, hp: int, beyond: Square) -> bool:
    return hp > target.sheet.bloodied and beyond not in land.lava


def shove(play: Play, step: Shove) -> None:
    target, land, path = play[step.target], play.state.land, step.path
    place = brink(land, path)
    is_caught, detail = (False, "") if place is None else _catch(play, step, place)
    if is_caught and place is not None:
        path = path[: place + 1]
    play.carry(target, "push", path)
    if is_caught:
        text = f"{target} is {step.verb} to the edge, and hangs on at {path[-1]}, prone."
        play.say(LineKind.MOVE, text, target, [detail], subject="Catching oneself")
        health.knock_prone(play, target)
    else:
        target.shoved_by = step.by or target.shoved_by
        text = f"{target} is {step.verb} {counted(len(path) - 1, 'square')}, to {path[-1]}."
        play.say(LineKind.MOVE, text, target, [detail])


def _catch(play: Play, step: Shove, place: int) -> tuple[bool, str]:
    target, land = play[step.target], play.state.land
    if not target.is_conscious:
        return False, "The unconscious cannot catch themselves."
    if step.cannot_catch:
        return False, f"Nobody catches themselves from the {Item.BAT}."
    if not _tries(play, target, step.path[place], step.path[-1]):
        return False, f"{target} does not try to hang on."
    if is_sure_to_catch(land, target, target.hp, step.path[place + 1]):
        return True, "The unbloodied always catch themselves."
    return play.save()


def _tries(play: Play, target: Fighter, edge: Square, end: Square) -> bool:
    landing = play.state.land.landing(end)
    if play.is_answered or target.catching is Standing.ASK:
        fate = f"land on {landing}" if landing else "fall into the pit"
        text = f"{target} is about to be forced off {edge}, and would {fate}."
        return bool(play.ask(target.id, text, "Try to hang on, prone", "Let go"))
    return target.catching is Standing.ALWAYS or (
        target.catching is Standing.OVER_A_PIT and not landing
    )


def _is_right_way(origin: Square, here: Square, there: Square, verb: str) -> bool:
    """Measured as the crow flies, so that a sideways step can count."""
    before, after = (
        (square.column - origin.column) ** 2 + (square.row - origin.row) ** 2
        for square in (here, there)
    )
    return after < before if verb == "pulled" else after > before
