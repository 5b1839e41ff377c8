"""The match: initiative, respawning, rounds, the clock and the score."""

from typing import NamedTuple

from battles.log.lines import LineKind
from characters.rules.words import counted, signed

from . import effects, health
from .dungeoneers import TEAMS, Fighter
from .play import Play
from .powers import Use
from .state import State, Turn
from .steps import Phase, PhaseName, Settle

LONGEST_GAP = 300  # seconds; a longer wait is a break, and the clock counts no more of it

START = (
    PhaseName.RESPAWN,
    PhaseName.ONGOING,
    PhaseName.LAVA,
    PhaseName.TERRAIN_STRIKES_ONE,
    PhaseName.WHIRLWIND,
    PhaseName.HAMMER,
)
END = (
    PhaseName.SAVES,
    PhaseName.DURATIONS,
    PhaseName.GRAVITY,
    PhaseName.WHIRLWIND_MOVES,
    PhaseName.NEXT_TURN,
)
_DM_IN_ODD_ROUNDS = (PhaseName.ITEM, PhaseName.TERRAIN_STRIKES_ALL, PhaseName.TERRAIN_ENDS)
_DM_IN_EVEN_ROUNDS = (PhaseName.SHIFTING_LANDS, PhaseName.TERRAIN_STRIKES_ALL)


class Stretch(NamedTuple):
    """The real time in which the clock was running, in seconds from any fixed moment."""

    since: int = 0
    now: int = 0


NO_TIME = Stretch()


def seconds_used(state: State, stretch: Stretch) -> int:
    """How much of it the next command will take off the clock."""
    if not (state.is_under_way and state.clock):
        return 0
    return max(0, min(stretch.now - max(state.clock, stretch.since), LONGEST_GAP))


def run_clock(state: State, stretch: Stretch) -> None:
    state.seconds += seconds_used(state, stretch)
    state.clock = stretch.now


def seconds_left(state: State) -> int | None:
    return max(0, 60 * state.options.minutes - state.seconds) if state.options.minutes else None


def roll_initiative(play: Play, *fighters: Fighter) -> None:
    """The lowest goes first. A tie goes to the lower modifier, and then to the first to join."""
    state, details = play.state, []
    for fighter in fighters:
        face, bonus = play.d20(), fighter.sheet.initiative
        fighter.initiative = face + bonus
        details.append(f"{fighter}: the d20 shows {face}, {signed(bonus)} = {fighter.initiative}.")
    ranked = sorted(state.fighters.values(), key=lambda f: (f.initiative, f.sheet.initiative, f.id))
    state.order = tuple(fighter.id for fighter in ranked)
    play.say(LineKind.NOTE, "Initiative: the lowest goes first.", details=details)


def after(state: State, fighter: int) -> tuple[int, ...]:
    """Who is still to come in this round."""
    return state.order[state.order.index(fighter) + 1 :]


def next_turn(play: Play) -> None:
    state = play.state
    for fighter in state.fighters.values():
        fighter.shoved_by = None
    if state.turn and state.turn.fighter:
        following = state.turn.to_come
        if following is None:
            following = after(state, state.turn.fighter)
    elif _begin_round(play):
        following = state.order
    else:
        return
    state.turn = Turn(play.next_id(), following[0] if following else None)
    if active := state.active:
        play.say(LineKind.TURN, f"{active}’s turn", active)
        effects.expire_at_start(play, active)
        play.then(*map(Phase, START))
    else:
        play.say(LineKind.TURN, "The DM’s turn")
        play.then(*map(Phase, _DM_IN_ODD_ROUNDS if state.round % 2 else _DM_IN_EVEN_ROUNDS))
        end_turn(play)


def end_turn(play: Play) -> None:
    play.then(*map(Phase, END))


def respawn(play: Play, fighter: Fighter) -> None:
    if fighter.is_up:
        return
    if fighter.is_dying:
        health.kill(play, fighter, "dies")
        if settle_sudden_death(play):
            return
    sheet, square = fighter.sheet, play.pick(play.state.stage.respawns)
    squatter = play.state.occupant(square)
    dailies = {str(n) for n, power in enumerate(sheet.powers, 1) if power.use is Use.DAILY}
    fighter.spent = tuple(key for key in fighter.spent if key in dailies)
    fighter.hp, fighter.surges, fighter.points = sheet.hp, sheet.surges, sheet.points
    fighter.failed_saves = 0
    play.carry(fighter, "spawn", (square,))
    play.say(LineKind.MOVE, f"{fighter} spawns on {square}.", fighter, subject="Respawn")
    if squatter:
        how = f"is crushed as {fighter} spawns"
        health.kill(play, squatter, how, by=fighter.id, was_up=squatter.is_up)
    play.then(Settle())


def settle_sudden_death(play: Play) -> bool:
    """Called between effects, so that one effect's deaths all count."""
    state = play.state
    if state.is_sudden_death and not state.result and state.deaths[0] != state.deaths[1]:
        finish(play)
    return bool(state.result)


def finish(play: Play) -> None:
    state = play.state
    fewer, more = sorted(state.deaths)
    if not state.round:
        state.result = "Called off before the start."
    elif fewer == more:
        state.result = f"A draw, at {counted(fewer, 'death')} each."
    else:
        winner = TEAMS[state.deaths.index(fewer)]
        how = " in sudden death" if state.is_sudden_death else ""
        state.result = f"{winner} wins{how}, with {counted(fewer, 'death')} to {more}."
    state.turn, state.question, state.agenda, play.upcoming = None, None, (), []
    play.say(LineKind.RESULT, state.result)


def _begin_round(play: Play) -> bool:
    """False if the match is over instead."""
    state = play.state
    is_time = state.round >= state.options.rounds or seconds_left(state) == 0
    if state.round and is_time and not state.is_sudden_death:
        play.say(LineKind.NOTE, "Time! The dying count as deaths.")
        for fighter in state.on_stage:
            if fighter.is_dying:
                health.kill(play, fighter, "dies")
        if state.deaths[0] != state.deaths[1]:
            finish(play)
            return False
        state.is_sudden_death = True
        play.say(LineKind.RESULT, "Sudden death! The next death decides.", subject="Sudden death")
        roll_initiative(play, *state.fighters.values())
    state.round += 1
    play.say(LineKind.TURN, f"Round {state.round}")
    return True
