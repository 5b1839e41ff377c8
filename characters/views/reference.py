"""The rules reference. Its tables come from the rules module, so that they cannot drift."""

import re
from dataclasses import dataclass
from functools import cache
from html import unescape
from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.html import strip_tags

from characters.rules import actions, catalogue, creation, experience, health, ticks
from characters.rules.abilities import SPECIALTY_DICE, Ability
from characters.rules.attacks import BASIC_ATTACKS, Trait
from characters.rules.conditions import CONDITIONS
from characters.rules.dice import Target
from characters.rules.moves import MOVE_SLOTS
from characters.rules.odds import success_chance
from characters.rules.options import HOUSE
from characters.rules.recipe_book import RECIPES
from characters.rules.words import normalize_for_search

TITLES = {
    "dice": "Dice and tests",
    "stats": "HP, BP and Wario Tokens",
    "abilities": "Abilities",
    "specialties": "Favored abilities and specialties",
    "experience": "Experience",
    "attacks": "Attacks and Brawl Moves",
    "kit": "Recipes and conditions",
    "actions": "Actions",
    "ticks": "Ticks and Initiative",
    "combos": "Combos",
    "defence": "Defense",
    "damage": "Damage and lives",
    "gear": "Badges, items and weapons",
    "credits": "Credits",
}


@dataclass(frozen=True)
class Topic:
    slug: str
    title: str
    html: str
    words: str


@login_not_required
def rules(request: HttpRequest) -> HttpResponse:
    query = request.GET.get("q", "")
    return render(request, "characters/rules.html", {"query": query, "topics": _search(query)})


def _search(query: str) -> list[Topic]:
    wanted = _plain(query).split()
    found = [topic for topic in _topics() if all(word in topic.words for word in wanted)]
    if len(wanted) < 2:
        return found
    # "Star Finish" should not bring up a topic that only has "starts" and "Finisher".
    whole = [topic for topic in found if set(wanted) <= set(re.findall(r"\w+", topic.words))]
    return whole or found


def _plain(text: str) -> str:
    """Either spelling finds a rule."""
    return (
        normalize_for_search(text)
        .replace("defense", "defence")
        .replace("favour", "favor")
        .replace("favorite", "favored")
    )


@cache
def _topics() -> list[Topic]:
    tables, topics = _tables(), []
    for slug, title in TITLES.items():
        html = render_to_string(f"characters/rules/{slug}.html", tables)
        topics.append(Topic(slug, title, html, _plain(f"{title} {unescape(strip_tags(html))}")))
    return topics


def _tables() -> dict[str, Any]:
    return {
        "creation": creation,
        "health": health,
        "catalogue": catalogue,
        "actions": actions,
        "options": HOUSE,
        "recipes": RECIPES,
        "conditions": CONDITIONS,
        "abilities": list(Ability),
        "traits": list(Trait),
        "targets": list(Target),
        "rests": list(actions.Rest),
        "basic_attacks": BASIC_ATTACKS,
        "move_slots": MOVE_SLOTS,
        "specialty_dice": SPECIALTY_DICE,
        "stat_exp": experience.STAT_EXP,
        "chances": {n: [success_chance(n, target) for target in Target] for n in range(1, 11)},
        "starting_costs": {
            level: creation.starting_cost(level)
            for level in range(1, creation.HIGHEST_STARTING_LEVEL + 1)
        },
        "exp_costs": {
            f"{level} to {level + experience.LEVELS_PER_STEP - 1}": [
                experience.exp_cost(level, discounted=discounted) for discounted in (True, False)
            ]
            for level in range(2, 14, experience.LEVELS_PER_STEP)
        },
        "thresholds": {hp: health.health_threshold(hp) for hp in (100, 125, 150, 175, 200, 225)},
        "recoveries": {damage: health.recovery_target(damage, 100) for damage in (101, 110, 125)},
        "opening": [
            (name, rolls[name], tick)
            for rolls in [{"Pichu": 6, "Mario": 5, "Bowser": 2}]
            for name, tick in ticks.opening_ticks(rolls).items()
        ],
    }
