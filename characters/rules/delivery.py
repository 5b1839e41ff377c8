"""Whom a move is for, what it rolls, and how often it can be used."""

from enum import StrEnum

from msgspec import Struct

from .abilities import Ability
from .provisos import NO_PROVISO, Proviso
from .words import counted, listed

# A Melee attack is tagged "melee", and a Ranged one "projectile", unless it has either tag.
MELEE_TAG, PROJECTILE, NOT_THROWN = "melee", "projectile", "no projectile"
TAGS = (MELEE_TAG, PROJECTILE, NOT_THROWN, "energy", "fire")  # the GM may use any other word


class Aim(StrEnum):
    """For several foes, an attack aims at one and has the trait Several targets."""

    FOE = "foe"
    RANDOM_FOE = "random_foe"
    EVERYONE_ELSE = "everyone_else"
    SELF = "self"
    ALLY = "ally"
    SELF_OR_ALLY = "self_or_ally"
    ALL_ALLIES = "all_allies"

    @property
    def label(self) -> str:
        return _AIMS[self]

    @property
    def is_friendly(self) -> bool:
        return self in (Aim.SELF, Aim.ALLY, Aim.SELF_OR_ALLY, Aim.ALL_ALLIES)

    @property
    def is_picked(self) -> bool:
        return self in (Aim.FOE, Aim.ALLY, Aim.SELF_OR_ALLY)


_AIMS = {
    Aim.FOE: "a foe",
    Aim.RANDOM_FOE: "a random foe",
    Aim.EVERYONE_ELSE: "everyone else",
    Aim.SELF: "yourself",
    Aim.ALLY: "an ally",
    Aim.SELF_OR_ALLY: "yourself or an ally",
    Aim.ALL_ALLIES: "your whole side",
}


class Method(StrEnum):
    """How a move finds out whether it works."""

    ATTACK = "attack"
    TEST = "test"
    CONTEST = "contest"
    CERTAIN = "certain"

    @property
    def label(self) -> str:
        return _METHODS[self]


_METHODS = {
    Method.ATTACK: "An attack, which is defended against",
    Method.TEST: "A test against a target number",
    Method.CONTEST: "A roll against the target’s ability",
    Method.CERTAIN: "No roll",
}


class Delivery(Struct, frozen=True, omit_defaults=True, cache_hash=True):
    aim: Aim = Aim.FOE
    method: Method = Method.ATTACK
    needs: int = 1  # for a test
    against: Ability = Ability.WILL  # for a contest
    tags: tuple[str, ...] = ()
    wind_up: int = 0  # the ticks until it lands, unless its user is hit first
    answers: str = ""  # it is no action, but a defense against attacks with this tag
    rest: int = 0  # its user's turns that must pass between uses
    uses: int = 0  # 0 for no limit
    is_per_life: bool = True  # or else for the whole battle
    only: Proviso = NO_PROVISO

    @property
    def is_limited(self) -> bool:
        return bool(self.rest or self.uses)

    @property
    def landing(self) -> str:
        return f"Lands {counted(self.wind_up, 'tick')} later, unless you are hit first."

    @property
    def sentences(self) -> list[str]:
        """All but the roll, which the Accuracy gives."""
        times = {1: "Once", 2: "Twice"}.get(self.uses, f"{self.uses} times")
        found = [
            (self.answers, f"A defense against any attack tagged {self.answers}."),
            (self.aim is not Aim.FOE and not self.answers, f"For {self.aim.label}."),
            (self.tags, f"Tagged {listed(self.tags or [''])}."),
            (self.wind_up, self.landing),
            (self.rest, f"Then rests for {counted(self.rest, 'turn')}."),
            (self.uses, f"{times} in each {'life' if self.is_per_life else 'battle'}."),
            (self.only, f"Only if {self.only}."),
        ]
        return [sentence for applies, sentence in found if applies]


PLAIN = Delivery()
