"""Brawl Moves, before and after the GM gives them numbers, and how versions of one differ."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from enum import StrEnum

from .abilities import ATTACKING, Ability
from .attacks import BASIC_ATTACKS, Attack, Trait
from .effects import Effect
from .options import Options
from .specialties import OwnAttack, move_identity
from .words import folded

MOVE_SLOTS = 4
_DEFAULT_PRESET = "solid_melee"


@dataclass(frozen=True)
class Move:
    """An attack as a fighter has it: its numbers, and what else it does."""

    attack: Attack
    effects: tuple[Effect, ...] = ()
    recipe: str = ""  # the name of the one that it was made from

    @property
    def name(self) -> str:
        return self.attack.name

    @property
    def is_recovery(self) -> bool:
        return Trait.RECOVERY in self.attack.traits

    @property
    def sentences(self) -> list[str]:
        """All that it does besides its numbers."""
        return [*self.attack.terms, *map(str, self.effects)]

    def named(self, name: str) -> Move:
        return replace(self, attack=replace(self.attack, name=name))

    def without_identity(self) -> Move:
        """So that nobody's specialty points at it."""
        return replace(self, attack=replace(self.attack, identity=""))

    def in_slot(self, slot: int) -> Move:
        return replace(self, attack=replace(self.attack, identity=move_identity(slot)))

    def with_ability(self, ability: Ability | None) -> Move:
        """Return the move rolling `ability`, or unchanged if that is None or it is no attack."""
        if ability not in ATTACKING or not self.attack.is_attack:
            return self
        return replace(self, attack=replace(self.attack, ability=ability))

    def get_strength(self) -> int:
        """Return the number that `with_strength` sets."""
        if (index := self._find_strength_index()) is None:
            return self.attack.damage
        effect = self.effects[index]
        return effect.attack.damage if effect.attack and not effect.amount else abs(effect.amount)

    def with_strength(self, strength: int) -> Move:
        """Set the damage or, in a move that works by its effects, the first number in those.

        Return the move unchanged if it has no number that `strength` is valid for.
        """
        if (index := self._find_strength_index()) is None:
            if self._is_support:
                return self
            return replace(self, attack=replace(self.attack, damage=strength))
        effect = self.effects[index]
        if effect.attack and not effect.amount:
            effect = replace(effect, attack=replace(effect.attack, damage=strength))
        else:
            effect = replace(effect, amount=strength if effect.amount > 0 else -strength)
        if strength < 1 or effect.kind.objection(effect):
            return self
        return replace(self, effects=(*self.effects[:index], effect, *self.effects[index + 1 :]))

    @property
    def _is_support(self) -> bool:
        return self.attack.delivery.aim.is_friendly and not self.attack.damage

    def _find_strength_index(self) -> int | None:
        """Return the index of the effect that holds the strength, or None if no effect does."""
        is_harmless_recipe = self.recipe and not (self.attack.damage or self.attack.bonus.amount)
        if not (self._is_support or is_harmless_recipe):
            return None
        indexes = (i for i, effect in enumerate(self.effects) if effect.amount or effect.attack)
        return next(indexes, None)

    @property
    def facts(self) -> dict[str, str]:
        traits = ", ".join(trait.label for trait in self.attack.traits)
        return self.attack.numbers | {
            "Traits": traits or "none",
            "Other": self.attack.other or "none",
            "Effects": " ".join(self.sentences) or "none",
        }


@dataclass(frozen=True)
class MoveIdea:
    """What a player writes. Everything after the description is only a suggestion."""

    name: str = ""
    description: str = ""
    preset: str = ""
    damage: int | None = None
    speed: int | None = None
    rate: int | None = None
    is_recovery: bool = False
    ends_recovery: bool = False  # asks that a recovery move be one no more
    recipe: Move | None = None  # in place of a preset: a copy of the recipe that was picked
    recipe_ability: Ability | None = None  # what `recipe` rolls; None for the owner's better attack

    @property
    def is_blank(self) -> bool:
        return not self.name and not self.description

    @property
    def words(self) -> MoveIdea:
        return MoveIdea(self.name, self.description)

    def with_move(self, move: Move, better_attack: Ability | None) -> MoveIdea:
        """Return an idea with these words that asks for exactly `move`."""
        is_default = move.with_ability(better_attack) == move
        return replace(
            self.words,
            is_recovery=move.is_recovery,
            recipe=move,
            recipe_ability=None if is_default else move.attack.ability,
        )

    def for_owner(self, better_attack: Ability | None) -> MoveIdea:
        """Make `recipe` roll `recipe_ability`, or `better_attack` if none was chosen."""
        if not self.recipe:
            return self
        return replace(self, recipe=self.recipe.with_ability(self.recipe_ability or better_attack))

    @property
    def has_a_kind(self) -> bool:
        return bool(self.preset or self.recipe)

    @property
    def is_attack(self) -> bool:
        return not self.recipe or self.recipe.attack.is_attack

    @property
    def suggests_numbers(self) -> bool:
        return self.has_a_kind or bool(self.figures)

    @property
    def figures(self) -> dict[str, str]:
        """The numbers that the player filled in."""
        given = {"Damage": self.damage, "Speed": self.speed, "Rate": self.rate}
        return {what: str(number) for what, number in given.items() if number is not None}

    @property
    def wishes(self) -> list[str]:
        """All that it suggests besides a preset or a recipe."""
        figures = [f"{what} {number}" for what, number in self.figures.items()]
        if self.is_recovery:
            return [*figures, Trait.RECOVERY.label]
        return [*figures, "no more Up+B"] if self.ends_recovery else figures

    @property
    def ability(self) -> Ability:
        return self.starting_point(Options()).ability

    def starting_point(self, options: Options) -> Attack:
        return self.laid_over(None, options).attack

    def laid_over(self, move: Move | None, options: Options) -> Move:
        """Apply the player's numbers to the recipe or the preset, or else to `move`.

        A recipe replaces all of `move`, and a preset all but its Up+B.
        """
        if self.recipe:
            base = self.recipe.with_ability(self.recipe_ability)
        elif move and not self.preset:
            base = move
        else:
            base = Move(options.presets[self.preset or _DEFAULT_PRESET])
        traits = set(base.attack.traits)
        was_recovery = self.preset and move and move.is_recovery
        if self.is_recovery or (was_recovery and not self.ends_recovery):
            traits.add(Trait.RECOVERY)
        elif self.ends_recovery:
            traits.discard(Trait.RECOVERY)
        attack = replace(
            base.attack,
            name=self.name,
            speed=base.attack.speed if self.speed is None else self.speed,
            rate=base.attack.rate if self.rate is None else self.rate,
            traits=tuple(trait for trait in Trait if trait in traits),
        )
        result = replace(base, attack=attack)
        return result if self.damage is None else result.with_strength(self.damage)


class Standing(StrEnum):
    """Where a Brawl Move stands with the GM."""

    APPROVED = "approved"
    WAITING = "waiting"
    SENT_BACK = "sent_back"
    CHANGE_WAITING = "change_waiting"
    CHANGE_SENT_BACK = "change_sent_back"

    @property
    def label(self) -> str:
        return _STANDINGS[self]

    @property
    def is_in_play(self) -> bool:
        return self not in (Standing.WAITING, Standing.SENT_BACK)

    @property
    def is_sent_back(self) -> bool:
        return self in (Standing.SENT_BACK, Standing.CHANGE_SENT_BACK)


_STANDINGS = {
    Standing.APPROVED: "Approved",
    Standing.WAITING: "Waiting for the GM",
    Standing.SENT_BACK: "Sent back",
    Standing.CHANGE_WAITING: "Change waiting for the GM",
    Standing.CHANGE_SENT_BACK: "Change sent back",
}


@dataclass(frozen=True)
class Slot:
    """One Brawl Move, or room for one."""

    idea: MoveIdea = field(default_factory=MoveIdea)
    numbers: Move | None = None  # those in play, or else those that were asked for
    change: MoveIdea | None = None  # asked for, and not yet approved
    standing: Standing = Standing.WAITING
    comment: str = ""  # the player's word for the GM, while a request waits

    @property
    def in_play(self) -> Move | None:
        return self.numbers if self.standing.is_in_play else None


def own_moves(slots: Iterable[Slot]) -> list[OwnAttack]:
    """Each under its name, and then under any new name that is asked for."""
    own = []
    for number, slot in enumerate(slots, start=1):
        is_attack = slot.numbers.attack.is_attack if slot.numbers else slot.idea.is_attack
        ability = slot.numbers.attack.ability if slot.numbers and is_attack else None
        names = [idea.name for idea in (slot.idea, slot.change) if idea and idea.name]
        own += [OwnAttack(move_identity(number), name, ability, is_attack) for name in names]
    return own


def name_clash(name: str, other_moves: Iterable[str]) -> str | None:
    """Players and combos know an attack by its name, so a fighter's must all differ."""
    taken = [*(attack.name for attack in BASIC_ATTACKS), *other_moves]
    if folded(name) in map(folded, taken):
        return f"There is already an attack called {name}. Give this one another name."
    return None


@dataclass(frozen=True)
class Change:
    what: str
    before: str
    after: str


def changes(before: dict[str, str], after: dict[str, str]) -> list[Change]:
    """Compare two lists of facts. What only one of them states has not changed."""
    return [
        Change(what, before[what], value)
        for what, value in after.items()
        if before.get(what, value) != value
    ]
