"""What stands under one move's name on a plain-text sheet: its words and its numbers."""

import re
from dataclasses import dataclass, field, replace

from characters.rules import limits
from characters.rules.attacks import Trait
from characters.rules.effects import Effect
from characters.rules.moves import Move, MoveIdea, Slot
from characters.rules.options import Options
from characters.rules.recipe_book import RECIPES
from characters.rules.words import folded

from .lines import Line
from .move_effects import effect_in
from .move_fields import NUMBERS, Field, numbers_in
from .move_terms import Numbers, term_in, with_numbers

_RECIPES = {folded(recipe.name): recipe.move for recipe in RECIPES}
_TO_THE_LETTER = (
    *(Field.DESC, Field.OTHER, Field.EFFECT),
    *(Field.RECIPE, Field.TERMS, Field.ITS_ATTACK),
)


@dataclass
class MoveBlock:
    idea: MoveIdea
    warnings: list[str]
    effects_left: int = limits.EFFECTS  # lines that may still be tried, each at some cost
    numbers: Numbers = field(default_factory=dict)
    effects: list[Effect] = field(default_factory=list)
    recipe: str = ""
    recipe_line: Line | None = None
    has_roll: bool = False
    is_last_effect_read: bool = False

    def finish(self) -> None:
        """A campaign's own recipe is only a name here, unless the move is written out too."""
        if self.recipe_line and not (self.has_roll or folded(self.recipe) in _RECIPES):
            self._keep_as_words(self.recipe_line, Field.RECIPE, self.recipe)
            self.recipe, self.recipe_line = "", None

    @property
    def slot(self) -> Slot:
        """Damage, Speed and Rate alone leave the kind of move to the recipe, or else to the GM."""
        numbers = dict(self.numbers)
        figures = {name: numbers.pop(name, None) for name in ("damage", "speed", "rate")}
        traits = set(numbers.pop("traits", ()))
        recipe = None if self.has_roll else _RECIPES.get(folded(self.recipe))
        idea = replace(self.idea, **figures, is_recovery=Trait.RECOVERY in traits, recipe=recipe)
        if not (numbers or self.effects or traits - {Trait.RECOVERY}):
            return Slot(idea)
        start = idea.laid_over(None, Options())
        # `start` has the damage already, as its strength if a recipe works by its effects.
        attack = with_numbers(start.attack, self.numbers | {"damage": start.attack.damage})
        effects = tuple(self.effects) or start.effects
        return Slot(idea, Move(attack, effects, start.recipe or self.recipe))

    def describe(self, line: Line, text: str) -> None:
        description = f"{self.idea.description}\n{text}" if self.idea.description else text
        if len(description) > limits.TEXT:
            raise line.refusal(f"a description has at most {limits.TEXT:,} characters.")
        self.idea = replace(self.idea, description=description)

    def read(self, line: Line, label: Field, text: str) -> None:
        if label in _TO_THE_LETTER:
            text = line.as_typed(text, label)
        if not text or label is Field.STATUS:  # that was another GM's answer
            return
        if label in (Field.DESC, Field.NOTES):
            self.describe(line, text)
        elif label is Field.OTHER:
            self._set(line, label, {"other": text})
        elif label is Field.EFFECT:
            self._add_effect(line, text)
        elif label is Field.ITS_ATTACK:
            self._add_to_its_attack(line, text)
        elif label is Field.RECIPE and not self.recipe and len(text) <= limits.NAME:
            self.recipe, self.recipe_line = text, line
        elif numbers := numbers_in(label, text):
            self._set(line, label, numbers)
            self.has_roll |= label is Field.ROLL
            if re.search(r"\((?!\d+ di[c]?e\)).*\)$", text) and label in NUMBERS:
                self.warnings.append(line.says("the number was read, but not the words after it."))
        else:
            self._keep_as_words(line, label, text)

    def _set(self, line: Line, label: Field, numbers: Numbers) -> None:
        if any(self.numbers.get(name, value) != value for name, value in numbers.items()):
            raise line.refusal(
                f"{self.idea.name} has its {label} already. Keep only one of the two."
            )
        self.numbers |= numbers

    def _add_effect(self, line: Line, text: str) -> None:
        effect = effect_in(text) if self.effects_left > 0 else None
        self.effects_left -= 1
        self.is_last_effect_read = bool(effect)
        if effect:
            self.effects.append(effect)
        else:
            self._keep_as_words(line, Field.EFFECT, text)

    def _add_to_its_attack(self, line: Line, text: str) -> None:
        attack = self.effects[-1].attack if self.is_last_effect_read else None
        other = text.removeprefix(f"{Field.OTHER}: ")
        if attack and (term := term_in(text) if other == text else {"other": other}):
            self.effects[-1] = replace(self.effects[-1], attack=with_numbers(attack, term))
        else:
            self._keep_as_words(line, Field.ITS_ATTACK, text)

    def _keep_as_words(self, line: Line, label: Field, text: str) -> None:
        words = f"{label}: {text}"
        if len(f"{self.idea.description}\n{words}") > limits.TEXT:
            self.warnings.append(line.says("this was not read, and the description is full."))
            return
        self.describe(line, words)
        self.warnings.append(line.says("this was kept only as part of the move’s description."))
