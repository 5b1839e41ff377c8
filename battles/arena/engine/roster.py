"""The lobby: who plays, for which team, on what stage. People may also come and go later."""

from collections.abc import Iterable
from itertools import count

from battles.log.lines import LineKind
from characters.rules.refusal import Refusal
from characters.rules.words import folded

from . import commands, effects, match
from .dungeoneers import TEAMS, Fighter, Role
from .play import Play
from .ready_made import READY_MADE
from .state import State
from .steps import Phase, PhaseName

TEAM_SIZE = 4  # the usual
MOST_ON_A_TEAM = 5  # so that the main floor alone has a square for everyone


def join(play: Play, command: commands.Join) -> None:
    state = play.state
    _require_room(state, command.team)
    taken = [*state.former_names, *(fighter.name for fighter in state.fighters.values())]
    name = unused_name(command.sheet.name, taken)
    fighter = Fighter(
        play.next_id(), command.sheet, name, command.team, command.player, command.player_name
    )
    fighter.quester_id = command.quester_id
    state.fighters[fighter.id] = fighter
    play.say(LineKind.NOTE, f"{fighter} joins {TEAMS[fighter.team]}{_played_by(fighter)}.", fighter)
    if state.round:
        match.roll_initiative(play, fighter)


def fill(play: Play, _: commands.Fill) -> None:
    """Ready-made dungeoneers for the computer, in the roles that each team lacks."""
    state = play.state
    _require_lobby(state, "Teams")
    for team in range(len(TEAMS)):
        lacking = [role for role in Role if all(f.sheet.role is not role for f in state.team(team))]
        for role in lacking[: max(0, TEAM_SIZE - len(state.team(team)))]:
            sheets = [sheet for sheet in READY_MADE.values() if sheet.role is role]
            unused = [s for s in sheets if all(f.sheet != s for f in state.fighters.values())]
            join(play, commands.Join(play.pick(unused or sheets), team))


def seat(play: Play, command: commands.Assign) -> None:
    fighter = play[command.fighter]
    if command.team != fighter.team:
        _require_lobby(play.state, "Teams")
        _require_room(play.state, command.team)
    fighter.team, fighter.player = command.team, command.player
    fighter.player_name = command.player_name
    play.say(
        LineKind.NOTE, f"{fighter} fights for {TEAMS[fighter.team]}{_played_by(fighter)}.", fighter
    )


def remove(play: Play, command: commands.Remove) -> None:
    """It leaves no body and counts as no death. Its earlier deaths stay in the score."""
    state, fighter = play.state, play[command.fighter]
    if state.round and len(state.team(fighter.team)) == 1:
        raise Refusal(f"{fighter} is the last of its team. End the match instead.")
    if state.active is fighter:
        play.turn.to_come = match.after(state, fighter.id)
        match.end_turn(play)
    del state.fighters[fighter.id]
    if state.round:
        state.former_names += (fighter.name,)
    state.order = tuple(other for other in state.order if other != fighter.id)
    state.auras = tuple(pair for pair in state.auras if fighter.id not in pair)
    play.say(LineKind.GM, f"{fighter} leaves the match.", fighter)
    effects.end(play, lambda _, e: e.source == fighter.id and e.until in effects.TIED_TO_THE_USER)


def configure(play: Play, command: commands.Configure) -> None:
    _require_lobby(play.state, "The stage and the options")
    command.stage.require_playable()
    play.state.options, play.state.stage = command.options, command.stage
    play.state.stage_design_id = command.stage_design_id
    clock = f" or {command.options.minutes} minutes" if command.options.minutes else ""
    play.say(
        LineKind.NOTE,
        f"The match is on {command.stage.name}: {command.options.rounds} rounds{clock}.",
    )


def start(play: Play, _: commands.Start) -> None:
    state = play.state
    if state.round:
        raise Refusal("The match has already started.")
    if not (state.team(0) and state.team(1)):
        raise Refusal("Each team needs at least one dungeoneer.")
    match.roll_initiative(play, *state.fighters.values())
    play.then(Phase(PhaseName.NEXT_TURN))


def unused_name(name: str, taken: Iterable[str]) -> str:
    """The name itself, or with the first free number: "Gaff 2"."""
    known = set(map(folded, taken))
    names = (f"{name} {number}" if number > 1 else name for number in count(1))
    return next(name for name in names if folded(name) not in known)


def _require_lobby(state: State, what: str) -> None:
    if state.round:
        raise Refusal(f"{what} cannot change once the match has started.")


def _require_room(state: State, team: int) -> None:
    if len(state.team(team)) >= MOST_ON_A_TEAM:
        raise Refusal(f"{TEAMS[team]} is full: a team has at most {MOST_ON_A_TEAM}.")


def _played_by(fighter: Fighter) -> str:
    return f", played by {fighter.player_name}" if fighter.player_name else ""
