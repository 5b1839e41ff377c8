"""What a fighter can do on its turn besides a plain attack."""

from dataclasses import dataclass
from enum import StrEnum


@dataclass(frozen=True)
class Action:
    """Anything that takes a place in a combo."""

    name: str
    speed: int
    rate: int
    is_attack: bool = False
    once_a_turn: bool = False


class Rest(StrEnum):
    """Ways to spend a whole turn. Neither lowers DV."""

    INACTIVE = "inactive"
    IDLE = "idle"

    @property
    def label(self) -> str:
        return self.value.title()

    @property
    def speed(self) -> int:
        return 8 if self is Rest.INACTIVE else 10


GRAB = Action("Grab", speed=6, rate=2, is_attack=True)
THROW = Action("Throw", speed=6, rate=3, is_attack=True)
USE_ITEM = Action("Use Item", speed=4, rate=3)
SCAN = Action("Smash Dex Scan", speed=5, rate=2)
USE_SKILL = Action("Use Skill", speed=3, rate=2)
EQUIP_WEAPON = Action("Equip Weapon", speed=6, rate=1)

ALL = (GRAB, THROW, USE_ITEM, SCAN, USE_SKILL, EQUIP_WEAPON)

MOST_CHARGE = 5
