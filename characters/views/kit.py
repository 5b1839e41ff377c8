"""The GM's page of conditions and recipes."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from characters.forms.conditions import ConditionForm
from characters.models import OwnCondition
from characters.rules.conditions import CONDITIONS
from characters.rules.effects import Condition
from characters.rules.recipe_book import RECIPES
from characters.services import kit
from ssq_site.accounts.requests import SignedInRequest
from ssq_site.campaigns.access import gm_of
from ssq_site.core.http import posted, refusal_on, stamp_of


def browse(request: SignedInRequest, campaign_id: int) -> HttpResponse:
    member = gm_of(request, campaign_id)
    context = {
        "member": member,
        "own_conditions": member.campaign.own_conditions.all(),
        "own_recipes": member.campaign.own_recipes.all(),
        "conditions": CONDITIONS,
        "recipes": RECIPES,
    }
    return render(request, "characters/kit/browse.html", context)


def new_condition(request: SignedInRequest, campaign_id: int) -> HttpResponse:
    member = gm_of(request, campaign_id)
    form = ConditionForm(posted(request), Condition(""), kit.conditions_of(member.campaign))
    if form.is_valid():
        with refusal_on(form):
            kit.add_condition(member.campaign, form.condition)
            return _saved(request, campaign_id, form.condition)
    return render(request, "characters/kit/condition.html", {"member": member, "form": form})


def edit_condition(request: SignedInRequest, campaign_id: int, condition_id: int) -> HttpResponse:
    member = gm_of(request, campaign_id)
    own = get_object_or_404(OwnCondition, campaign=member.campaign, pk=condition_id)
    form = ConditionForm(posted(request), own.condition, kit.conditions_of(member.campaign))
    if form.is_valid():
        with refusal_on(form):
            version = form.cleaned_data["version"]
            kit.edit_condition(own, form.condition, version=version)
            return _saved(request, campaign_id, form.condition)
        form.restate("version", stamp_of(own.condition))
    context = {"member": member, "form": form, "own": own}
    return render(request, "characters/kit/condition.html", context)


def _saved(request: SignedInRequest, campaign_id: int, condition: Condition) -> HttpResponse:
    messages.success(request, f"{condition.name} is saved. {condition.meaning}")
    return redirect("characters:kit", campaign_id)


@require_POST
def remove_condition(request: SignedInRequest, campaign_id: int, condition_id: int) -> HttpResponse:
    gm_of(request, campaign_id).campaign.own_conditions.filter(pk=condition_id).delete()
    messages.success(request, "The condition is removed. Whatever gives it keeps its copy.")
    return redirect("characters:kit", campaign_id)


@require_POST
def remove_recipe(request: SignedInRequest, campaign_id: int, recipe_id: int) -> HttpResponse:
    gm_of(request, campaign_id).campaign.own_recipes.filter(pk=recipe_id).delete()
    messages.success(request, "The recipe is removed. Moves made from it stay as they are.")
    return redirect("characters:kit", campaign_id)
