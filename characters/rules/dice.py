"""Pools of d10s, and the successes that they give."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum
from typing import Protocol

from . import limits
from .tally import Tally

SIDES = 10
LOWEST_SUCCESS = 7
MOST_STYLE = 3  # dice


class Dice(Protocol):
    """A source of chance, always handed in. `random.Random` is one."""

    def randint(self, a: int, b: int, /) -> int: ...


class Target(IntEnum):
    """The successes that a test needs. The scale is a house value."""

    STANDARD = 1
    DIFFICULT = 2
    CHALLENGING = 3
    NEARLY_IMPOSSIBLE = 4
    LEGENDARY = 5

    @property
    def label(self) -> str:
        return self.name.replace("_", " ").title()


def face_successes(face: int) -> int:
    if not 1 <= face <= SIDES:
        raise ValueError(f"A d10 has no face {face}.")
    return 2 if face == SIDES else int(face >= LOWEST_SUCCESS)


def count_successes(faces: Iterable[int]) -> int:
    """7, 8 and 9 are one success each; 10 is two."""
    return sum(face_successes(face) for face in faces)


@dataclass(frozen=True)
class Roll:
    pool: Pool
    faces: tuple[int, ...]
    successes: int  # kept, not recounted, so that a stored roll outlives a change of rule


@dataclass(frozen=True)
class Pool(Tally):
    @property
    def size(self) -> int:
        return max(0, min(self.total, limits.POOL))

    def roll(self, dice: Dice, entered: tuple[int, ...] = ()) -> Roll:
        """Faces `entered` from a real table come first, as far as the pool has room."""
        rolled = (dice.randint(1, SIDES) for _ in range(self.size - len(entered)))
        faces = (*entered[: self.size], *rolled)
        return Roll(self, faces, count_successes(faces))
