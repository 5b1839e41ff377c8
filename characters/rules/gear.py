"""What a badge, an item or a weapon is."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import TypedDict

from .attacks import Attack, describe
from .effects import Effect
from .specialties import weapon_identity


class Can(TypedDict):
    """What `Effect.objection` asks about an effect's bearer."""

    worn: bool
    used: bool
    hits: bool


class Kind(StrEnum):
    BADGE = "badge"
    ITEM = "item"
    WEAPON = "weapon"

    @property
    def label(self) -> str:
        return self.value.title()

    def can(self, *, attacks: bool) -> Can:
        """A badge hits whenever its wearer does."""
        is_badge = self is Kind.BADGE
        return {"worn": self is not Kind.ITEM, "used": not is_badge, "hits": attacks or is_badge}


@dataclass(frozen=True)
class Design:
    """Everything about a piece of gear but its price in coins, which is the shop's."""

    kind: Kind
    name: str
    effects: tuple[Effect, ...] = ()
    attack: Attack | None = None
    tokens: int = 0
    bp: int = 0
    uses: int = 1
    description: str = ""

    def named(self, name: str) -> Design:
        """Its attack goes by the same name."""
        return replace(self, name=name, attack=self.attack and replace(self.attack, name=name))

    @property
    def sentences(self) -> list[str]:
        use = "Attack" if self.attack and self.attack.is_attack else "Use"
        attack = [f"{use}: {describe(self.attack)}."] if self.attack else []
        other = [self.attack.other_sentence] if self.attack and self.attack.other else []
        uses = [f"{self.uses} uses."] if self.uses > 1 else []
        description = [self.description] if self.description else []
        terms = self.attack.terms if self.attack else []
        return [*attack, *other, *terms, *map(str, self.effects), *uses, *description]

    def of_lineage(self, lineage: str) -> Design:
        """A weapon as its owner has it, which a specialty can point at."""
        if not (self.attack and self.kind is Kind.WEAPON):
            return self
        return replace(self, attack=replace(self.attack, identity=weapon_identity(lineage)))

    def pieces(self, uses: int) -> int:
        """How many of these hold so many uses. A part-used one counts."""
        return -(-uses // self.uses)
