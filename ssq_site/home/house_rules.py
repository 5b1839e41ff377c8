"""What a campaign still has from older house rules, and adopting today's in its place.

Only what is exactly as those made it is replaced: anything else is the GM's own.
"""

import json
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from uuid import uuid4

from django.db import transaction

from battles.ticks import bestiary
from battles.ticks.engine.enemies import ENEMIES
from battles.ticks.engine.fighters import Profile
from battles.ticks.formats import PROFILE
from battles.ticks.models import Enemy
from characters.rules import adoption
from characters.rules.attacks import describe
from characters.rules.catalogue import BADGES, FIRST_BADGES, Ware
from characters.rules.gear import Design
from characters.rules.moves import Change, changes
from shop.services import catalogue
from shop.shelves import Shelf, shelves_of
from ssq_site.campaigns import services as campaigns
from ssq_site.campaigns.models import Campaign

FIRST_EDITION = 1


@dataclass(frozen=True)
class Difference:
    """What adopting would change."""

    options: list[Change]
    badges: list[Change]
    enemies: dict[str, list[Change]]

    def __bool__(self) -> bool:
        return bool(self.options or self.badges or self.enemies)


@cache
def first_enemies() -> list[Profile]:
    """As release 0.1.0 stored them."""
    return _read("first_enemies.json")


@cache
def second_bosses() -> list[Profile]:
    """Before they had phases. Nothing else has changed since the second edition."""
    return _read("second_bosses.json")


def _read(name: str) -> list[Profile]:
    stored = json.loads(Path(__file__).with_name(name).read_text("utf-8"))
    return list(map(PROFILE.unpack, stored))


def difference(campaign: Campaign) -> Difference:
    if campaign.house_edition >= adoption.EDITION:
        return Difference([], [], {})
    enemies = {new.name: _enemy_changes(old.profile, new) for old, new in _old_enemies(campaign)}
    if campaign.house_edition > FIRST_EDITION:
        return Difference([], [], enemies)
    options = campaign.options
    return Difference(
        changes(adoption.facts(options), adoption.facts(adoption.adopted(options))),
        [
            Change(new.name, _badge_words(shelf.design), _badge_words(new))
            for shelf, new in _old_badges(campaign)
        ],
        enemies,
    )


@transaction.atomic
def adopt(campaign: Campaign) -> list[str]:
    """Says who had to take off a badge. A repeat finds nothing left to do."""
    campaign = campaigns.lock(campaign)
    if campaign.house_edition >= adoption.EDITION:
        return []
    is_first, enemies = campaign.house_edition == FIRST_EDITION, _old_enemies(campaign)
    campaign.house_edition = adoption.EDITION
    campaign.save(update_fields=["house_edition"])
    shop = catalogue.lock(campaign.pk)
    for enemy, new in enemies:
        bestiary.replace_whole(enemy, new, version=enemy.version, key=uuid4())
    if not is_first:
        return []
    campaigns.set_options(campaign, adoption.adopted(campaign.options), version=campaign.version)
    edits = [
        catalogue.Edit(shelf, replace(shelf.ware, design=new))
        for shelf, new in _old_badges(campaign)
    ]
    if not edits:
        return []
    campaigns.announce(campaign, "The GM brought the starting badges up to date.")
    return catalogue.apply(shop, edits)


def _old_badges(campaign: Campaign) -> list[tuple[Shelf, Design]]:
    today = {ware.design.name: ware.design for ware in BADGES}
    return [
        (shelf, new)
        for shelf in shelves_of(campaign.gear.starting())
        if (new := today.get(shelf.gear.origin))
        and shelf.design != new
        and Ware(shelf.design) in FIRST_BADGES
    ]


def _old_enemies(campaign: Campaign) -> list[tuple[Enemy, Profile]]:
    today = {profile.name: profile for profile in ENEMIES}
    profiles = {enemy: enemy.profile for enemy in campaign.enemies.all()}
    shipped = first_enemies() if campaign.house_edition == FIRST_EDITION else second_bosses()
    return [
        (enemy, new)
        for enemy, old in profiles.items()
        if (new := today.get(old.name)) and old != new and old in shipped
    ]


def _badge_words(badge: Design) -> str:
    return " ".join([f"{badge.bp} BP.", *badge.sentences])


def _enemy_changes(old: Profile, new: Profile) -> list[Change]:
    before, after = _enemy_facts(old), _enemy_facts(new)
    nothing = dict.fromkeys(before | after, "none")
    return changes(nothing | before, nothing | after)


def _enemy_facts(enemy: Profile) -> dict[str, str]:
    levels = {ability.label: str(level) for ability, level in enemy.levels.items()}
    moves = {m.name: " ".join([f"{describe(m.attack)}.", *m.sentences]) for m in enemy.moves}
    phases = {f"Phase: {phase.name}": phase.begins for phase in enemy.phases}
    return {"HP": str(enemy.hp), **levels, "About": enemy.about, **moves, **phases}
