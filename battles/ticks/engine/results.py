"""Each fighter's part in a battle, from the lines that a viewer may read."""

from collections import defaultdict
from dataclasses import dataclass, field
from fractions import Fraction

from battles.log.lines import Line, LineKind, Viewer
from characters.rules.odds import SUCCESSES_PER_DIE

from .picture import Card


@dataclass
class Totals:
    dealt: int = 0
    taken: int = 0
    knockouts: int = 0
    dice: int = 0
    successes: int = 0
    hurts: dict[int, int] = field(default_factory=dict)  # by tick, all taken by its end
    falls: list[tuple[int, int]] = field(default_factory=list)

    @property
    def expected(self) -> Fraction:
        return self.dice * SUCCESSES_PER_DIE

    @property
    def luck(self) -> Fraction:
        return self.successes - self.expected


@dataclass(kw_only=True)
class Record(Totals):
    card: Card


class Scoreboard:
    """Adds up lines one at a time, so that a long log is never in memory."""

    def __init__(self, viewer: Viewer) -> None:
        self._viewer = viewer
        self._totals: dict[int | None, Totals] = defaultdict(Totals)  # None is a hazard, or nobody
        self._last_hit_by: dict[int | None, Totals] = {}

    def add_line(self, tick: int, line: Line) -> None:
        """A knock-out counts for whoever last hit the fallen, unless the GM or the fallen itself
        has had a hand in it since. Those lines name one fighter as both actor and target.
        """
        if not self._viewer.may_see(line.audience):
            return
        actor, target = self._totals[line.fighter], self._totals[line.target]
        if line.damage:
            target.taken += line.damage - line.overkill
            target.hurts[tick] = target.taken
        if actor is target and (line.damage or line.kind is LineKind.GM):
            self._last_hit_by.pop(line.target, None)
        elif line.damage or line.kind is LineKind.HIT:
            self._last_hit_by[line.target] = actor
            actor.dealt += line.damage - line.overkill
        if line.kind is LineKind.KNOCKOUT and line.fighter is not None:
            actor.falls.append((tick, actor.taken))
            if victor := self._last_hit_by.pop(line.fighter, None):
                victor.knockouts += 1
        for detail in line.details:
            if detail.roll and self._viewer.may_see(detail.audience):
                self._totals[detail.fighter].dice += len(detail.roll.faces)
                self._totals[detail.fighter].successes += detail.roll.successes

    def list_records(self, cards: dict[int, Card]) -> list[Record]:
        return [Record(card=card, **vars(self._totals[id_])) for id_, card in cards.items()]
