"""A recipe is a move with two or three numbers to set. It is data, and runs as any move does."""

import dataclasses
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import msgspec

from . import limits
from .effects import Effect
from .gear import Design, Kind
from .moves import Move
from .words import normalize_for_search


@dataclass(frozen=True)
class Dial:
    """One number in a move. A negative one, such as a faster Speed, is set by its size."""

    label: str
    paths: tuple[str, ...]  # each place that holds it, as in "effects.0.amount"
    most: int = limits.DAMAGE
    least: int = 1

    def read(self, move: Move) -> int | None:
        """None if the move's parts have been changed so that it has no such number."""
        found: Any = move
        for name in self.paths[0].split("."):
            found = _inside(found, name)
        return abs(found) if isinstance(found, int) else None

    def turned(self, move: Move, number: int) -> Move:
        for path in self.paths:
            move = _with(move, path.split("."), number)
        return move


def _inside(whole: Any, name: str) -> Any:
    if name.isdigit():
        return whole[int(name)] if whole and int(name) < len(whole) else None
    return getattr(whole, name, None)


def _with(whole: Any, path: list[str], number: int) -> Any:
    if not path:
        return -number if whole < 0 else number
    name, *rest = path
    part = _with(_inside(whole, name), rest, number)
    if name.isdigit():
        return (*whole[: int(name)], part, *whole[int(name) + 1 :])
    replace: Any = (
        msgspec.structs.replace if isinstance(whole, msgspec.Struct) else dataclasses.replace
    )
    return replace(whole, **{name: part})


@dataclass(frozen=True)
class Recipe:
    move: Move  # named for the recipe, at its usual numbers
    summary: str  # in a player's words
    dials: tuple[Dial, ...]
    hints: tuple[str, ...] = ()  # the beginnings of words that suggest it

    @classmethod
    def kept(cls, name: str, summary: str, move: Move) -> Recipe:
        """One of a campaign's own, from any move."""
        attack = dataclasses.replace(move.attack, name=name, identity="")
        return cls(Move(attack, move.effects, name), summary, dials_in(move))

    @property
    def name(self) -> str:
        return self.move.name

    def made(self, name: str, numbers: Mapping[str, int] | None = None) -> Move:
        """`numbers` are by their dials' labels."""
        move = self.move.named(name)
        for dial in self.dials:
            if numbers and dial.label in numbers:
                move = dial.turned(move, numbers[dial.label])
        return move

    def as_gear(self, kind: Kind) -> Design | None:
        """None if that kind of gear cannot do what it does."""
        attack, effects = self.move.attack, self.move.effects
        if kind is Kind.BADGE or (kind is Kind.ITEM and attack.delivery.answers):
            return None
        if any(effect.objection(**kind.can(attacks=True)) for effect in effects):
            return None
        if kind is Kind.ITEM:  # which counts its own uses
            attack = _with(attack, ["delivery", "uses"], 0)
        return Design(kind, self.name, effects, attack)

    def fits(self, move: Move) -> bool:
        """Whether the move still has this recipe's parts, so that its dials mean what they say."""
        parts = [[(e.does, e.when) for e in each.effects] for each in (move, self.move)]
        has_same_targets = all(
            effect.whom is own.whom or (_is_aimed(effect, move) and _is_aimed(own, self.move))
            for effect, own in zip(move.effects, self.move.effects, strict=False)
        )
        return (
            parts[0] == parts[1]
            and has_same_targets
            and all(dial.read(move) is not None for dial in self.dials)
        )


def _is_aimed(effect: Effect, move: Move) -> bool:
    return effect.whom is effect.get_default_target(move.attack.delivery)


DAMAGE = Dial("Damage", ("attack.damage",), least=0)
SPEED = Dial("Speed", ("attack.speed",), limits.SPEED)
REST = Dial("Turns of rest between uses", ("attack.delivery.rest",), limits.TURNS, least=0)


def amount_label(effect: Effect) -> str:
    return f"Strength of {effect.condition.name}" if effect.condition else effect.kind.label


def dials_in(move: Move) -> tuple[Dial, ...]:
    """The three numbers that matter most, in a move that follows no recipe."""
    amounts = {
        amount_label(effect): Dial(amount_label(effect), (f"effects.{place}.amount",))
        for place, effect in reversed(list(enumerate(move.effects)))
        if effect.amount
    }
    damage = [DAMAGE] if move.attack.damage else []
    return (*damage, *reversed(amounts.values()), SPEED)[:3]


def suggested(words: str, recipes: Iterable[Recipe], most: int = 3) -> list[Recipe]:
    """Those that a move's name and description bring to mind, the likeliest first."""
    text = " ".join(re.findall(r"\w+", normalize_for_search(words)))

    def score(recipe: Recipe) -> int:
        hints = {*recipe.hints, " ".join(re.findall(r"\w+", normalize_for_search(recipe.name)))}
        return sum(f" {hint}" in f" {text} " for hint in hints if hint)

    return sorted(filter(score, recipes), key=score, reverse=True)[:most]
