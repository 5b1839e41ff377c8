"""A hazard warns, and then fires. It asks nobody anything, so it costs the GM no taps."""

from msgspec.structs import replace

from battles.log.lines import LineKind
from characters.rules.dice import Pool
from characters.rules.effects import When

from . import commands, knockouts, strikes
from .arsenal import recovery_moves
from .fighters import Fighter, Way
from .play import Play, remarks
from .stages import Armed, Hazard
from .state import RecoveryPrompt, UpBPrompt
from .steps import Declared, Defence, Scramble
from .triggers import trigger


def warn(play: Play, armed: Armed) -> None:
    hazard = play.state.hazard(armed)
    _rearm(play, replace(armed, has_warned=True))
    text = f"{hazard.warning} {hazard.name} is due on tick {armed.tick}."
    play.say(LineKind.TERRAIN, text, subject="Warning")


def fire(play: Play, armed: Armed, soonest: int) -> None:
    """`soonest` is the first tick on which it may fire again."""
    assert armed.tick is not None
    hazard, source = play.state.hazard(armed), play.source(armed.id)
    assert source
    again = max(armed.tick + hazard.every, soonest) if hazard.every else None
    _rearm(play, Armed(armed.id, armed.place, again))
    move, targets = hazard.move, _caught(play, hazard)
    at = f" at {targets[0].name}" if targets and hazard.hits_one else ""
    text = f"{hazard.name} strikes{at}!" if targets else f"{hazard.name} finds nobody there."
    said = remarks(source, move.attack)
    play.say(LineKind.TERRAIN, text, subject=hazard.name, details=said)
    if not targets:
        return
    face = trigger(play, When.ON_USE, move.name, move.effects, source, targets)
    ids = tuple(target.id for target in targets)
    strikes.put_off_effects(play, source, move.name, move.effects, ids)
    defences = {
        target.id: Defence(Way.BEST if target.standing is Way.ASK else target.standing)
        for target in targets
        if not target.is_helpless
    }
    pool = Pool.of("Hazard", hazard.dice)
    play.then(Declared(source.id, "", move, pool, ids, defences=defences, face=face), Scramble())


def scramble(play: Play) -> None:
    """Enemies that it has launched roll to recover at once. Players roll their own."""
    while asked := [
        prompt
        for prompt in play.state.prompts
        if isinstance(prompt, RecoveryPrompt | UpBPrompt) and play[prompt.fighter].profile.is_enemy
    ]:
        prompt, fighter = asked[0], play[asked[0].fighter]
        if isinstance(prompt, RecoveryPrompt):
            knockouts.recover(play, commands.Recover(fighter=fighter.id, prompt=prompt.id))
        else:
            key = next(iter(recovery_moves(fighter)), "")
            knockouts.up_b(play, commands.UpB(key, fighter=fighter.id, prompt=prompt.id))


def _caught(play: Play, hazard: Hazard) -> list[Fighter]:
    exposed = [
        fighter
        for fighter in play.state.order
        if fighter.can_be_targeted and not (hazard.spares_enemies and fighter.profile.is_enemy)
    ]
    if exposed and hazard.hits_one:
        return [exposed[play.dice.randint(1, len(exposed)) - 1]]
    return exposed


def _rearm(play: Play, armed: Armed) -> None:
    state = play.state
    state.hazards = tuple(armed if each.id == armed.id else each for each in state.hazards)
