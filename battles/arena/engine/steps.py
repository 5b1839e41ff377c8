"""What is still to happen. A question can stop play between any two steps, so they are data."""

from enum import StrEnum

from msgspec import Struct

from .powers import Power
from .squares import Heading, Square


class Lean(Struct, frozen=True, omit_defaults=True):
    """An attacker's say in a push: which way, and whether to push less."""

    heading: Heading | None = None
    most: int | None = None


FULL_PUSH = Lean()


class Step(Struct, frozen=True, omit_defaults=True, tag_field="step", tag=str.lower):
    """Stored under its class's name, in lower case: never rename one."""


class PhaseName(StrEnum):
    """Stored by value: never change one."""

    NEXT_TURN = "next turn"
    RESPAWN = "respawn"
    ONGOING = "ongoing damage"
    LAVA = "lava"
    TERRAIN_STRIKES_ONE = "Arwing"
    WHIRLWIND = "whirlwind"
    HAMMER = "Hammer"
    SAVES = "saving throws"
    DURATIONS = "durations"
    GRAVITY = "gravity"
    WHIRLWIND_MOVES = "the whirlwind moves"
    SHIFTING_LANDS = "Shifting Lands"
    ITEM = "item"
    TERRAIN_STRIKES_ALL = "tree"
    TERRAIN_ENDS = "terrain ends"


class Phase(Step, frozen=True):
    moment: PhaseName


class Stride(Step, frozen=True):
    """The rest of a move, which goes on only if the fighter is still at the path's start."""

    fighter: int
    path: tuple[Square, ...]
    provokes: bool = True
    is_crawl: bool = False
    has_arrived: bool = False  # and has yet to provoke by leaving


class Opportunity(Step, frozen=True):
    attacker: int
    target: int


class Unleash(Step, frozen=True):
    """A power, or with none a Poké Ball, once any opportunity attacks are over."""

    fighter: int
    power: Power | None
    aim: Square
    lean: Lean = FULL_PUSH
    charged_to: Square | None = None


class Strike(Step, frozen=True):
    """One attack roll. With no attacker it is the stage's, and `by` gets the credit."""

    power: Power
    target: int
    origin: Square | None = None
    attacker: int | None = None
    by: int | None = None
    lean: Lean = FULL_PUSH
    faces: tuple[int, ...] | None = None  # a burst's damage dice, rolled once
    is_charge: bool = False
    line: tuple[Square, ...] = ()  # after a hit, it repeats while the target is in these


class Shove(Step, frozen=True):
    """Forced movement, along a path that starts with the target's own square."""

    target: int
    path: tuple[Square, ...]
    verb: str
    by: int | None = None
    cannot_catch: bool = False


class Recoil(Step, frozen=True):
    """The end of a dungeoneer's attack, when Failure applies."""

    fighter: int


class Settle(Step, frozen=True):
    """The prone fall out of the air, and the Hammer swings at whoever is new to its aura."""


class PlaceJet(Step, frozen=True):
    pass


AnyStep = Phase | Stride | Opportunity | Unleash | Strike | Shove | Recoil | Settle | PlaceJet
