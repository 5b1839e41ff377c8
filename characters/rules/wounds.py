"""Damage and lives between a mission's battles. All of it is a house rule."""

from dataclasses import dataclass, replace
from enum import StrEnum

from .delivery import Aim
from .effects import When, Whom
from .gear import Design
from .health import QUESTER_LIVES, Mode


class Treatment(StrEnum):
    HURT = "hurt"
    HEAL = "heal"
    REST = "rest"
    REVIVE = "revive"


@dataclass(frozen=True)
class Health:
    damage: int = 0
    lives: int = QUESTER_LIVES

    def hurt(self, amount: int, mode: Mode, max_hp: int) -> Health:
        """Health % only counts up, as there is no stage to fall from."""
        if not self.lives:
            return self
        if mode is Mode.HP and self.damage + amount >= max_hp:
            return Health(0, self.lives - 1)
        return replace(self, damage=self.damage + amount)

    def healed(self, amount: int) -> Health:
        return replace(self, damage=max(0, self.damage - amount))

    def rested(self) -> Health:
        return Health(0, self.lives_in_battle)

    def revived(self) -> Health:
        return replace(self, lives=min(self.lives + 1, max(self.lives, QUESTER_LIVES)))

    @property
    def lives_in_battle(self) -> int:
        """Nobody sits out the rest of a night."""
        return max(1, self.lives)

    def after_battle(self, damage: int, lives: int) -> Health:
        """Lives beyond a full stock were for that battle only."""
        return Health(damage, min(lives, max(self.lives, QUESTER_LIVES)))

    def add_difference(self, damage: int, lives: int, max_hp: int) -> Health:
        """Add a battle's net `damage` and `lives`. A `max_hp` of 0 means Health %."""
        total = Health(max(0, self.damage + damage), min(max(0, self.lives + lives), QUESTER_LIVES))
        if damage > 0 and 0 < max_hp <= total.damage:
            return Health(0, max(0, total.lives - 1))
        return total


@dataclass(frozen=True)
class BattleHealth:
    """A Quester's health inside a battle."""

    initial: Health | None  # None if the battle did not take it from the mission
    current: Health
    mode: Mode
    max_hp: int
    is_hidden: bool = False


def healing(item: Design) -> int:
    """What `item` does between fights, where only plain healing that reaches its user counts."""
    aim = item.attack.delivery.aim if item.attack else None
    can_target_user = aim in (Aim.SELF, Aim.SELF_OR_ALLY, Aim.ALL_ALLIES)
    return sum(
        effect.amount
        for effect in item.effects
        if effect.heals and not effect.is_situational and effect.when is When.ON_USE
        if effect.whom is Whom.SELF or can_target_user
    )
