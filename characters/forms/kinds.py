"""The player's choice of a kind of move: a preset, a recipe, or neither."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from hashlib import sha256
from typing import Any

from django import forms

from characters.rules.abilities import Ability
from characters.rules.moves import Move, MoveIdea
from characters.rules.options import Options
from characters.rules.recipes import Recipe, suggested
from characters.rules.starters import starting_moves


@dataclass(frozen=True)
class Card:
    """A recipe, as the player is offered it."""

    key: str
    name: str
    summary: str
    move: Move
    strength_label: str = ""  # of the number that a suggested Damage sets, if that is not damage


@dataclass(frozen=True)
class Hints:
    picked: Card | None
    suggestions: list[Card]


def _card(recipe: Recipe) -> Card:
    move = recipe.move
    stronger = move.with_strength(move.get_strength() + 1)
    labels = (dial.label for dial in recipe.dials if dial.read(stronger) != dial.read(move))
    strength_label = next(labels, "") if stronger.attack == move.attack else ""
    return Card(f"recipe:{recipe.name}", recipe.name, recipe.summary, move, strength_label)


def _tuned(move: Move) -> Card:
    key = f"tuned:{sha256(repr(move).encode()).hexdigest()[:16]}"
    return Card(key, f"{move.recipe or 'This move'}, with its own numbers", "", move)


class KindField(forms.ChoiceField):
    """A recipe that came with its own numbers, as a starting build's do, is one more choice."""

    def __init__(
        self,
        idea: MoveIdea,
        options: Options,
        recipes: Sequence[Recipe],
        better_attack: Ability | None,
        neither: str,
    ) -> None:
        self._better_attack = better_attack
        self.recipes, self.gallery = recipes, list(map(_card, recipes))
        cards, initial = list(self.gallery), idea.preset
        if idea.recipe:
            ability = idea.recipe.attack.ability
            saved = next((c for c in cards if c.move.with_ability(ability) == idea.recipe), None)
            if not saved:
                cards.insert(0, saved := _tuned(idea.recipe))
            initial = saved.key
        # The builder saves at once, so a page may go back to a move that its draft has let go of.
        starting = [_tuned(each.recipe) for each in starting_moves() if each.recipe]
        self._cards = {card.key: card for card in (*starting, *cards)}
        presets = [
            (key, f"{preset.name}: {preset.damage} damage, Speed {preset.speed}")
            for key, preset in options.presets.items()
        ]
        choices: list[Any] = [
            ("", neither),
            ("Plain attacks", presets),
            ("Recipes", [(card.key, card.name) for card in cards]),
        ]
        gone = {"invalid_choice": "That recipe is no longer on offer. Pick another."}
        super().__init__(
            label="Kind of move", choices=choices, initial=initial, error_messages=gone
        )

    def valid_value(self, value: str) -> bool:
        return value in self._cards or super().valid_value(value)

    def read(self, value: str) -> dict[str, Any]:
        """As the fields of a `MoveIdea`."""
        card = self._cards.get(value)
        return {"preset": "", "recipe": card.move} if card else {"preset": value}

    def hints(self, value: str, words: str, ability: Ability | None = None) -> Hints:
        """Nothing is suggested for a move whose words and kind already go together."""
        picked, found = self._cards.get(value), suggested(words, self.recipes)
        if picked:
            picked = replace(picked, move=picked.move.with_ability(ability or self._better_attack))
        is_ready_made = any(words == f"{idea.name} {idea.description}" for idea in starting_moves())
        if (value and is_ready_made) or (picked and picked.move.recipe in [r.name for r in found]):
            return Hints(picked, [])
        return Hints(picked, list(map(_card, found)))
