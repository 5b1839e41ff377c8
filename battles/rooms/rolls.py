"""The rolls that a line asks for, and how they fell."""

from dataclasses import dataclass
from itertools import accumulate, pairwise
from math import floor

from msgspec import Struct

from characters.rules import limits
from characters.rules.abilities import Ability
from characters.rules.dice import LOWEST_SUCCESS, SIDES, Dice, Pool, Roll, count_successes
from characters.rules.outcomes import Outcome
from characters.rules.refusal import Refusal
from characters.rules.words import counted

from .dice_notation import Expression, get_dice_terms, is_sum_of_dice, roll_expression


class Sum(Struct, frozen=True, omit_defaults=True):
    """The result of a formula. `dropped`, `exploded` and `term_starts` are indexes of `faces`."""

    formula: str
    faces: tuple[int, ...]
    total: int
    successes: int | None = None
    dropped: tuple[int, ...] = ()
    exploded: tuple[int, ...] = ()
    term_starts: tuple[int, ...] = ()  # of each dice term but the first
    is_rounded: bool = False
    scores_successes: bool = False  # the formula has a threshold, as `5d10>=7` has

    def __str__(self) -> str:
        """A dropped die is written `~~1~~`, which the `strike_dropped_dice` filter renders."""
        labels = [str(face) for face in self.faces]
        for index in self.exploded:
            labels[index] += "!"
        for index in self.dropped:
            labels[index] = f"~~{labels[index]}~~"
        bounds = pairwise([0, *self.term_starts, len(labels)])
        terms = " ".join(f"({', '.join(labels[start:end])})" for start, end in bounds)
        scored = "" if self.successes is None else f": {_successes(self.successes)}"
        return f"{self.formula} {terms}{scored}{', rounded down' * self.is_rounded}"


class Rolled(Struct, frozen=True, omit_defaults=True):
    """A pool or a sum."""

    roll: Roll | None = None
    sum: Sum | None = None
    target: int | None = None
    mark: str = ""  # what stands for it among the words, if anything does

    @property
    def score(self) -> int:
        if self.sum:
            return (self.sum.successes or 0) if self.sum.scores_successes else self.sum.total
        assert self.roll
        return self.roll.successes

    @property
    def outcome(self) -> Outcome | None:
        return None if self.target is None else Outcome(self.score, self.target)

    @property
    def gist(self) -> str:
        if self.sum:
            return f"{self.sum.formula}: {self.score}"
        assert self.roll
        return f"{self.roll.pool.parts[0].source}: {_successes(self.score)}"


@dataclass(frozen=True)
class AskedPool:
    of: int | Ability
    changes: tuple[int, ...] = ()
    target: int | None = None
    about: str = ""  # the words that may name a specialty
    mark: str = ""

    def roll(self, pool: Pool, dice: Dice) -> Rolled:
        for change in self.changes:
            pool = pool.plus("typed", change)
        if pool.total > limits.POOL:
            raise Refusal(f"A pool holds at most {limits.POOL} dice.")
        return Rolled(pool.roll(dice), target=self.target, mark=self.mark)


@dataclass(frozen=True)
class AskedSum:
    formula: str
    expression: Expression
    at_least: int | None = None
    target: int | None = None
    mark: str = ""

    def roll(self, dice: Dice) -> Rolled:
        value, groups = roll_expression(self.expression, dice)
        rolled = [die for group in groups for die in group]
        found = Sum(
            self.formula,
            tuple(die.face for die in rolled),
            floor(value),
            self._successes([die.face for die in rolled if not die.is_dropped]),
            dropped=tuple(index for index, die in enumerate(rolled) if die.is_dropped),
            exploded=tuple(index for index, die in enumerate(rolled) if die.has_exploded),
            term_starts=tuple(accumulate(map(len, groups[:-1]))),
            is_rounded=not value.is_integer(),
            scores_successes=self.at_least is not None,
        )
        return Rolled(sum=found, target=self.target, mark=self.mark)

    def _successes(self, faces: list[int]) -> int | None:
        is_a_pool = is_sum_of_dice(self.expression, allow_modifiers=True) and all(
            term.sides == SIDES for term in get_dice_terms(self.expression)
        )
        if is_a_pool and self.at_least in (None, LOWEST_SUCCESS):
            return count_successes(faces)
        return None if self.at_least is None else sum(face >= self.at_least for face in faces)


Asked = AskedPool | AskedSum


def _successes(amount: int) -> str:
    return counted(amount, "success", "successes")
