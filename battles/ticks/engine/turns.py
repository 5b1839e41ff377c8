"""Whose turn it is, and how a turn ends."""

from battles.log.lines import Detail, LineKind
from characters.rules import limits
from characters.rules.actions import MOST_CHARGE, Action, Rest
from characters.rules.effects import Figure
from characters.rules.refusal import Refusal
from characters.rules.tally import Part, Tally

from . import commands, names, summons, upkeep
from .arsenal import objection
from .fighters import Fighter
from .knockouts import release
from .play import Play, aside
from .rations import rest_a_turn
from .state import State, Turn
from .triggers import count_down


def begin(play: Play) -> None:
    summons.sweep(play)
    state, fighter = play.state, play.state.order[0]
    changes = tuple(fighter.changes_to(Figure.SPEED))
    state.turn = Turn(play.next_id(), fighter.id, fighter.dv_lost, changes)
    state.turn.dv_changes_before = fighter.dv_changes
    state.now, fighter.dv_lost, fighter.dv_changes = fighter.tick, 0, ()
    if fighter.is_away:
        fighter.is_away = False
        play.say(LineKind.NOTE, f"{fighter.name} is back, unhurt.", fighter)
    play.say(LineKind.TURN, f"Tick {fighter.tick}: {fighter.name}", fighter)
    upkeep.start_turn(play, fighter)
    if fighter.must_rest:
        fighter.must_rest = False
        rest(play, fighter, Rest.INACTIVE, is_chosen=False)


def speed_of(turn: Turn, speed: int) -> Tally:
    """A turn's Speed after its effects, which never bring it below 1."""
    changed = Tally((Part("Speed", speed), *(turn.speed_changes if speed else ())))
    return changed.plus("as Speed is at least 1", max(0, min(speed, 1) - changed.total))


def end(play: Play, speed: int, *, is_chosen: bool = True, keeps_charge: bool = False) -> None:
    turn, fighter = play.turn, play[play.turn.fighter]
    ticks = speed_of(turn, speed)
    play.put(fighter, fighter.tick + ticks.total)
    if fighter.lives:
        details = [aside(f"{ticks.why}.", fighter)] if ticks.total != speed else []
        text = f"{fighter.name} ends the turn at Speed {ticks.total}, on tick {fighter.tick}."
        play.say(LineKind.END, text, fighter, details=details)
    _tidy(play, fighter, is_chosen=is_chosen, keeps_charge=keeps_charge)


def _tidy(play: Play, fighter: Fighter, *, is_chosen: bool, keeps_charge: bool = False) -> None:
    turn = play.turn
    fighter.dv_lost += len(turn.combo.actions)
    fighter.last_combo = turn.keys or fighter.last_combo
    fighter.turn_style = 0
    if not keeps_charge:
        fighter.charge = 0
    if is_chosen and not fighter.must_rest:
        fighter.was_slowed = False
    if not fighter.hold_is_new:
        release(play, fighter)
    fighter.hold_is_new = False
    rest_a_turn(fighter)
    count_down(play, fighter)
    play.state.turn = None


def end_turn(play: Play, command: commands.EndTurn) -> None:
    turn, speed = play.turn, command.speed
    if speed is None:
        if not turn.combo.actions:
            raise Refusal("Take an action first, or be Inactive.")
        return end(play, turn.combo.speed)
    if not max(1, turn.combo.speed) <= speed <= limits.SPEED:
        raise Refusal(f"This turn’s Speed can be {max(1, turn.combo.speed)} to {limits.SPEED}.")
    if not turn.combo.actions:
        # Whatever was done in the chat counts as one action.
        take(play, play[turn.fighter], Action("Action", speed, 0))
    end(play, speed)
    return play.say(LineKind.NOTE, "The order is now:", details=[_order(play.state)])


def _order(state: State) -> Detail:
    return Detail(", ".join(f"{f.name} ({f.tick})" for f in state.order if not f.is_hidden))


def take_rest(play: Play, command: commands.TakeRest) -> None:
    _require_whole_turn(play, command.rest.label)
    rest(play, play[command.fighter], command.rest, words=command.words)


def rest(
    play: Play, fighter: Fighter, how: Rest, *, words: str = "", is_chosen: bool = True
) -> None:
    play.say(
        LineKind.ACTION, f"{fighter.name} is {how.label}.", fighter, quote=words, subject=how.label
    )
    end(play, how.speed, is_chosen=is_chosen and how is not Rest.IDLE)


def charge(play: Play, command: commands.Charge) -> None:
    fighter, action = play[command.fighter], Action("Charge", command.ticks, 0)
    _require_whole_turn(play, "Charging")
    if not 1 <= command.ticks <= MOST_CHARGE:
        raise Refusal(f"A charge lasts 1 to {MOST_CHARGE} ticks.")
    take(play, fighter, action)
    text = f"{fighter.name} charges a Smash Attack."
    play.say(LineKind.ACTION, text, fighter, quote=command.words, subject=action.name)
    fighter.charge = command.ticks
    end(play, command.ticks, keeps_charge=True)


def awaited_return(state: State, fighter: Fighter) -> Fighter | None:
    """The opponent that a fighter with nobody to target may wait for."""
    if state.opponents_of(fighter):
        return None
    return next((f for f in state.order if f.side != fighter.side and not f.is_hidden), None)


def wait(play: Play, command: commands.Wait) -> None:
    fighter = play[command.fighter]
    _require_whole_turn(play, "Waiting")
    if not (awaited := awaited_return(play.state, fighter)):
        raise Refusal("You can wait only when every opponent is about to return.")
    play.put(fighter, max(fighter.tick, awaited.tick))
    play.say(LineKind.END, f"{fighter.name} waits for {awaited.name}.", fighter, subject="Wait")
    _tidy(play, fighter, is_chosen=True)


def take(play: Play, fighter: Fighter, action: Action, *, key: str = "") -> None:
    """Add an action to the combo. Acting gives a hidden fighter away."""
    if why := objection(play.state, fighter, action, key=key):
        raise Refusal(why)
    play.turn.combo = play.turn.combo.then(action)
    fighter.charge = 0
    reveal(play, fighter)


def reveal(play: Play, fighter: Fighter) -> None:
    if fighter.is_hidden:
        fighter.is_hidden = False
        if not fighter.was_seen:
            fighter.was_seen = True
            names.name(play.state, fighter)
        play.say(LineKind.ARRIVAL, f"{fighter.name} appears!", fighter)


def reconsider(play: Play) -> None:
    """After the GM moves someone: a turn that has not started goes to whoever is now first."""
    state, active = play.state, play.state.active
    has_started = state.is_held_up or not state.turn or state.turn.combo.actions
    if not active or has_started:
        return
    if state.order and state.order[0] is not active:
        active.dv_lost += play.turn.dv_lost_before
        active.dv_changes += play.turn.dv_changes_before
        state.turn = None
    else:
        state.now = active.tick


def _require_whole_turn(play: Play, what: str) -> None:
    if play.turn.combo.actions:
        raise Refusal(f"{what} takes a whole turn, and this one has begun. End it instead.")
