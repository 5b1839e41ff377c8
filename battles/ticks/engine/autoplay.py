"""Letting the computer play: its defenses within someone's command, or a whole battle."""

from collections.abc import Callable, Collection, Iterator, Mapping
from copy import copy
from dataclasses import replace

from battles.log.lines import Event
from characters.rules.dice import Dice

from . import commands
from .computer import choose
from .decisions import perform
from .events import ItemUsed, differences
from .fighters import Way
from .picture import awaited
from .play import Play
from .state import Carried, DefencePrompt, Phase, State, Stock

# Fighters that heal each other faster than they hurt would never finish.
MOST_COMMANDS = 5000

Player = Callable[[State, int, Mapping[int, Carried]], commands.Command]


def decide(
    state: State, command: commands.Command, dice: Dice, stock: Stock, runs: Collection[int]
) -> list[Event]:
    """As the engine's own, but the fighters in `runs` choose each defense, and at once."""
    habits = {id_: f.standing for id_, f in state.fighters.items() if id_ in runs}
    if isinstance(command, commands.SetStanding):
        habits.pop(command.fighter, None)
    play = perform(with_standing(state, dict.fromkeys(habits, Way.ASK)), command, dice, stock)
    told = play.told
    while asked := [
        p for p in play.state.prompts if isinstance(p, DefencePrompt) and p.fighter in habits
    ]:
        defence = choose(play.state, asked[0].fighter, {})
        play = perform(play.state, defence, dice, stock, play.used_bytes)
        told += play.told
    return [*told, *differences(state, with_standing(play.state, habits))]


def with_standing(state: State, ways: Mapping[int, Way]) -> State:
    changed = copy(state)
    changed.fighters = {id_: copy(fighter) for id_, fighter in state.fighters.items()}
    for fighter in changed.fighters.values():
        fighter.standing = ways.get(fighter.id, fighter.standing)
    return changed


def play_out(state: State, dice: Dice, stock: Stock, player: Player = choose) -> Iterator[Play]:
    """Each command's outcome, from wherever the battle stands until it is over."""
    left = {fighter: dict(items) for fighter, items in stock.items()}
    for _ in range(MOST_COMMANDS):
        if state.phase is Phase.OVER:
            return
        command: commands.Command
        if state.phase is Phase.LOBBY:
            command = commands.CallInitiative()
        elif (fighter := awaited(state)[0]) is None:
            command = commands.MoveOn()
        else:
            command = player(state, fighter, left.get(fighter, {}))
        play = perform(state, command, dice, left)
        for event in play.told if left else ():
            if isinstance(event, ItemUsed):
                item = left[event.fighter][event.item]
                left[event.fighter][event.item] = replace(item, uses=item.uses - 1)
        state = play.state
        yield play


def all_choosing(state: State) -> State:
    """With no standing defenses, so that the computer is asked for each."""
    return with_standing(state, dict.fromkeys(state.fighters, Way.ASK))
