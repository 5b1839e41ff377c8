"""A move, one square at a time, so that an opportunity attack or a hazard can cut it short."""

from msgspec.structs import replace

from battles.log.lines import LineKind

from . import attacks, gravity, hazards
from .dungeoneers import Fighter
from .play import Play
from .routes import Path
from .steps import Settle, Stride


def set_out(play: Play, fighter: Fighter, path: Path, *, provokes: bool) -> None:
    if provokes:
        attacks.provoke(play, fighter)
    play.then(Stride(fighter.id, path, provokes, fighter.is_prone))


def stride(play: Play, step: Stride) -> None:
    fighter, (here, *rest) = play[step.fighter], step.path
    is_stopped = not (fighter.can_act and fighter.speed) or fighter.is_prone != step.is_crawl
    if is_stopped or fighter.square != here or not rest:
        if rest and fighter.square:
            play.say(LineKind.NOTE, f"{fighter}’s move is cut short at {fighter.at}.", fighter)
        if fighter.square in play.state.taken(fighter):  # stopped while passing an ally
            gravity.make_room(play, fighter, f"{fighter.at} is taken")
            play.then(Settle())
    elif step.has_arrived:
        set_out(play, fighter, step.path, provokes=step.provokes)
    elif (blocker := play.state.occupant(rest[0])) and blocker.team != fighter.team:
        play.then(replace(step, path=(here,)))
    else:
        play.carry(fighter, "move", (here, rest[0]))
        hazards.enter(play, fighter, here)
        play.then(Settle(), replace(step, path=tuple(rest), has_arrived=True))
