"""Running the agenda until someone has something to decide."""

from collections.abc import Callable
from typing import Any

from battles.log.lines import LineKind

from . import attacks, dms_turn, effects, gravity, hazards, match, movement, pokemon, pushes, steps
from .dungeoneers import Fighter
from .play import Play, Waiting
from .steps import Phase, PhaseName, Settle


def carry_on(play: Play) -> None:
    state = play.state
    while not state.result and not state.question:
        state.agenda, play.upcoming = (*play.upcoming, *state.agenda), []
        # A phase, or an empty agenda, marks the end of an effect.
        is_between = not state.agenda or isinstance(state.agenda[0], Phase)
        if is_between and match.settle_sudden_death(play):
            return
        if state.agenda:
            step, state.agenda = state.agenda[0], state.agenda[1:]
            try:
                _STEPS[type(step)](play, step)
            except Waiting:
                state.agenda = (step, *state.agenda)
        elif _must_pass(play):
            match.end_turn(play)
        else:
            return


def _must_pass(play: Play) -> bool:
    """A helpless fighter's turn ends by itself, unless everyone is helpless: that has no end."""
    active, everyone = play.state.active, play.state.fighters.values()
    if not active or active.can_act:
        return False
    return any(fighter.can_act or not fighter.is_up for fighter in everyone)


def _phase(play: Play, step: Phase) -> None:
    if step.moment in _FOR_THE_STAGE:
        _FOR_THE_STAGE[step.moment](play)
    elif active := play.state.active:
        _FOR_THE_ACTIVE[step.moment](play, active)


def _gravity(play: Play) -> None:
    gravity.pull_down(play)
    play.then(Settle())


def _last_gravity(play: Play) -> None:
    """The Hammer may have struck someone who landed, and nobody stays in the air."""
    if any(fighter.square not in play.state.land.solid for fighter in play.state.on_stage):
        play.then(Phase(PhaseName.GRAVITY), Phase(PhaseName.NEXT_TURN))
    else:
        match.next_turn(play)


def _unleash(play: Play, step: steps.Unleash) -> None:
    user = play[step.fighter]
    if not user.can_act or step.charged_to not in (None, user.square):
        play.say(LineKind.MISS, f"{user}’s attack comes to nothing.", user)
    elif step.power:
        attacks.unleash(play, step, step.power)
    else:
        pokemon.summon(play, user, step.aim)


_FOR_THE_ACTIVE: dict[PhaseName, Callable[[Play, Fighter], None]] = {
    PhaseName.RESPAWN: match.respawn,
    PhaseName.ONGOING: effects.take_ongoing,
    PhaseName.LAVA: hazards.burn,
    PhaseName.TERRAIN_STRIKES_ONE: hazards.strike_one,
    PhaseName.WHIRLWIND: hazards.whirl,
    PhaseName.HAMMER: hazards.hammer,
    PhaseName.SAVES: effects.roll_saves,
    PhaseName.DURATIONS: effects.expire_at_end,
}
_FOR_THE_STAGE: dict[PhaseName, Callable[[Play], None]] = {
    PhaseName.NEXT_TURN: _last_gravity,
    PhaseName.GRAVITY: _gravity,
    PhaseName.WHIRLWIND_MOVES: dms_turn.move_whirlwind,
    PhaseName.SHIFTING_LANDS: dms_turn.shift_lands,
    PhaseName.ITEM: dms_turn.drop_item,
    PhaseName.TERRAIN_STRIKES_ALL: hazards.strike_all,
    PhaseName.TERRAIN_ENDS: dms_turn.clear,
}
_STEPS: dict[type, Callable[[Play, Any], None]] = {
    Phase: _phase,
    Settle: hazards.settle,
    steps.Stride: movement.stride,
    steps.Opportunity: attacks.opportunity,
    steps.Unleash: _unleash,
    steps.Strike: attacks.strike,
    steps.Shove: pushes.shove,
    steps.Recoil: attacks.recoil,
    steps.PlaceJet: dms_turn.place_jet,
}
