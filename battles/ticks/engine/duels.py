"""One-life fights, computer against computer: what `ssq simulate duel` and the lab play."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from characters.rules.dice import Dice
from characters.rules.health import Mode
from characters.rules.options import HOUSE, Options

from . import commands
from .arsenal import SECOND, arsenal, guards
from .autoplay import all_choosing, play_out
from .computer import choose
from .fighters import Profile, Way
from .lineups import lobby
from .pools import best_way
from .state import State

SIDES = ("First", "Second")


@dataclass
class Record:
    """Of the fights between two sides. The pairs are in the order in which they were given."""

    played: int = 0
    wins: list[int] = field(default_factory=lambda: [0, 0])
    moves: tuple[Counter[str], Counter[str]] = field(default_factory=lambda: (Counter(), Counter()))
    defences: Counter[str] = field(default_factory=lambda: Counter(dodge=0, block=0, oppose=0))
    guards: int = 0  # defenses with a move that is one; they count as blocks too
    steps: int = 0

    @property
    def summary(self) -> dict[str, Any]:
        return {
            "played": self.played,
            "wins": self.wins,
            "moves": [dict(each) for each in self.moves],
            "defences": dict(self.defences),
            "steps": round(self.steps / self.played, 1),
        }

    def note(self, state: State, command: commands.Command) -> None:
        if isinstance(command, commands.Act):
            fighter = state.fighters[command.fighter]
            usable = arsenal(state, fighter, {})[command.key.removeprefix(SECOND)]
            if fighter.owner is None:
                self.moves[SIDES.index(fighter.side)][usable.name] += 1
        elif isinstance(command, commands.Defend) and state.attack:
            way, fighter = command.way, state.fighters[command.fighter]
            if way is Way.BEST:
                way = best_way(state, fighter, state.attack.move.attack)
            elif command.key in guards(fighter, state.attack.move.attack):
                way, self.guards = Way.BLOCK, self.guards + 1
            self.defences[way.value] += 1


def fight(
    teams: Sequence[Sequence[Profile]],
    count: int,
    dice: Dice,
    mode: Mode = Mode.HP,
    options: Options = HOUSE,
) -> Record:
    """Half of them from each seat."""
    record = Record()
    for team, used in zip(teams, record.moves, strict=True):
        used.update({move.name: 0 for profile in team for move in profile.moves})
    entrants = [
        commands.Entrant(profile, side, 1)
        for side, team in zip(SIDES, teams, strict=True)
        for profile in team
    ]

    def player(state: State, fighter: int, items: Any) -> commands.Command:
        command = choose(state, fighter, items)
        record.note(state, command)
        return command

    for number in range(count):
        state = lobby(
            entrants[::-1] if number % 2 else entrants, dice, State(mode, options=options)
        )
        for play in play_out(all_choosing(state), dice, {}, player):
            state = play.state
            record.steps += 1
        record.played += 1
        if state.winner:
            record.wins[SIDES.index(state.winner)] += 1
    return record
