"""From a command to its events."""

from collections.abc import Callable
from functools import partial
from typing import Any

from battles.log.lines import Event, LineKind
from characters.rules.actions import Rest
from characters.rules.dice import Dice
from characters.rules.refusal import Refusal

from . import (
    commands,
    flow,
    hits,
    knockouts,
    overrides,
    roster,
    scenery,
    skills,
    strikes,
    style,
    turns,
)
from .arsenal import recovery_moves
from .events import differences
from .fighters import Way
from .picture import awaited
from .play import Play
from .state import (
    AnyPrompt,
    CalledTest,
    CounterPrompt,
    DefencePrompt,
    Phase,
    RecoveryPrompt,
    RulingPrompt,
    State,
    Stock,
    StylePrompt,
    UpBPrompt,
)


def decide(
    state: State, command: commands.Command, dice: Dice, stock: Stock | None = None
) -> list[Event]:
    play = perform(state, command, dice, stock)
    return [*play.told, *differences(state, play.state)]


def perform(
    state: State,
    command: commands.Command,
    dice: Dice,
    stock: Stock | None = None,
    used_bytes: int = 0,
) -> Play:
    """For a caller that wants the next state and keeps no log.

    `used_bytes` comes from an earlier `Play` whose lines share this one's entry.
    """
    play = Play(state, dice, stock or {}, used_bytes)
    if isinstance(command, commands.OnTurn):
        _require_turn(state, command)
    if isinstance(command, commands.Describable) and style.must_wait(state, command):
        style.describe(play, command, _follow)
    else:
        _follow(play, command)
    flow.carry_on(play)
    return play


def _follow(play: Play, command: commands.Command) -> None:
    _RULES[type(command)](play, command)


def _require_turn(state: State, command: commands.OnTurn) -> None:
    if not state.turn or (state.turn.id, state.turn.fighter) != (command.turn, command.fighter):
        raise Refusal("That turn is over, so nothing was done.")
    if state.is_held_up:
        raise Refusal("Wait a moment: the last action is not settled yet.")


def _set_standing(play: Play, command: commands.SetStanding) -> None:
    fighter = play[command.fighter]
    if command.way is Way.OPPOSE:
        raise Refusal("An opposed attack is chosen each time.")
    fighter.standing = command.way
    habit = {Way.ASK: "be asked how to defend", Way.BEST: "dodge or block, whichever is better"}
    play.say(
        LineKind.NOTE,
        f"{fighter.name} will {habit.get(command.way, f'always {command.way}')}.",
        fighter,
    )
    for prompt in play.state.prompts:
        is_asked = isinstance(prompt, DefencePrompt) and prompt.fighter == fighter.id
        if is_asked and command.way is not Way.ASK:
            hits.defend(play, commands.Defend(command.way, fighter=fighter.id, prompt=prompt.id))


def _move_on(play: Play, command: commands.MoveOn) -> None:
    state = play.state
    if state.phase is Phase.INITIATIVE:
        roster.roll_for_all(play, command)
        return
    if not awaited(state):
        raise Refusal("The battle is not waiting for anyone.")

    def is_late(fighter: int | None) -> bool:
        return command.only is None or fighter in command.only

    active = None if state.is_held_up else state.active
    for prompt in state.prompts:
        # An answer may close others: a fighter that falls is no longer asked to defend.
        if prompt in state.prompts and is_late(prompt.answerer):
            _follow(play, plainest_answer(state, prompt))
    if not (active and is_late(active.id)):
        return
    if play.turn.combo.actions:
        turns.end(play, play.turn.combo.speed)
    else:
        turns.rest(play, active, Rest.IDLE)


def plainest_answer(state: State, prompt: AnyPrompt) -> commands.Command:
    to: dict[str, Any] = {"fighter": prompt.fighter, "prompt": prompt.id}
    match prompt:
        case DefencePrompt():
            return commands.Defend(Way.BEST, **to)
        case CounterPrompt():
            return commands.Counter(**to)
        case RecoveryPrompt():
            return commands.Recover(**to)
        case UpBPrompt():
            return commands.UpB(
                next(iter(recovery_moves(state.fighters[prompt.fighter])), ""), **to
            )
        case CalledTest():
            return commands.TakeTest(**to)
        case RulingPrompt():
            return commands.Rule(prompt.id, accepted=False)
        case StylePrompt():
            return commands.AnswerStyle(prompt.id)


_RULES: dict[type[commands.Command], Callable[[Play, Any], None]] = {
    commands.Join: roster.join,
    commands.Remove: roster.remove,
    commands.Configure: roster.configure,
    commands.SetStage: scenery.set_stage,
    commands.SetStyleWait: style.set_waiting,
    commands.AnswerStyle: partial(style.answer, rule=_follow),
    commands.Rename: overrides.rename,
    commands.Refresh: roster.refresh,
    commands.CallInitiative: roster.call_initiative,
    commands.RollInitiative: roster.roll_initiative,
    commands.RollForAll: roster.roll_for_all,
    commands.Ready: skills.ready,
    commands.SetStanding: _set_standing,
    commands.Act: strikes.act,
    commands.RepeatCombo: strikes.repeat_combo,
    commands.Custom: strikes.propose,
    commands.Rule: strikes.rule,
    commands.Withdraw: strikes.withdraw,
    commands.Scan: skills.attempt,
    commands.UseSkill: skills.attempt,
    commands.Equip: skills.attempt,
    commands.Escape: skills.escape,
    commands.Charge: turns.charge,
    commands.TakeRest: turns.take_rest,
    commands.Wait: turns.wait,
    commands.EndTurn: turns.end_turn,
    commands.Defend: hits.defend,
    commands.Counter: skills.counter,
    commands.TakeTest: skills.answer_test,
    commands.Recover: knockouts.recover,
    commands.UpB: knockouts.up_b,
    commands.MoveOn: _move_on,
    commands.Hurt: overrides.hurt,
    commands.Override: overrides.override,
    commands.Swap: overrides.swap,
    commands.SetHidden: overrides.set_hidden,
    commands.AddCondition: overrides.add_condition,
    commands.EndCondition: overrides.end_condition,
    commands.SetFree: overrides.set_free,
    commands.GiveStyle: overrides.give_style,
    commands.GiveDice: overrides.give_dice,
    commands.EnterDice: overrides.enter_dice,
    commands.GrantCounter: overrides.grant_counter,
    commands.CallTest: overrides.call_test,
    commands.CallRecovery: overrides.call_recovery,
    commands.Waive: overrides.waive,
    commands.CallOff: overrides.call_off,
}
