"""The results screen: each fighter's record, and the chart's geometry."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from battles.live.onlookers import Onlooker
from battles.log import history
from battles.log.lines import Line
from characters.rules.words import counted

from .engine.events import Left
from .engine.picture import Card, picture
from .engine.results import Record, Scoreboard
from .engine.state import Phase, State

WIDTH, HEIGHT = 360, 200
LEFT, TOP, RIGHT, BOTTOM = 34, 10, 350, 172
DASHES = ("", "6 3", "2 3", "9 3 2 3")  # to tell apart fighters of one colour


@dataclass(frozen=True)
class Curve:
    card: Card
    path: str
    dashes: str
    falls: list[tuple[int, int]]


@dataclass(frozen=True)
class Place:
    subject: Card
    note: str


def results(onlooker: Onlooker) -> dict[str, Any]:
    cards: dict[int, Card] = {}
    scoreboard = Scoreboard(onlooker.viewer)
    for state, events in history.standing_moves(onlooker.battle):
        for event in events:
            if isinstance(event, Line):
                scoreboard.add_line(state.now, event)
        if state.phase is not Phase.LOBBY and any(isinstance(event, Left) for event in events):
            cards |= picture(state, onlooker.viewer).cards  # the removed still took part
    seen = onlooker.picture
    found = scoreboard.list_records(cards | seen.cards)
    places = _places(found, onlooker.state) if onlooker.battle.result else []
    return {"picture": seen, "records": found, "places": places, **_chart(found)}


def _places(found: list[Record], state: State) -> list[Place]:
    """The side that is left standing, by knock-outs and then by damage; and then the rest.

    On each, summons and removed fighters follow the others. Neither keeps a side standing.
    """
    finishers = {id_ for id_, fighter in state.fighters.items() if fighter.owner is None}
    standing = {r.card.side for r in found if r.card.id in finishers and r.card.lives}

    def get_sort_key(record: Record) -> tuple[int, ...]:
        card = record.card
        return card.side not in standing, card.id not in finishers, -record.knockouts, -record.dealt

    ranked = sorted(found, key=get_sort_key)
    return [Place(r.card, f"{counted(r.knockouts, 'KO')} · {r.dealt} dealt") for r in ranked]


def _chart(found: list[Record]) -> dict[str, Any]:
    points = [point for record in found for point in (*record.hurts.items(), *record.falls)]
    ticks = _scale(max((tick for tick, _ in points), default=0) + 1)
    damages = _scale(max((taken for _, taken in points), default=0))

    def place(tick: int, taken: int) -> tuple[int, int]:
        x = LEFT + (RIGHT - LEFT) * tick // ticks[-1]
        return x, BOTTOM - (BOTTOM - TOP) * taken // damages[-1]

    def curves() -> Iterator[Curve]:
        hurt = [record for record in found if record.hurts or record.falls]
        colours = [record.card.colour for record in hurt]
        for index, record in enumerate(hurt):
            steps = "".join("H{}V{}".format(*place(*point)) for point in record.hurts.items())
            dashes = DASHES[colours[:index].count(record.card.colour) % len(DASHES)]
            falls = [place(*fall) for fall in record.falls]
            yield Curve(record.card, f"M{LEFT} {BOTTOM}{steps}H{RIGHT}", dashes, falls)

    return {
        "frame": {"width": WIDTH, "height": HEIGHT, "left": LEFT, "right": RIGHT, "bottom": BOTTOM},
        "curves": list(curves()),
        "x_marks": [(tick, place(tick, 0)[0]) for tick in ticks],
        "y_marks": [(damage, place(0, damage)[1]) for damage in damages],
    }


def _scale(highest: int) -> list[int]:
    """Round marks from 0 to at least `highest`, in five steps or fewer."""
    steps = (digit * 10**power for power in range(9) for digit in (1, 2, 5))
    step = next(step for step in steps if step * 5 >= highest)
    return list(range(0, max(highest, 1) + step, step))
