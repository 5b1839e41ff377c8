"""The grid, seen from the side: columns 1 to 15, and rows A (the top) to L."""

import re
from fractions import Fraction
from functools import cache
from math import floor
from typing import NamedTuple

from characters.rules.refusal import Refusal

COLUMNS = 15
ROW_NAMES = "ABCDEFGHIJKL"
ROWS = len(ROW_NAMES)
PITS = (1, 2, 14, 15)
SPELLING = r"([A-La-l]) ?(1[0-5]|[1-9])"
HOW_TO_NAME = "Give its row and column, from A1 to L15."

Heading = tuple[int, int]  # columns to the right, rows down
LEFT, RIGHT = (-1, 0), (1, 0)
HEADINGS: dict[str, Heading] = {
    "left": LEFT,
    "right": RIGHT,
    "up": (0, -1),
    "down": (0, 1),
    "up-left": (-1, -1),
    "up-right": (1, -1),
    "down-left": (-1, 1),
    "down-right": (1, 1),
}


class Square(NamedTuple):
    column: int
    row: int

    def __str__(self) -> str:
        return f"{ROW_NAMES[self.row - 1]}{self.column}"

    @property
    def is_on_map(self) -> bool:
        return 1 <= self.column <= COLUMNS and 1 <= self.row <= ROWS

    def step(self, heading: Heading) -> Square:
        return Square(self.column + heading[0], self.row + heading[1])


SQUARES = tuple(Square(c, r) for r in range(1, ROWS + 1) for c in range(1, COLUMNS + 1))


def square(name: str) -> Square:
    if not (found := re.fullmatch(SPELLING, name.strip())):
        raise Refusal(f"“{name.strip()[:20]}” is not a square. {HOW_TO_NAME}")
    return Square(int(found[2]), ROW_NAMES.index(found[1].upper()) + 1)


def squares(names: str) -> tuple[Square, ...]:
    return tuple(map(square, names.split()))


@cache
def distance(a: Square, b: Square) -> int:
    """Diagonals cost 1."""
    return max(abs(a.column - b.column), abs(a.row - b.row))


def heading_to(a: Square, b: Square) -> Heading:
    return (b.column > a.column) - (b.column < a.column), (b.row > a.row) - (b.row < a.row)


def within(centre: Square, reach: int) -> tuple[Square, ...]:
    return tuple(other for other in SQUARES if distance(centre, other) <= reach)


@cache
def crossings(a: Square, b: Square) -> tuple[frozenset[Square], ...]:
    """At each row's lower edge, the squares that must all have a floor to block the line.

    That is one square, or two where the line meets a corner: touching a floor's end is free.
    """
    found = []
    for row in range(min(a.row, b.row), max(a.row, b.row)):
        x = a.column + Fraction(
            (b.column - a.column) * (2 * (row - a.row) + 1), 2 * (b.row - a.row)
        )
        columns = (floor(x), floor(x) + 1) if x.denominator == 2 else (round(x),)
        found.append(frozenset(Square(column, row) for column in columns))
    return tuple(found)


def between(a: Square, b: Square) -> frozenset[Square]:
    """The squares whose insides the line from centre to centre passes through."""
    across, down = b.column - a.column, b.row - a.row
    return frozenset(
        Square(column, row)
        for column in range(min(a.column, b.column), max(a.column, b.column) + 1)
        for row in range(min(a.row, b.row), max(a.row, b.row) + 1)
        if 2 * abs((column - a.column) * down - (row - a.row) * across) < abs(across) + abs(down)
    ) - {a, b}
