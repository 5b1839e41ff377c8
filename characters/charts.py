"""Where things go in the site's SVG charts. Places are percentages, so that text keeps its size."""

from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from itertools import count
from math import ceil

MOST_MARKS = 6  # along an axis
MOST_LABELS = 11  # columns whose words fit side by side on a phone
_FLOOR, _HEIGHT = 86, 76  # of the columns, leaving room for words below and above


def _place(percent: Fraction) -> str:
    return f"{float(percent):.2f}%"


@dataclass(frozen=True)
class Scale:
    """An axis from 0 to a round number."""

    step: int
    top: int

    @classmethod
    def reaching(cls, most: Decimal) -> Scale:
        steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
        step = next(step for step in steps if step * MOST_MARKS >= most)
        return cls(step, step * max(1, ceil(most / step)))

    @property
    def marks(self) -> range:
        return range(0, self.top + 1, self.step)

    def place(self, value: Fraction | Decimal | int) -> str:
        return _place(100 * Fraction(value) / self.top)


@dataclass(frozen=True)
class Column:
    label: str
    chance: Fraction
    is_lit: bool
    at_least: Fraction | None = None  # the chance of this or better


@dataclass(frozen=True)
class ColumnChart:
    title: str
    axis: str
    lit: str  # what a lit column means
    columns: list[Column]

    @property
    def is_roomy(self) -> bool:
        return len(self.columns) <= MOST_LABELS

    @property
    def is_cumulative(self) -> bool:
        return any(column.at_least is not None for column in self.columns)

    @property
    def shapes(self) -> list[dict[str, object]]:
        tallest = max(column.chance for column in self.columns) or 1
        width = Fraction(100, len(self.columns))
        every = 1 if self.is_roomy else ceil(len(self.columns) / MOST_MARKS)
        shapes = []
        for index, column in enumerate(self.columns):
            height = _HEIGHT * column.chance / tallest
            shapes.append(
                {
                    "column": column,
                    "x": _place(width * index + width / 10),
                    "middle": _place(width * index + width / 2),
                    "width": _place(width * 4 / 5),
                    "y": _place(_FLOOR - height),
                    "height": _place(height),
                    "is_labelled": index % every == 0,
                }
            )
        return shapes
