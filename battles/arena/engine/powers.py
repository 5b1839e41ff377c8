"""A power, built from parts. Terrain, items and Pokémon attack with the same parts."""

import re
from enum import StrEnum
from typing import Self

from msgspec import Struct

from characters.rules.refusal import Refusal
from characters.rules.words import signed


class ActionType(StrEnum):
    """From the greatest to the least."""

    STANDARD = "standard"
    MOVE = "move"
    MINOR = "minor"
    FREE = "free"


class Use(StrEnum):
    AT_WILL = "at will"
    ENCOUNTER = "encounter"
    DAILY = "daily"


class Reach(StrEnum):
    MELEE = "melee"
    RANGED = "ranged"
    CLOSE = "close burst"
    AREA = "area burst"
    SELF = "personal"


class Whom(StrEnum):
    ENEMIES = "enemies"
    EVERYONE = "any creature"
    ALLIES = "you or allies"


class Defence(StrEnum):
    AC = "AC"
    FORTITUDE = "Fortitude"
    REFLEX = "Reflex"
    WILL = "Will"


class Condition(StrEnum):
    PRONE = "prone"
    DAZED = "dazed"
    SLOWED = "slowed"
    IMMOBILIZED = "immobilized"
    WEAKENED = "weakened"
    MARKED = "marked"
    STUNNED = "stunned"
    UNCONSCIOUS = "unconscious"


class Until(StrEnum):
    USERS_END = "until the end of the user’s next turn"
    USERS_START = "until the start of the user’s next turn"
    TARGETS_END = "until the end of the target’s next turn"
    SAVE = "save ends"
    RESPAWN = "until the next respawn"


class Amount(Struct, frozen=True, omit_defaults=True):
    """Dice and a number, such as 1d8+4."""

    count: int = 0
    sides: int = 0
    plus: int = 0

    @classmethod
    def read(cls, text: str) -> Self:
        plain = "".join(text.lower().replace("−", "-").split())
        if re.fullmatch(r"[0-9]{1,2}", plain):
            return cls(plus=int(plain))
        if found := re.fullmatch(r"([1-9]|10)?d(4|6|8|10|12|20)([-+][0-9]{1,2})?", plain):
            return cls(int(found[1] or 1), int(found[2]), int(found[3] or 0))
        raise Refusal(
            "Write dice as in 2d6+3, or a number up to 99. "
            "Up to 10 dice, with 4, 6, 8, 10, 12 or 20 sides."
        )

    def __bool__(self) -> bool:
        return bool(self.count or self.plus)

    def __str__(self) -> str:
        if not self.count:
            return str(self.plus)
        return f"{self.count}d{self.sides}{signed(self.plus) if self.plus else ''}"

    @property
    def least(self) -> int:
        return self.count + self.plus

    @property
    def most(self) -> int:
        return self.count * self.sides + self.plus


class Power(Struct, frozen=True, omit_defaults=True):
    name: str
    action: ActionType = ActionType.STANDARD
    use: Use = Use.AT_WILL
    uses: int = 1  # of an encounter or a daily power
    points: int = 0  # power points that it costs
    reach: Reach = Reach.MELEE
    range: int = 1
    burst: int = 0
    whom: Whom = Whom.ENEMIES
    defence: Defence | None = None  # with none, it needs no roll
    bonus: int = 0
    damage: Amount = Amount()
    damage_type: str = ""
    sneak: Amount = Amount()  # more damage with combat advantage
    half_on_miss: bool = False
    push: int = 0
    pull: int = 0
    slide: int = 0
    shift: int = 0  # the user's, afterwards
    teleport: int = 0
    conditions: tuple[Condition, ...] = ()
    ongoing: int = 0
    until: Until = Until.USERS_END
    # Boons. A helpful power gives them to its targets, and an attack to its user on a hit.
    surge: bool = False
    heal: Amount = Amount()
    temp_hp: int = 0
    resist: int = 0
    guard: int = 0  # to all defenses
    text: str = ""
    # What only the stage's items do.
    escalates: bool = False
    pushes_on_miss: bool = False
    anchors: bool = False

    @property
    def is_helpful(self) -> bool:
        """Whether it gives its targets its boons, and does nothing else to them."""
        if self.reach is Reach.SELF or self.whom is Whom.ALLIES:
            return True
        hinders = self.conditions or self.push or self.pull or self.slide
        return self.boosts_any_creature and not hinders

    @property
    def boosts_any_creature(self) -> bool:
        """Whether it is no attack, and has boons for whichever creature it is aimed at."""
        has_boons = self.surge or self.heal or self.temp_hp or self.resist or self.guard
        is_attack = self.defence or self.damage or self.ongoing
        return self.whom is Whom.EVERYONE and bool(has_boons) and not is_attack

    @property
    def is_melee(self) -> bool:
        return self.reach is Reach.MELEE

    @property
    def is_burst(self) -> bool:
        return self.reach in (Reach.CLOSE, Reach.AREA)

    @property
    def provokes(self) -> bool:
        return self.reach in (Reach.RANGED, Reach.AREA)


SECOND_WIND = Power(
    "Second wind",
    use=Use.ENCOUNTER,
    reach=Reach.SELF,
    surge=True,
    guard=2,
    until=Until.USERS_START,
)
