"""What befalls a fighter with time: as its turn starts, and on ticks between turns."""

from battles.log.lines import LineKind
from characters.rules.effects import When
from characters.rules.health import Mode, makes_any_hit_high_power

from . import knockouts, pools
from .fighters import Fighter, Timed
from .play import Play
from .steps import GoOff
from .triggers import Firing, end, react, run_condition

SUDDEN_DEATH_DAMAGE = 5  # and 1 more for each tick since it began


def start_turn(play: Play, fighter: Fighter) -> None:
    for timed in fighter.timed:
        if timed in fighter.timed and _is_shaken_off(play, fighter, timed):
            end(play, fighter, [timed])
    borne = fighter.timed
    react(play, fighter.worn(When.TURN_START), fighter)
    for timed in borne:
        run_condition(play, fighter, timed, When.TURN_START)
    if play.state.is_sudden_death:
        _close_in(play, fighter)


def _is_shaken_off(play: Play, fighter: Fighter, timed: Timed) -> bool:
    if not (condition := timed.condition) or not condition.test:
        return bool(condition and condition.ends_at_turn)
    scored, roll = play.roll(fighter, pools.skill(play.state, fighter, condition.test))
    has_passed = scored >= condition.needs
    how = "passes" if has_passed else "fails"
    text = f"{fighter.name} {how} {condition.test.label} against {condition.name}."
    play.say(LineKind.ROLL, text, fighter, details=[roll])
    return has_passed or condition.ends_at_turn


def _close_in(play: Play, fighter: Fighter) -> None:
    state = play.state
    dealt = SUDDEN_DEATH_DAMAGE + state.now - state.options.sudden_death
    play.wound(fighter, dealt)
    details = [knockouts.health_aside(play, fighter)]
    play.say(
        LineKind.NOTE, f"Sudden death deals {dealt} to {fighter.name}.", fighter, details=details
    )
    if state.mode is Mode.PERCENT and makes_any_hit_high_power(fighter.damage, fighter.threshold):
        knockouts.lose_life(play, fighter, f"{fighter.name} is swept off the stage!")


def run_what_is_due(play: Play, tick: int) -> bool:
    """The first thing that comes no later than the turn on this tick. False if there is none."""
    state = play.state
    ends = [
        (t.until, f, t) for f in state.fighters.values() for t in f.timed if 0 < t.until <= tick
    ]
    ending = min(ends, key=lambda each: each[0], default=None)
    due = min(
        (each for each in state.later if each.tick <= tick), key=lambda e: e.tick, default=None
    )
    if due and not (ending and ending[0] <= due.tick):
        state.now = max(state.now, due.tick)
        place = state.later.index(due)
        state.later = state.later[:place] + state.later[place + 1 :]
        play.then(due.step)
    elif ending:
        until, fighter, timed = ending
        state.now = max(state.now, until)
        end(play, fighter, [timed])
    return bool(due or ending)


def go_off(play: Play, step: GoOff) -> None:
    if not (user := play.source(step.fighter)):
        return
    targets = [target for target in play.standing(step.targets) if not target.is_hidden]
    if step.is_reaction:
        react(play, step.effects, user, targets, has_fallen=True)
    else:
        Firing(play, user).fire(step.effects, targets)
