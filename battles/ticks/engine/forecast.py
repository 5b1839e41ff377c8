"""How hard a battle is: the computer plays both sides of it many times."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import sqrt

from msgspec import Struct

from battles.log.lines import Line, LineKind
from characters.rules.dice import Dice

from .autoplay import all_choosing, play_out
from .fighters import Fighter
from .state import Carried, Phase, State

Z_95 = 1.96
# The party's lowest win rate for each word. These are house values.
VERDICTS = {"Easy": 90, "Fair": 65, "Hard": 35, "Deadly": 0}
FEWEST_FOR_A_VERDICT = 30


class Setup(Struct, frozen=True):
    state: State
    stock: dict[int, dict[int, Carried]]


class Trial(Struct, frozen=True, array_like=True):
    is_finished: bool
    winner: str
    ticks: int
    turns: int
    falls: dict[int, int]  # lives lost, by fighter


def trial(setup: Setup, dice: Dice) -> Trial:
    state, turns = setup.state, 0
    falls: Counter[int] = Counter()
    for play in play_out(all_choosing(state), dice, setup.stock):
        state = play.state
        for line in play.told:
            if isinstance(line, Line) and line.fighter:
                turns += line.kind is LineKind.TURN
                if line.kind is LineKind.KNOCKOUT:
                    falls[line.fighter] += 1
    is_finished = state.phase is Phase.OVER
    # By its side at the start, since a fighter that comes out of hiding may be renamed.
    left = [fighter.id for fighter in state.order if fighter.id in setup.state.fighters]
    winner = setup.state.fighters[left[0]].side if state.winner and left else state.winner
    return Trial(is_finished, winner, state.now - setup.state.now, turns, dict(falls))


def interval(wins: int, played: int) -> tuple[float, float]:
    """Wilson's, at 95%. Unlike the usual one, it stays honest when a side always wins."""
    rate, spread = wins / played, Z_95**2 / played
    middle = rate + spread / 2
    half = sqrt(spread * rate * (1 - rate) + spread**2 / 4)
    low, high = (middle - half) / (1 + spread), (middle + half) / (1 + spread)
    return low if wins else 0.0, high if wins < played else 1.0


@dataclass(frozen=True)
class Side:
    name: str
    win_rate: Fraction
    low: Fraction
    high: Fraction
    falls: list[tuple[Fighter, float]]  # the lives that each loses, on average

    @property
    def lives(self) -> int:
        return sum(fighter.lives for fighter, _ in self.falls)

    @property
    def lives_lost(self) -> float:
        return sum(lost for _, lost in self.falls)


@dataclass(frozen=True)
class Length:
    usual: int  # the median
    short: int  # eight battles in ten fall between these two
    long: int

    @classmethod
    def of(cls, lengths: Sequence[int]) -> Length:
        ordered = sorted(lengths)
        return cls(*(ordered[len(ordered) * tenths // 10] for tenths in (5, 1, 9)))


@dataclass(frozen=True)
class Summary:
    played: int
    sides: list[Side]
    draws: int
    unfinished: int
    ticks: Length
    turns: Length

    @property
    def party(self) -> Side | None:
        """The side with the Questers, if only one has any."""
        theirs = [s for s in self.sides if any(not f.profile.is_enemy for f, _ in s.falls)]
        return theirs[0] if len(theirs) == 1 else None

    @property
    def verdict(self) -> str:
        if not (party := self.party) or self.played < FEWEST_FOR_A_VERDICT:
            return ""
        return next(word for word, lowest in VERDICTS.items() if party.win_rate * 100 >= lowest)


def summary(state: State, trials: Sequence[Trial]) -> Summary:
    played, fighters = len(trials), [f for f in state.fighters.values() if f.lives]

    def side(name: str) -> Side:
        wins = sum(each.winner == name for each in trials)
        falls = [
            (fighter, sum(each.falls.get(fighter.id, 0) for each in trials) / played)
            for fighter in fighters
            if fighter.side == name
        ]
        low, high = map(Fraction, interval(wins, played))
        return Side(name, Fraction(wins, played), low, high, falls)

    return Summary(
        played,
        [side(name) for name in dict.fromkeys(fighter.side for fighter in fighters)],
        draws=sum(each.is_finished and not each.winner for each in trials),
        unfinished=sum(not each.is_finished for each in trials),
        ticks=Length.of([each.ticks for each in trials]),
        turns=Length.of([each.turns for each in trials]),
    )
