"""Setting the stage, and what it does by itself between turns."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from battles.log.lines import LineKind
from characters.rules import limits
from characters.rules.refusal import Refusal

from . import commands, drops, hazards
from .play import Play
from .stages import Armed
from .state import Phase


class Cue(NamedTuple):
    tick: int
    happen: Callable[[], None]


def set_stage(play: Play, command: commands.SetStage) -> None:
    """Its clock starts now. What was lying on the old one goes; what was picked up is kept."""
    state, stage = play.state, command.stage
    if state.phase is Phase.OVER:
        raise Refusal("This battle is over.")
    if stage == state.stage:
        raise Refusal(f"The battle is already on {stage.name}.")
    state.stage = stage
    state.hazards = tuple(
        Armed(play.next_id(), place, state.now + hazard.first)
        for place, hazard in enumerate(stage.hazards)
    )
    state.drops = tuple(dropped for dropped in state.drops if dropped.holder is not None)
    state.next_drop = state.now + stage.drops_every // 2 if stage.drops else None
    play.say(LineKind.GM, f"The battle moves to {stage.name}.", subject="Stage")


def next_cue(play: Play, upto: int) -> Cue | None:
    """The stage's first doing that comes no later than the turn on this tick."""
    state, cues = play.state, []
    # The GM can send everyone far up the track, and the stage must not fire all the way there.
    soonest = upto - limits.TICKS
    for armed in state.hazards:
        if armed.tick is not None and armed.has_warned:
            cues.append(Cue(armed.tick, partial(hazards.fire, play, armed, soonest)))
        elif armed.tick is not None:
            tick = armed.tick - state.hazard(armed).notice
            cues.append(Cue(tick, partial(hazards.warn, play, armed)))
    if state.next_drop is not None:
        cues.append(Cue(state.next_drop, partial(drops.fall, play, soonest)))
    return min((cue for cue in cues if cue.tick <= upto), key=lambda cue: cue.tick, default=None)
