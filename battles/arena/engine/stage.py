"""The stage as data. The source lost its map, so ours is a reconstruction."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from characters.rules.refusal import Refusal
from characters.rules.words import listed

from .squares import COLUMNS, LEFT, PITS, RIGHT, ROWS, Square, distance, squares

CRATES = 4
JETS = 2
RESPAWNS = range(2, 9)
LONGEST_FLIGHT = 8  # two moves
MAIN_FLOOR = tuple(Square(c, ROWS) for c in range(1, COLUMNS + 1) if c not in PITS)


class Stage(Struct, frozen=True, cache_hash=True):
    name: str
    platforms: tuple[Square, ...]  # plain solid ground; crates and respawns are solid too
    crates: tuple[Square, ...]
    respawns: tuple[Square, ...]
    jets: tuple[Square, ...]

    @property
    def ground(self) -> frozenset[Square]:
        return frozenset((*self.platforms, *self.crates, *self.respawns))

    def problems(self) -> list[str]:
        """Every reason that a match could not be played on it."""
        return list(_problems(self))

    def require_playable(self) -> None:
        if problems := self.problems():
            raise Refusal(" ".join(problems))


STANDARD = Stage(
    "E8M1",
    platforms=squares("D7 D9 H4 H6 H10 H12 L3 L4 L5 L6 L7 L9 L10 L11 L12 L13"),
    crates=squares("H5 D8 H11 L8"),
    respawns=squares("E3 B5 B11 E13"),
    jets=squares("F6 F7 F9 F10"),
)


def runs(ground: Iterable[Square]) -> list[tuple[Square, int]]:
    """Each unbroken row of these squares, as its left end and its length."""
    found, chosen = [], set(ground)
    for start in sorted(square for square in chosen if square.step(LEFT) not in chosen):
        end = start
        while end.step(RIGHT) in chosen:
            end = end.step(RIGHT)
        found.append((start, end.column - start.column + 1))
    return found


def _problems(stage: Stage) -> Iterator[str]:
    ground = stage.ground
    if gaps := set(MAIN_FLOOR) - ground:
        yield f"The main floor must run from L3 to L13, and has a gap at {_named(gaps)}."
    if covers := {square for square in (*ground, *stage.jets) if square.column in PITS}:
        yield f"Columns 1, 2, 14 and 15 are the pits, and must stay open: clear {_named(covers)}."
    if len(stage.crates) != CRATES:
        yield f"Items need exactly {CRATES} crates, and there are {len(stage.crates)}."
    if len(stage.respawns) not in RESPAWNS:
        yield (
            f"A stage needs {RESPAWNS[0]} to {RESPAWNS[-1]} respawn platforms, "
            f"and has {len(stage.respawns)}."
        )
    if (jets := len(runs(stage.jets))) != JETS:
        yield f"Sector Z needs exactly {JETS} jets, each a row of squares, and there are {jets}."
    if stranded := _out_of_reach(ground):
        yield f"Nobody can fly up to {_named(stranded)} in one turn. Add a platform on the way."


def _out_of_reach(ground: frozenset[Square]) -> set[Square]:
    left, reached = set(ground), list(MAIN_FLOOR)
    while reached:
        here = reached.pop()
        near = {square for square in left if distance(here, square) <= LONGEST_FLIGHT}
        left -= near
        reached += near
    return left


def _named(found: Iterable[Square]) -> str:
    return listed(map(str, sorted(found)))
