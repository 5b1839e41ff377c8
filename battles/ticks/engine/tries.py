"""Moves that are no attack: they roll a test or a contest, or nothing at all."""

from collections.abc import Sequence

from msgspec.structs import replace

from battles.log.lines import Detail, LineKind
from characters.rules.delivery import Method
from characters.rules.effects import Occasion, When

from . import pools
from .fighters import Fighter
from .landing import missed
from .play import Play
from .steps import Declared, Hit
from .triggers import trigger


def resolve(play: Play, tried: Declared, user: Fighter, targets: Sequence[Fighter]) -> None:
    delivery = tried.move.attack.delivery
    if delivery.method is Method.CERTAIN:
        for target in targets:
            _work(play, tried, user, target, 0, ())
        return
    scored, roll = play.roll(user, tried.pool)
    for target in targets:
        needs = delivery.needs
        rolled: tuple[Detail, ...] = (roll,)
        if delivery.method is Method.CONTEST:
            needs = 0
            if not delivery.aim.is_friendly:
                needs, answer = play.roll(target, pools.skill(play.state, target, delivery.against))
                rolled += (answer,)
        if scored >= needs:
            _work(play, tried, user, target, scored - needs, rolled)
        else:
            text = f"{tried.move.name} does not work on {target.name}."
            play.say(LineKind.MISS, text, user, target, details=rolled)
            missed(play, user, target, tried.move, tried.face)
        roll = replace(roll, fighter=None)


def _work(
    play: Play,
    tried: Declared,
    user: Fighter,
    target: Fighter,
    margin: int,
    rolls: tuple[Detail, ...],
) -> None:
    move = tried.move
    if move.attack.damage:
        play.then(Hit(user.id, target.id, tried.key, move, margin, rolls, face=tried.face))
        return
    if rolls:
        play.say(LineKind.ROLL, f"{move.name} works on {target.name}.", user, target, details=rolls)
    occasion = Occasion((), move.attack, margin, face=tried.face)
    trigger(play, When.ON_HIT, move.name, move.effects, user, [target], occasion)
