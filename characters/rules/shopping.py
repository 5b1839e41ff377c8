"""What a purchase costs, what stands in its way, and the random item."""

from collections.abc import Collection
from dataclasses import dataclass
from fractions import Fraction

from .catalogue import Ware
from .dice import Dice
from .gear import Design, Kind
from .sheet import Sheet
from .words import counted, halves


@dataclass(frozen=True)
class Price:
    """A sum to pay, or what a Quester has to pay it with."""

    coins: int = 0
    tokens: int = 0

    def __str__(self) -> str:
        if self.tokens:
            return counted(self.tokens, "Wario Token")
        return counted(self.coins, "coin") if self.coins else "nothing"

    @property
    def amount(self) -> int:
        """A price is in coins or in tokens, never both."""
        return self.coins + self.tokens

    def shortfall(self, purse: Price) -> str | None:
        if self.tokens > purse.tokens:
            return f"Needs {counted(self.tokens - purse.tokens, 'more Wario Token')}."
        if self.coins > purse.coins:
            return f"Needs {counted(self.coins - purse.coins, 'more coin')}."
        return None


def price_of(ware: Ware, count: int = 1) -> Price | None:
    """None if the shop does not sell it."""
    if ware.design.kind is Kind.BADGE:
        return Price(tokens=ware.design.tokens * count)
    return None if ware.coins is None else Price(coins=ware.coins * count)


def obstacle(ware: Ware, count: int, purse: Price | None, *, owned: bool = False) -> str | None:
    """Why so many cannot be bought. Without a purse, why nobody could buy them."""
    price = price_of(ware, count)
    if ware.design.kind is Kind.BADGE and (owned or count > 1):
        return "A second copy of a badge would add nothing."
    if price is None or ware.hidden or ware.retired:
        return "Not for sale."
    if ware.stock is not None and count > ware.stock:
        return f"Only {ware.stock} left." if ware.stock else "Sold out."
    return price.shortfall(purse) if purse else None


def bp_shortfall(sheet: Sheet, badge: Design) -> str | None:
    """Why this badge would not fit beside those that are equipped."""
    free = sheet.bp.total - sheet.bp_used
    return f"Takes {badge.bp} BP to wear, with {halves(free)} free." if badge.bp > free else None


def lot(design: Design, count: int) -> str:
    return f"{count} × {design.name}" if count > 1 else design.name


def roll_face(faces: Collection[int], dice: Dice) -> int:
    """Roll the d10. Picking among the faces that hold an item equals rerolling the blank ones."""
    return sorted(faces)[dice.randint(1, len(faces)) - 1]


def face_chance(ware: Ware, faces: Collection[int]) -> Fraction:
    return Fraction(len(ware.faces), len(faces))
