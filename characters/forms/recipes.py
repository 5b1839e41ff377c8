"""A move as a recipe with a few dials, laid over its parts."""

from collections.abc import Sequence
from dataclasses import replace

from django import forms
from django.http import QueryDict

from characters.rules import limits
from characters.rules.attacks import Trait
from characters.rules.moves import Move
from characters.rules.recipes import Dial, Recipe
from ssq_site.core.fields import LineField, NumberField
from ssq_site.core.forms import Form


class RecipeForm(Form):
    """The parts are the move. The recipe and each dial count only if they have been changed.

    To tell, each has a hidden twin, which holds what the parts beside it were drawn from.
    """

    marks_optional = False

    recipe = forms.ChoiceField(required=False)
    recipe_shown = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, data: QueryDict | None, move: Move, recipes: Sequence[Recipe]) -> None:
        super().__init__(data, initial={"recipe": move.recipe, "recipe_shown": move.recipe})
        self._recipes = {recipe.name: recipe for recipe in recipes}
        # A move keeps its recipe's name, even if the campaign no longer has that recipe.
        names = sorted({*self._recipes, move.recipe} - {""}, key=str.casefold)
        choices = [("", "None: set its parts yourself"), *((name, name) for name in names)]
        self.fields["recipe"] = forms.ChoiceField(
            choices=choices,
            required=False,
            error_messages={
                "invalid_choice": "That recipe has been removed. Pick another, or none."
            },
        )
        self.shown = self._recipes.get(self["recipe_shown"].value())
        self.dials: dict[str, Dial] = {}
        for place, dial in enumerate(self.shown.dials if self.shown else ()):
            name = f"dial{place}"
            if self.shown and (self.shown.fits(move) if data is None else name in data):
                self._add_dial(name, dial, dial.read(move))

    def _add_dial(self, name: str, dial: Dial, number: int | None) -> None:
        self.dials[name] = dial
        self.fields[name] = NumberField(dial.least, dial.most, label=dial.label, initial=number)
        twin = forms.CharField(widget=forms.HiddenInput, required=False, initial=number)
        self.fields[f"{name}_shown"] = twin

    @property
    def dial_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.dials]

    @property
    def settings(self) -> list[tuple[str, str]]:
        """Each dial's label and number, as the page shows them."""
        return [(str(field.label), str(field.value())) for field in self.dial_fields]

    @property
    def newly_picked(self) -> Recipe | None:
        return self._recipes.get(self["recipe"].value()) if self._has_changed("recipe") else None

    @property
    def turned(self) -> list[str]:
        return [] if self.newly_picked else list(filter(self._has_changed, self.dials))

    def _has_changed(self, name: str) -> bool:
        return bool(self.data.get(name, "") != self.data.get(f"{name}_shown", ""))

    def clean(self) -> None:
        # The parts may hold a number that its dial could not be turned to.
        for name in set(self.dials).difference(self.turned):
            self.errors.pop(name, None)

    def applied_to(self, parts: Move) -> Move:
        move = replace(parts, recipe=self.cleaned_data["recipe"])
        if self.shown and self.shown.fits(parts):
            for name in self.turned:
                move = self.dials[name].turned(move, self.cleaned_data[name])
        return move


def made_from(recipe: Recipe, name: str, *, is_recovery: bool) -> Move:
    """Whether a move is the Up+B is the player's wish, and outlasts a change of recipe."""
    move = recipe.made(name)
    wanted = {*move.attack.traits, *([Trait.RECOVERY] if is_recovery else [])}
    traits = tuple(trait for trait in Trait if trait in wanted)
    return replace(move, attack=replace(move.attack, traits=traits))


class KeepForm(Form):
    """Keeping a move as one of the campaign's recipes."""

    prefix = "keep"
    sends_csrf = False

    name = LineField(label="Call the recipe")
    summary = LineField(
        label="What it does, in a player’s words", max_length=limits.TEXT, required=False
    )
