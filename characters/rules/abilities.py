"""The nineteen abilities, and specialties in them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import StrEnum

from .dice import Pool
from .words import caseless, folded

FIRST_LEVEL = 1
SPECIALTY_DICE = 2


class Ability(StrEnum):
    MELEE = "melee"
    RANGED = "ranged"
    DEFENSE = "defense"
    ATHLETICS = "athletics"
    COMPUTER_USE = "computer_use"
    DIPLOMACY = "diplomacy"
    ENDURANCE = "endurance"
    HIDE = "hide"
    INITIATIVE = "initiative"
    ITEM_CONSTRUCTION = "item_construction"
    KNOWLEDGE = "knowledge"
    MOVE_SILENTLY = "move_silently"
    PERFORMANCE = "performance"
    PILOT = "pilot"
    PRESENCE = "presence"
    REPAIR = "repair"
    SEARCH = "search"
    THEFT = "theft"
    WILL = "will"

    @property
    def short_label(self) -> str:
        return self.value.replace("_", " ").title()

    @property
    def label(self) -> str:
        return f"{self.short_label} attack" if self in ATTACKING else self.short_label

    @property
    def is_combat(self) -> bool:
        return self in COMBAT

    @property
    def explanation(self) -> str:
        return _EXPLANATIONS[self]


ATTACKING = (Ability.MELEE, Ability.RANGED)
COMBAT = (*ATTACKING, Ability.DEFENSE)
OTHERS = tuple(ability for ability in Ability if ability not in COMBAT)


def get_better_attack(get_level: Callable[[Ability], int]) -> Ability | None:
    """Return whichever of Melee and Ranged has the higher level, or None if they are equal."""
    worse, better = sorted(ATTACKING, key=get_level)
    return better if get_level(better) > get_level(worse) else None


_EXPLANATIONS = {
    Ability.MELEE: "Land punches, kicks and blades. Normal and Smash Attacks roll this.",
    Ability.RANGED: "Hit with anything you shoot or throw.",
    Ability.DEFENSE: "Dodge and block. You roll it whenever you are attacked.",
    Ability.ATHLETICS: "Run, climb, and jump back when you are knocked off the stage.",
    Ability.COMPUTER_USE: "Get a computer to do what you want, invited or not.",
    Ability.DIPLOMACY: "Persuade, bargain and calm people down.",
    Ability.ENDURANCE: "Keep going through poison, cold and exhaustion.",
    Ability.HIDE: "Stay out of sight.",
    Ability.INITIATIVE: "React first. It decides how early you start in a battle.",
    Ability.ITEM_CONSTRUCTION: "Build gadgets out of whatever is lying around.",
    Ability.KNOWLEDGE: "Remember the right fact about a world or a monster.",
    Ability.MOVE_SILENTLY: "Sneak about without being heard.",
    Ability.PERFORMANCE: "Sing, act, bluff and hold a crowd.",
    Ability.PILOT: "Drive karts and fly starships.",
    Ability.PRESENCE: "Impress or frighten by walking into the room.",
    Ability.REPAIR: "Make broken things work again.",
    Ability.SEARCH: "Spot clues, traps and secret doors.",
    Ability.THEFT: "Pick pockets and locks.",
    Ability.WILL: "Stand firm against fear and mind tricks.",
}


@dataclass(frozen=True)
class Specialty:
    ability: Ability
    name: str
    attack: str = ""  # the identity of its Brawl Move or weapon, once it has one

    def __str__(self) -> str:
        return f"{self.ability.label}: {self.name}"

    def is_same(self, other: Specialty) -> bool:
        """A Quester from release 0.1.0 may hold two that differ only in their punctuation."""
        return self._matches(other, caseless)

    def is_like(self, other: Specialty) -> bool:
        """Too close to it to be learned as well."""
        return self._matches(other, folded)

    def _matches(self, other: Specialty, form: Callable[[str], str]) -> bool:
        if self.attack and other.attack:
            return self.attack == other.attack
        return self.ability is other.ability and form(self.name) == form(other.name)


def find_specialty(
    specialties: Iterable[Specialty], ability: Ability, name: str
) -> Specialty | None:
    wanted = folded(name)
    return next((s for s in specialties if s.ability is ability and folded(s.name) == wanted), None)


def with_specialty(pool: Pool, specialty: Specialty | None) -> Pool:
    return pool.plus(f"{specialty.name} specialty", SPECIALTY_DICE) if specialty else pool
