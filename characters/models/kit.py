"""What a GM adds to the recipes and conditions that every campaign has."""

from django.db import models

from characters import formats
from characters.rules.effects import Condition
from characters.rules.recipes import Recipe
from ssq_site.campaigns.models import Campaign


class OwnRecipe(models.Model):
    """Moves hold a copy of their recipe's parts, so one can be removed at any time."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="own_recipes")
    move_data = models.JSONField()
    summary = models.TextField(blank=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.recipe.name

    @property
    def recipe(self) -> Recipe:
        move = formats.MOVE.unpack(self.move_data)
        return Recipe.kept(move.name, self.summary, move)


class OwnCondition(models.Model):
    """Moves and battles hold a copy, so one can be changed or removed at any time."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="own_conditions")
    condition_data = models.JSONField()

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.condition.name

    @property
    def condition(self) -> Condition:
        return formats.CONDITION.unpack(self.condition_data)
