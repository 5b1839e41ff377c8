"""The bestiary, and the Smash Dex."""

from collections.abc import Generator
from contextlib import contextmanager

from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST
from msgspec.structs import replace

from battles.ticks import bestiary
from battles.ticks.drawings import with_its_figure
from battles.ticks.forms.enemies import EnemyAttackForm, EnemyForm
from battles.ticks.models import Enemy
from characters.forms.attacks import preset_buttons
from characters.forms.moves import VersionedForm
from characters.models import Portrait
from characters.rules import limits
from characters.services import kit, portraits
from ssq_site.accounts.requests import SignedInRequest
from ssq_site.campaigns.access import gm_of, member_of
from ssq_site.campaigns.models import Campaign, Member
from ssq_site.core.forms import OnceForm
from ssq_site.core.http import posted, refusal_as_message, refusal_on


def enemies(request: SignedInRequest, campaign_id: int) -> HttpResponse:
    member = gm_of(request, campaign_id)
    found = sorted(member.campaign.enemies.all(), key=lambda enemy: enemy.profile.hp)
    return render(request, "battles/ticks/bestiary.html", {"member": member, "enemies": found})


def dex(request: SignedInRequest, campaign_id: int) -> HttpResponse:
    member = member_of(request, campaign_id)
    context = {"member": member, "profiles": bestiary.smash_dex(member.campaign)}
    return render(request, "battles/ticks/dex.html", context)


def new(request: SignedInRequest, campaign_id: int) -> HttpResponse:
    member = gm_of(request, campaign_id)
    form = EnemyForm(posted(request), request.FILES, None)
    if form.is_valid():
        with portrait_from(member.campaign, form, "") as portrait_url:
            profile, lives = form.profile(portrait_url), form.cleaned_data["lives"]
            enemy = bestiary.add(member.campaign, profile, lives=lives, key=form.request_key)
        return redirect(enemy)
    return render(request, "battles/ticks/enemy.html", {"member": member, "form": form})


def edit(request: SignedInRequest, enemy_id: int) -> HttpResponse:
    member, enemy = gms_enemy(request, enemy_id)
    form = EnemyForm(posted(request), request.FILES, enemy)
    if form.is_valid():
        with (
            refusal_on(form),
            portrait_from(member.campaign, form, enemy.profile.portrait_url) as url,
        ):
            profile = form.profile(url)
            lives, version = form.cleaned_data["lives"], form.cleaned_data["version"]
            bestiary.edit(enemy, profile, lives=lives, version=version, key=form.request_key)
            messages.success(
                request, f"{profile.name} is saved. Battles under way keep the old one."
            )
            return redirect("ticks:bestiary", member.campaign_id)
        form.restate("version", enemy.version)
    return render(
        request, "battles/ticks/enemy.html", {"member": member, "form": form, "enemy": enemy}
    )


def attack(
    request: SignedInRequest, enemy_id: int, place: int, phase: int | None = None
) -> HttpResponse:
    member, enemy = gms_enemy(request, enemy_id)
    if phase is not None and phase >= len(enemy.profile.phases):
        raise Http404
    bearer = enemy.profile if phase is None else enemy.profile.phases[phase]
    back = enemy.get_absolute_url()
    if phase is not None:
        back = reverse("ticks:enemy_phase", args=[enemy_id, phase])
    if place > len(bearer.moves):
        raise Http404
    if "remove" in request.POST and (sent := VersionedForm(request.POST)).is_valid():
        with refusal_as_message(request):
            version = sent.cleaned_data["version"]
            bestiary.set_attack(
                enemy, place, None, version=version, key=sent.request_key, phase=phase
            )
        return redirect(back)
    recipes = {recipe.name: recipe for recipe in kit.recipes_of(member.campaign)}
    recipe = recipes.get(request.GET.get("recipe", ""))
    form = EnemyAttackForm(posted(request), enemy, bearer.moves, place, recipe)
    if form.is_valid():
        with refusal_on(form):
            version = form.cleaned_data["version"]
            bestiary.set_attack(
                enemy, place, form.move, version=version, key=form.request_key, phase=phase
            )
            return redirect(back)
        form.restate("version", enemy.version)
    context = {
        "member": member,
        "enemy": enemy,
        "form": form,
        "presets": preset_buttons(member.campaign.options),
        "recipes": recipes.values(),
        "recipe": recipe,
        "is_new": place == len(bearer.moves),
        "bearer": bearer,
        "back": back,
    }
    return render(request, "battles/ticks/enemy_attack.html", context)


@require_POST
def copy(request: SignedInRequest, enemy_id: int) -> HttpResponse:
    member, enemy = gms_enemy(request, enemy_id)
    if (form := OnceForm(request.POST)).is_valid():
        twin = replace(with_its_figure(enemy.profile), name=f"Copy of {enemy}"[: limits.NAME])
        enemy = bestiary.add(member.campaign, twin, lives=enemy.lives, key=form.request_key)
    return redirect(enemy)


@require_POST
def delete(request: SignedInRequest, enemy_id: int) -> HttpResponse:
    member, enemy = gms_enemy(request, enemy_id)
    enemy.delete()
    portraits.delete_unused(member.campaign_id)
    messages.success(request, f"{enemy} is deleted. Its battles are as they were.")
    return redirect("ticks:bestiary", member.campaign_id)


def gms_enemy(request: SignedInRequest, enemy_id: int) -> tuple[Member, Enemy]:
    enemy = get_object_or_404(Enemy, pk=enemy_id)
    return gm_of(request, enemy.campaign_id), enemy


@contextmanager
def portrait_from(campaign: Campaign, form: OnceForm, old: str) -> Generator[str]:
    """The address to save the enemy with. A new picture is kept only if the enemy takes it."""
    url = "" if form.cleaned_data.get("no_portrait") else old
    with transaction.atomic():
        if webp := form.cleaned_data["picture"]:
            url = Portrait.url(campaign.portraits.create(webp=webp).pk)
        yield url
    if url != old:
        portraits.delete_unused(campaign.pk)
