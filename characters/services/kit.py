"""A campaign's recipes and conditions: the built-in ones, and then the GM's own."""

from collections.abc import Sequence

from django.db import transaction

from characters import formats
from characters.models import OwnCondition
from characters.rules import limits
from characters.rules.conditions import CONDITIONS
from characters.rules.effects import Condition
from characters.rules.recipe_book import RECIPES
from characters.rules.recipes import Recipe
from characters.rules.refusal import Refusal
from characters.rules.words import folded
from ssq_site.campaigns.models import Campaign
from ssq_site.campaigns.services import lock
from ssq_site.core.edits import require_unchanged
from ssq_site.core.http import stamp_of


def recipes_of(campaign: Campaign) -> list[Recipe]:
    return [*RECIPES, *(own.recipe for own in campaign.own_recipes.all())]


def conditions_of(campaign: Campaign) -> list[Condition]:
    return [*CONDITIONS, *(own.condition for own in campaign.own_conditions.all())]


@transaction.atomic
def add_recipe(campaign: Campaign, recipe: Recipe) -> None:
    known = recipes_of(lock(campaign))
    if recipe not in known:  # or else the request has come before
        _require_room("recipe", recipe.name, known)
        campaign.own_recipes.create(
            move_data=formats.MOVE.pack(recipe.move), summary=recipe.summary
        )


@transaction.atomic
def add_condition(campaign: Campaign, condition: Condition) -> None:
    known = conditions_of(lock(campaign))
    if condition not in known:
        _require_sound(condition, known)
        campaign.own_conditions.create(condition_data=formats.CONDITION.pack(condition))


@transaction.atomic
def edit_condition(own: OwnCondition, condition: Condition, *, version: str) -> None:
    """`version` is the stamp of the condition that the GM started from."""
    campaign = lock(own.campaign)
    stored = campaign.own_conditions.filter(pk=own.pk).first()
    if not stored:
        raise Refusal("This condition has been removed.")
    if stored.condition == condition:
        return
    require_unchanged(stamp_of(stored.condition), version, "this condition")
    others = [other for other in conditions_of(campaign) if other != stored.condition]
    _require_sound(condition, others)
    stored.condition_data = formats.CONDITION.pack(condition)
    stored.save()


def _require_sound(condition: Condition, others: Sequence[Condition]) -> None:
    _require_room("condition", condition.name, others)
    if why := condition.objection():
        raise Refusal(why)


def _require_room(noun: str, name: str, others: Sequence[Recipe | Condition]) -> None:
    if any(folded(other.name) == folded(name) for other in others):
        raise Refusal(f"There is already a {noun} called {name}. Give this one another name.")
    if len(others) >= limits.KIT:
        raise Refusal(f"A campaign can have at most {limits.KIT} {noun}s. Remove one first.")
