"""What follows by itself after a command, until the battle needs someone again."""

from typing import assert_never

from battles.log.lines import LineKind
from characters.rules.health import Mode

from . import (
    hazards,
    hits,
    knockouts,
    landing,
    phases,
    roster,
    scenery,
    skills,
    strikes,
    turns,
    upkeep,
)
from .play import Play
from .state import CounterPrompt, DefencePrompt, Phase, RulingPrompt, StylePrompt
from .steps import (
    Complete,
    Declared,
    GoOff,
    Happening,
    Hit,
    LoseDV,
    Pause,
    Scramble,
    Spoil,
    Strike,
    Unleash,
)


def carry_on(play: Play) -> None:
    _run_agenda(play)
    while _advance(play):
        _run_agenda(play)


def _run_agenda(play: Play) -> None:
    """As far as its next pause."""
    state = play.state
    while True:
        state.agenda, play.upcoming = (*play.upcoming, *state.agenda), []
        if not state.agenda or isinstance(step := state.agenda[0], Pause):
            return
        state.agenda = state.agenda[1:]
        if not (play.is_over_limit and isinstance(step, Declared | Strike | Hit | Unleash | GoOff)):
            _take(play, step)


def _take(play: Play, step: Happening) -> None:
    match step:
        case Declared():
            hits.roll_attack(play, step)
        case Strike():
            hits.strike(play, step)
        case Hit():
            landing.land(play, step)
        case Unleash():
            hits.unleash(play, step.attack)
        case GoOff():
            upkeep.go_off(play, step)
        case LoseDV():
            hits.lose_dv(play, step)
        case Complete():
            skills.complete(play, step.attempt)
        case Spoil():
            skills.spoil(play)
        case Scramble():
            hazards.scramble(play)
        case _:
            assert_never(step)


def _advance(play: Play) -> bool:
    """False if the battle needs someone, or is over."""
    state = play.state
    if state.was_called_off:
        return _finish(play, "The GM ends the battle.")
    if state.phase is Phase.LOBBY:
        return False
    if state.phase is Phase.INITIATIVE:
        if any(fighter.initiative is None for fighter in state.order):
            return False
        roster.open_battle(play)
    _knock_out_the_spent(play)
    phases.change_the_worn(play)
    if play.upcoming:
        return True
    _drop_what_the_absent_began(play)
    if state.is_held_up:
        return False
    if state.agenda:
        state.agenda = state.agenda[1:]  # the pause is over
    elif len(state.living_sides) < 2:
        # The winners come out of hiding, since the result names their side.
        for fighter in state.order:
            turns.reveal(play, fighter)
        winner = min(state.living_sides, default="")
        return _finish(play, f"Victory to {winner}!" if winner else "It is a draw.", winner)
    elif state.phase is Phase.OVER:
        state.phase, state.result, state.winner = Phase.RUNNING, "", ""
        play.say(LineKind.TURN, "The battle goes on!")
    else:
        return _move_the_turn_on(play)
    return True


def _move_the_turn_on(play: Play) -> bool:
    turn, active = play.state.turn, play.state.active
    if not turn or not active:
        play.state.turn = None
        _let_time_pass(play)
    elif not active.is_present or (turn.combo.actions and turn.combo.room <= 0):
        turns.end(play, turn.combo.speed)
    elif turn.to_repeat is not None:
        strikes.go_on_repeating(play)
    else:
        return False
    return True


def _let_time_pass(play: Play) -> None:
    """On one tick, the fighters' own delayed doings come first, then the stage, then a turn."""
    state, tick = play.state, play.state.order[0].tick
    cue = scenery.next_cue(play, tick)
    if upkeep.run_what_is_due(play, cue.tick if cue else tick):
        return
    if cue:
        state.now = max(state.now, cue.tick)
        cue.happen()
    else:
        turns.begin(play)


def _knock_out_the_spent(play: Play) -> None:
    """Hits see to their own knock-outs. These come from effects, or from the GM."""
    if play.state.mode is Mode.HP:
        for fighter in list(play.state.fighters.values()):  # a phase may bring more
            if fighter.damage and fighter.is_present and fighter.damage >= fighter.max_hp:
                knockouts.lose_life(play, fighter, f"{fighter.name} is knocked out!")


def _drop_what_the_absent_began(play: Play) -> None:
    state, active = play.state, play.state.active
    if not state.turn and (wound_up := state.attack):
        active = state.fighters.get(wound_up.attacker)
    if not (active and active.is_present):
        state.agenda = ()
        waits = (DefencePrompt, CounterPrompt, RulingPrompt, StylePrompt)
        state.prompts = tuple(prompt for prompt in state.prompts if not isinstance(prompt, waits))


def _finish(play: Play, result: str, winner: str = "") -> bool:
    state = play.state
    if (state.phase, state.result) != (Phase.OVER, result):
        state.phase, state.result, state.winner = Phase.OVER, result, winner
        state.turn, state.agenda, state.later, state.prompts = None, (), (), ()
        play.say(LineKind.RESULT, result)
    return False
