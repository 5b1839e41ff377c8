"""A number that remembers where it came from."""

from dataclasses import dataclass
from typing import Self

from .words import halves, signed


@dataclass(frozen=True)
class Part:
    source: str
    amount: int


@dataclass(frozen=True)
class Tally:
    parts: tuple[Part, ...]

    @classmethod
    def of(cls, source: str, amount: int) -> Self:
        return cls((Part(source, amount),))

    def plus(self, source: str, amount: int) -> Self:
        return type(self)((*self.parts, Part(source, amount))) if amount else self

    @property
    def total(self) -> int:
        return sum(part.amount for part in self.parts)

    @property
    def why(self) -> str:
        """For example: "Melee attack 5, −1 second attack"."""
        base, *changes = self.parts
        words = [f"{signed(part.amount)} {part.source}" for part in changes]
        return ", ".join([f"{base.source} {halves(base.amount)}", *words])
