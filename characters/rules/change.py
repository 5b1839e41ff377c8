"""One change to what a Quester has, in words."""

from dataclasses import dataclass, field
from fractions import Fraction

from .gear import Design
from .sheet import Growth
from .words import counted, listed


@dataclass(frozen=True)
class Change:
    coins: int = 0
    exp: Fraction = Fraction()
    tokens: int = 0
    growth: Growth = field(default_factory=Growth)
    gear: Design | None = None
    uses: int = 0

    @property
    def gains(self) -> list[str]:
        return self._amounts(1) + [f"the specialty {s}" for s in self.growth.specialties]

    @property
    def losses(self) -> list[str]:
        return self._amounts(-1) + [f"the specialty {s}" for s in self.growth.dropped]

    def __str__(self) -> str:
        sides = [("Gained", self.gains), ("Lost", self.losses)]
        return " ".join(f"{verb} {listed(things)}." for verb, things in sides if things)

    def _amounts(self, sign: int) -> list[str]:
        amounts: list[tuple[int | Fraction, str, str]] = [
            (self.coins, "coin", "coins"),
            (self.exp, "EXP", "EXP"),
            (self.tokens, "Wario Token", "Wario Tokens"),
            (self.growth.hp, "HP", "HP"),
            (self.growth.bp, "BP", "BP"),
        ]
        for ability, levels in self.growth.levels.items():
            amounts.append((levels, f"level of {ability.label}", f"levels of {ability.label}"))
        if gear := self.gear:
            pieces, loose_uses = divmod(self.uses, gear.uses)
            if loose_uses:
                amounts.append((self.uses, f"use of {gear.name}", f"uses of {gear.name}"))
            else:
                amounts.append((pieces, f"× {gear.name}", f"× {gear.name}"))
        return [counted(n * sign, one, many) for n, one, many in amounts if n * sign > 0]
