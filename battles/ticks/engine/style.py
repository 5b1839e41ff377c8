"""A described move, waiting a moment for the GM to give it Style."""

from collections.abc import Callable

from msgspec.structs import replace

from battles.log.lines import LineKind
from characters.rules.refusal import Refusal

from . import commands, overrides
from .play import Play
from .state import State, StylePrompt

Rule = Callable[[Play, commands.Command], None]


class _NoDice:
    """For a rehearsal, which must use up no real roll."""

    def randint(self, a: int, b: int, /) -> int:
        return a


def set_waiting(play: Play, command: commands.SetStyleWait) -> None:
    if play.state.waits_for_style != command.is_on:
        play.state.waits_for_style = command.is_on
        how = "now wait a moment" if command.is_on else "no longer wait"
        play.say(LineKind.GM, f"Described moves {how} for Style.")


def must_wait(state: State, action: commands.Describable) -> bool:
    return state.waits_for_style and action.may_wait and bool(action.words)


def describe(play: Play, action: commands.Describable, rule: Rule) -> None:
    """A move that cannot be made is refused now, and not after the wait."""
    _rehearse(play, action, rule)
    fighter = play[action.fighter]
    play.ask(StylePrompt(play.next_id(), fighter.id, action))
    text = f"{fighter.name} makes a move…"
    play.say(LineKind.NOTE, text, fighter, quote=action.words, subject="Described")


def answer(play: Play, command: commands.AnswerStyle, rule: Rule) -> None:
    asked = play.close(command.prompt, StylePrompt)
    action = replace(asked.action, words="", may_wait=False)
    if command.dice:
        overrides.give_style(play, commands.GiveStyle(command.dice, fighter=asked.fighter))
    try:
        _rehearse(play, action, rule)
    except Refusal as refusal:
        fighter = play[asked.fighter]
        play.say(LineKind.NOTE, f"{fighter.name} must choose again. {refusal}", fighter)
    else:
        rule(play, action)


def _rehearse(play: Play, action: commands.Describable, rule: Rule) -> None:
    rule(Play(play.state, _NoDice(), play.stock), action)
