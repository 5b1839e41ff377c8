"""When a part of a move applies: "only if the target is Asleep"."""

from collections.abc import Collection
from enum import StrEnum
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from .words import folded


class Whom(StrEnum):
    """In a reaction, the target is whoever caused it."""

    SELF = "self"
    TARGET = "target"

    @property
    def whose(self) -> str:
        return "your" if self is Whom.SELF else "the target’s"

    def do(self, verb: str) -> str:
        """For example: "you take", or "the target takes"."""
        return f"you {verb}" if self is Whom.SELF else f"the target {verb}s"


class Plight(NamedTuple):
    """What a proviso can ask about a fighter."""

    damage: int = 0
    conditions: Collection[str] = ()  # their names, folded
    charges: int = 0


class Proviso(Struct, frozen=True, omit_defaults=True, cache_hash=True):
    """All that is filled in must hold."""

    about: Whom = Whom.SELF  # whom the next three ask about
    has: str = ""  # a condition's name
    lacks: str = ""
    past: int = 0  # at least this much damage
    tag: str = ""  # of the attack in question
    margin: int = 0
    lowest: int = 0  # and highest: faces of the move's own die
    highest: int = 0

    def __bool__(self) -> bool:
        return self.asks_about_a_fighter or self.asks_about_the_attack

    def __str__(self) -> str:
        have = "you have" if self.about is Whom.SELF else "the target has"
        faces = f"{self.lowest} to {self.highest}" if self.highest > self.lowest else self.lowest
        clauses = [
            (self.lowest, f"the die shows {faces}"),
            (self.has, f"{have} the condition {self.has}"),
            (self.lacks, f"{self.about.do('lack')} the condition {self.lacks}"),
            (self.past, f"{have} taken {self.past} damage or more"),
            (self.tag, f"the attack is tagged {self.tag}"),
            (self.margin, f"the margin is {self.margin} or more"),
        ]
        return " and ".join(clause for is_asked, clause in clauses if is_asked)

    @property
    def asks_about_a_fighter(self) -> bool:
        return bool(self.has or self.lacks or self.past)

    @property
    def asks_about_the_attack(self) -> bool:
        return bool(self.tag or self.margin or self.lowest)

    @property
    def about_the_attack(self) -> Proviso:
        return replace(self, about=Whom.SELF, has="", lacks="", past=0)

    def is_met_by(self, plight: Plight | None) -> bool:
        if not self.asks_about_a_fighter:
            return True
        return (
            plight is not None
            and plight.damage >= self.past
            and (not self.has or folded(self.has) in plight.conditions)
            and folded(self.lacks) not in plight.conditions
        )

    def shows(self, face: int) -> bool:
        return not self.lowest or self.lowest <= face <= max(self.lowest, self.highest)


NO_PROVISO = Proviso()
