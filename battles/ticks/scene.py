"""A picture arranged for drawing: who stands where, and what tells lookalikes apart."""

import re
from collections import defaultdict
from dataclasses import dataclass
from itertools import chain

from characters.rules.words import initials

from .engine.picture import Card, Picture, Stop

TINTS = 6
CROWDS = (2, 4, 7)  # the most in a half of the stage, before its fighters are drawn smaller


@dataclass(frozen=True)
class Actor:
    card: Card
    mark: str = ""  # worn by each of several who look alike
    tint: int = 0


@dataclass(frozen=True)
class Scene:
    halves: tuple[list[Actor], list[Actor]]  # facing each other
    sides: list[tuple[str, list[Actor]]]
    track: list[tuple[Stop, tuple[Actor, ...]]]

    @property
    def crowd(self) -> int:
        return sum(max(map(len, self.halves)) > most for most in CROWDS)

    @property
    def bosses(self) -> list[Card]:
        cards = (actor.card for actor in chain(*self.halves))
        return [card for card in cards if card.is_boss and card.lives][:2]


def scene_of(picture: Picture) -> Scene:
    actors = _actors(picture)
    sides = [(name, [actors[card.id] for card in cards]) for name, cards in picture.sides]
    # Questers stand on the left, and a free-for-all splits down the middle. Cards keep that order.
    sides.sort(key=lambda side: side[1][0].card.is_enemy)
    ranks = [side for _, side in sides]
    questers = sum(not side[0].card.is_enemy for side in ranks)
    left = questers if 0 < questers < len(ranks) else (len(ranks) + 1) // 2
    halves = list(chain(*ranks[:left])), list(chain(*ranks[left:]))
    track = [(stop, tuple(actors[card.id] for card in stop.cards)) for stop in picture.track]
    return Scene(halves, sides, track)


def _actors(picture: Picture) -> dict[int, Actor]:
    alike = defaultdict(list)
    for card in picture.cards.values():
        alike[card.portrait_url or (card.figure or _split(card.name)[0], card.colour)].append(card)
    actors = {}
    for cards in alike.values():
        marks = [_split(card.name)[1] or initials(card.name) for card in cards]
        if len(set(marks)) < len(marks):
            marks = [str(place) for place in range(1, len(cards) + 1)]
        for place, (card, mark) in enumerate(zip(cards, marks, strict=True)):
            actors[card.id] = Actor(card, mark, place % TINTS) if len(cards) > 1 else Actor(card)
    return actors


def _split(name: str) -> tuple[str, str]:
    """Its kind, and its number among them."""
    found = re.fullmatch(r"(.*) (?:(\d+)|\(hidden \d+\))", name)
    return (found[1], found[2] or "") if found else (name, "")
