"""A sheet with a move, against the same sheet with a preset in its place."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from msgspec.structs import replace

from characters.rules.abilities import ATTACKING
from characters.rules.dice import Dice
from characters.rules.moves import Move
from characters.rules.options import Options

from .commands import Entrant
from .fighters import Profile
from .forecast import FEWEST_FOR_A_VERDICT, Setup, Trial, interval
from .lineups import lobby
from .state import State

WITH_MOVE, WITH_PRESET = "With the move", "With the preset"
KINDS = {"Duels": 1, "Team fights": 2}  # fighters on a side
SEATS = 2  # each kind is played from both


def preset_for(profile: Profile, move: Move, options: Options) -> Move:
    """Solid, in the move's own ability, or else in the sheet's better one."""
    attack = move.attack
    ability = attack.ability if attack.is_attack else max(ATTACKING, key=profile.level)
    return Move(options.presets[f"solid_{ability}"])


def setups(profile: Profile, slot: int, preset: Move, options: Options, dice: Dice) -> list[Setup]:
    """One for each kind and seat. The move is the profile's first. Every partner has the preset."""
    move, *others = profile.moves
    # Under the move's name, which is known to clash with no other.
    plain = replace(profile, moves=(preset.named(move.name).in_slot(slot), *others))
    found = []
    for size in KINDS.values():
        ours = [Entrant(each, WITH_MOVE, 1) for each in (profile, *[plain] * (size - 1))]
        theirs = [Entrant(plain, WITH_PRESET, 1)] * size
        for entrants in (ours + theirs, theirs + ours):
            found.append(Setup(lobby(entrants, dice, State(options=options)), {}))
    return found


def tested(made: Sequence[Setup]) -> Move:
    first, *_ = made[0].state.fighters.values()
    return first.profile.moves[0]


@dataclass(frozen=True)
class Result:
    """Of the fights that somebody won."""

    kind: str
    wins: int
    decided: int

    @property
    def win_rate(self) -> Fraction:
        return Fraction(self.wins, self.decided)

    @property
    def points(self) -> int:
        """Percentage points over even."""
        return round(100 * self.win_rate) - 50

    @property
    def span(self) -> tuple[int, int]:
        low, high = interval(self.wins, self.decided)
        return round(100 * low) - 50, round(100 * high) - 50

    @property
    def verdict(self) -> str:
        low, high = interval(self.wins, self.decided)
        if self.decided < FEWEST_FOR_A_VERDICT:
            return "Too early to say"
        if low > 0.5:
            return "Better than the preset"
        return "Worse than the preset" if high < 0.5 else "No clear difference"


def results(played: Sequence[Sequence[Trial]]) -> list[Result]:
    """`played` is in the order of `setups`."""
    found = []
    for place, kind in enumerate(KINDS):
        seats = played[place * SEATS : (place + 1) * SEATS]
        if winners := [trial.winner for seat in seats for trial in seat if trial.winner]:
            found.append(Result(kind, winners.count(WITH_MOVE), len(winners)))
    return found
