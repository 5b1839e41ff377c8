"""The one way in: check a command, play it, and tell what changed."""

from collections.abc import Callable
from typing import Any

from battles.log.changes import Changed, Joined, Left, differences
from battles.log.lines import Event, Line, LineKind
from characters.rules.dice import Dice
from characters.rules.refusal import Refusal

from . import actions, commands, computer, flow, match, overrides, roster
from .dungeoneers import Fighter
from .match import NO_TIME, Stretch
from .play import Play
from .state import State

AnyEvent = Line | Joined[Fighter] | Left | Changed


def decide(
    state: State, command: commands.Command, dice: Dice, time: Stretch = NO_TIME
) -> list[Event]:
    play = perform(state, command, dice, time)
    return [*play.told, *differences(state, play.state)]


def perform(state: State, command: commands.Command, dice: Dice, time: Stretch = NO_TIME) -> Play:
    """For a caller that wants the next state and keeps no log."""
    _require_its_moment(state, command)
    play = Play(state, dice)
    match.run_clock(play.state, time)
    _RULES[type(command)](play, command)
    flow.carry_on(play)
    play.state.trails = tuple(play.trails)
    return play


def _require_its_moment(state: State, command: commands.Command) -> None:
    if state.result:
        raise Refusal("The match is over.")
    if isinstance(command, commands.Answer | commands.AnswerWithSquare):
        asked, who = state.question, getattr(command, "fighter", None)
        if not asked or (asked.id, asked.fighter) != (command.prompt, who):
            raise Refusal("That has already been answered.")
        return
    if isinstance(command, commands.Autopilot):
        if not state.turn or (state.turn.id, state.awaited) != (command.turn, [command.fighter]):
            raise Refusal("That turn is over, so nothing was done.")
        return
    if isinstance(command, commands.Act | commands.EndTurn):
        turn = state.turn
        if not turn or (turn.id, turn.fighter) != (command.turn, command.fighter):
            raise Refusal("That turn is over, so nothing was done.")
    if state.question and not isinstance(command, _AT_ANY_TIME):
        raise Refusal("Wait a moment: a question has to be answered first.")
    if not state.round and type(command) in _GM:
        raise Refusal("Start the match first.")


def _answer(play: Play, command: commands.Answer | commands.AnswerWithSquare) -> None:
    play.answer = command.yes if isinstance(command, commands.Answer) else command.square
    play.state.question = None


def _autopilot(play: Play, command: commands.Autopilot) -> None:
    state, fighter = play.state, play[command.fighter]
    if state.question:
        play.say(LineKind.GM, f"The computer answers for {fighter}.", fighter)
        _answer(play, computer.answer(state.question))
        return
    play.say(LineKind.GM, f"The computer plays for {fighter}.", fighter)
    while state.awaited == [fighter.id] and play.turn.id == command.turn:
        chosen = computer.choose(state, fighter.id)
        _RULES[type(chosen)](play, chosen)
        flow.carry_on(play)


def _set_standing(play: Play, command: commands.SetStanding) -> None:
    fighter = play[command.fighter]
    fighter.opportunity, fighter.catching = command.opportunity, command.catching


_AT_ANY_TIME = (commands.SetStanding, commands.Join, commands.Assign, commands.CallOff)
_Rules = dict[type, Callable[[Play, Any], None]]
_GM: _Rules = {
    commands.Put: overrides.put,
    commands.ChangeHp: overrides.change_hp,
    commands.Afflict: overrides.afflict,
    commands.Cure: overrides.cure,
    commands.PlaceItem: overrides.place_item,
    commands.SetTerrain: overrides.set_terrain,
    commands.Landscape: overrides.landscape,
}
_RULES: _Rules = {
    commands.Act: actions.perform,
    commands.EndTurn: lambda play, _: match.end_turn(play),
    commands.Autopilot: _autopilot,
    commands.Answer: _answer,
    commands.AnswerWithSquare: _answer,
    commands.SetStanding: _set_standing,
    commands.Join: roster.join,
    commands.Fill: roster.fill,
    commands.Assign: roster.seat,
    commands.Remove: roster.remove,
    commands.Configure: roster.configure,
    commands.Start: roster.start,
    commands.CallOff: overrides.call_off,
    **_GM,
}
