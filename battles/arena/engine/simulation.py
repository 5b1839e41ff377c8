"""Computer against computer, four a side, with no database."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from characters.rules.dice import Dice

from . import commands, computer
from .decisions import perform
from .dungeoneers import TEAMS
from .play import Play
from .state import State

MOST_COMMANDS = 5_000  # a match that takes more counts as unfinished


def simulate(count: int, dice: Dice) -> dict[str, Any]:
    seen: Counter[str] = Counter()
    wins: Counter[str] = Counter()
    rounds = deaths = 0
    for _ in range(count):
        state = line_up(dice)
        for play in play_out(state, dice):
            seen.update(line.subject for line in play.told if line.subject)
            state = play.state
        rounds, deaths = rounds + state.round, deaths + sum(state.deaths)
        if state.result:
            wins[TEAMS[state.deaths.index(min(state.deaths))]] += 1
    return {
        "played": count,
        "finished": wins.total(),
        "wins": dict(wins),
        "mean_rounds": round(rounds / count, 1),
        "mean_deaths": round(deaths / count, 1),
        "seen": dict(seen),
    }


def line_up(dice: Dice) -> State:
    """A lobby with one dungeoneer of each role on each team."""
    return perform(State(), commands.Fill(), dice).state


def play_out(state: State, dice: Dice) -> Iterator[Play]:
    command: commands.Command = commands.Start()
    for _ in range(MOST_COMMANDS):
        yield (play := perform(state, command, dice))
        state = play.state
        if state.result:
            return
        command = computer.choose(state, state.awaited[0] or 0)
