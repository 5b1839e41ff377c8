"""Who starts where on the tick track."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from .dice import SIDES, Dice


def opening_ticks[K](rolls: Mapping[K, int]) -> dict[K, int]:
    """The best Initiative roll starts on tick 0, everyone else on best − own."""
    best = max(rolls.values(), default=0)
    return {fighter: best - own for fighter, own in rolls.items()}


def arrival_tick(now: int, opening_best: int, own: int) -> int:
    return now + max(0, opening_best - own)


@dataclass(frozen=True)
class OpeningOrder[K]:
    fighters: tuple[K, ...]
    roll_offs: tuple[tuple[K, int], ...]  # every die rolled to settle a tie


def opening_order[K](
    rolls: Mapping[K, int], levels: Mapping[K, int], dice: Dice
) -> OpeningOrder[K]:
    """Best roll first. Ties go to the higher Initiative level, then to the higher d10."""
    roll_offs: list[tuple[K, int]] = []

    def rank(scores: Mapping[K, Sequence[int]]) -> list[K]:
        order: list[K] = []
        best_first = sorted(scores, key=lambda fighter: tuple(scores[fighter]), reverse=True)
        for _, group in groupby(best_first, key=scores.__getitem__):
            tied = list(group)
            if len(tied) > 1:
                faces = [(fighter, dice.randint(1, SIDES)) for fighter in tied]
                roll_offs.extend(faces)
                tied = rank({fighter: [face] for fighter, face in faces})
            order += tied
        return order

    order = rank({fighter: [roll, levels[fighter]] for fighter, roll in rolls.items()})
    return OpeningOrder(tuple(order), tuple(roll_offs))
