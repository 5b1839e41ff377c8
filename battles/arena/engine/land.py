"""The stage as it lies just now, with whatever Shifting Lands and the GM have added."""

from enum import StrEnum
from functools import cached_property, lru_cache

from msgspec import Struct

from .squares import ROWS, SQUARES, Square, between, crossings, distance, square, within
from .stage import Stage

LAVA_TOP = square("I1").row
TREE = frozenset(s for s in SQUARES if 6 <= s.column <= 8 and s.row >= LAVA_TOP)
WHIRLWIND_START = square("L8").column
WHIRLWIND_HEIGHT = 3
WHIRLWIND_STRIDE = 3


class Terrain(StrEnum):
    ZEBES = "Planet Zebes"
    DREAM_LAND = "Dream Land"
    SECTOR_Z = "Sector Z"
    HYRULE = "Hyrule Castle"


class Scenery(Struct, frozen=True, omit_defaults=True, cache_hash=True):
    terrain: Terrain | None = None
    jets: tuple[Square, ...] = ()
    whirlwind: int = 0  # its column
    ledges: tuple[Square, ...] = ()  # the GM's solid ground
    rubble: tuple[Square, ...] = ()  # the GM's difficult terrain

    @property
    def cleared(self) -> Scenery:
        """Once the terrain has gone. What the GM added stays."""
        return Scenery(ledges=self.ledges, rubble=self.rubble)


class Land:
    def __init__(self, stage: Stage, scenery: Scenery) -> None:
        is_flooded = scenery.terrain is Terrain.ZEBES
        self.lava = frozenset(s for s in SQUARES if is_flooded and s.row >= LAVA_TOP)
        self.tree = TREE if scenery.terrain is Terrain.DREAM_LAND else frozenset()
        self.whirlwind = frozenset(
            s for s in SQUARES if s.column == scenery.whirlwind and s.row > ROWS - WHIRLWIND_HEIGHT
        )
        self.floors = stage.ground.union(scenery.jets, scenery.ledges) - self.lava
        self.solid = self.floors | self.lava
        self.difficult = self.lava.union(self.tree, self.whirlwind, scenery.rubble)

    def crosses_floor(self, a: Square, b: Square) -> bool:
        return any(map(self.floors.issuperset, crossings(a, b)))

    def has_sight(self, a: Square, b: Square) -> bool:
        if not self.whirlwind or distance(a, b) <= 1:
            return True
        return self.whirlwind.isdisjoint((a, b, *between(a, b)))

    def has_effect(self, a: Square, b: Square) -> bool:
        """Line of effect. An adjacent square can always be targeted."""
        return distance(a, b) <= 1 or (self.has_sight(a, b) and not self.crosses_floor(a, b))

    def landing(self, start: Square) -> Square | None:
        """Where a fall from here ends, or None in a pit."""
        below = (Square(start.column, row) for row in range(start.row, ROWS + 1))
        return next((square for square in below if square in self.solid), None)

    @cached_property
    def steps(self) -> dict[Square, list[tuple[Square, int, int]]]:
        """From each square: a neighbour, what the step costs, and how much of that is flown."""
        return {
            start: [self._step(start, end) for end in within(start, 1) if end != start]
            for start in SQUARES
        }

    def _step(self, start: Square, end: Square) -> tuple[Square, int, int]:
        cost = 1 + (end in self.difficult)
        return end, cost, 0 if start in self.solid and end in self.solid else cost


land_of = lru_cache(maxsize=64)(Land)
