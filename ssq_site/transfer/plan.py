"""What a campaign file holds. A test fails until each model and each game is named here."""

from typing import Any

from django.apps import apps
from django.db.models import Field, Model

from battles.arena import renumbering as arena
from battles.log.renumbering import Links
from battles.ticks import renumbering as ticks

from .archives.tables import columns

# The way from each model to its campaign. Many-to-many fields go with their model.
# Each comes after those that it points at, as they are imported downwards and erased upwards.
EXPORTED = {
    "campaigns.campaign": "pk",
    "campaigns.member": "campaign",
    "campaigns.news": "campaign",
    "campaigns.loggedroll": "campaign",
    "characters.gear": "campaign",
    "characters.ownrecipe": "campaign",
    "characters.owncondition": "campaign",
    "characters.portrait": "campaign",
    "characters.quester": "campaign",
    "characters.ledgerrow": "quester__campaign",
    "characters.brawlmove": "quester__campaign",
    "characters.moveversion": "brawl_move__quester__campaign",
    "characters.veteran": "campaign",
    "shop.shop": "campaign",
    "shop.listing": "gear__campaign",
    "shop.face": "shop__campaign",
    "shop.sale": "row__quester__campaign",
    "shop.order": "quester__campaign",
    "missions.mission": "campaign",
    "deathmatch.stagedesign": "campaign",
    "battles.battle": "campaign",
    "battles.entry": "battle__campaign",
    "battles.enemy": "campaign",
    "battles.dexentry": "entry__battle__campaign",
    "battles.ownstage": "campaign",
    "deathmatch.dungeoneer": "campaign",
    "deathmatch.sheetversion": "dungeoneer__campaign",
    "rooms.room": "campaign",
    "rooms.castmember": "campaign",
    "rooms.handout": "campaign",
    "battles.backdrop": "handout__campaign",
    "rooms.post": "room__campaign",
    "rooms.bookmark": "room__campaign",
    "rooms.healthchange": "room__campaign",
    "rooms.style": "room__campaign",
    "missions.loot": "row__quester__campaign",
    "missions.recap": "campaign",
    "missions.comment": "recap__campaign",
    "missions.calledtest": "campaign",
    "missions.attempt": "test__campaign",
    "missions.scene": "mission__campaign",
    "missions.part": "scene__mission__campaign",
}

# Of the people whom those rows mention, a file holds only this.
PEOPLE, PEOPLE_FIELDS = "accounts.user", ("id", "name", "folded_name", "joined_at")

LEFT_OUT = {
    "auth.group",
    "auth.permission",
    "contenttypes.contenttype",
    "sessions.session",
    "jobs.job",  # battles in progress arrive paused, and resuming one starts its jobs again
    "campaigns.webhook",  # a secret
    "campaigns.seat",  # a secret; the import makes new ones
    "accounts.tally",
    "transfer.import",
    "live.presence",
    "battles.forecast",  # it can be worked out again
    "battles.movetest",  # so can this
    "shop.exportedrow",  # on another site, a catalogue file counts whole
    "shop.upload",  # a preview that was never accepted
    "mission_files.upload",  # so is this
}

# Never written, and never read from a file. An imported row gets the field's default.
WITHHELD = {
    "campaigns.campaign.invitation",
    "campaigns.campaign.archived_at",  # it arrives in play, so that its seats can be claimed
    "campaigns.campaign.deleted_at",
    "characters.quester.share_token",
    "battles.battle.spectator_token",
    "battles.battle.deadline",
    "rooms.room.spectator_token",
    "missions.recap.public_token",
}

# The ids inside each game's states and events, by `Battle.game`; and those in any other JSON.
GAME_LINKS: dict[str, Links] = {"ticks": ticks.LINKS, "arena": arena.LINKS}
OTHER_LINKS: dict[str, Links] = {
    "deathmatch.sheetversion": arena.SHEET_LINKS,
    "battles.ownstage": ticks.STAGE_LINKS,
    "battles.enemy": ticks.PROFILE_LINKS,
    "battles.dexentry": ticks.PROFILE_LINKS,
}


def label_of(model: type[Model]) -> str:
    return model._meta.label_lower


def exported() -> dict[type[Model], str]:
    """Each table that goes into the file, with the way to its campaign."""
    ways = {}
    for label, way in EXPORTED.items():
        model = apps.get_model(label)
        ways[model] = way
        for field in model._meta.local_many_to_many:
            through: Any = field.remote_field.through
            if through._meta.auto_created:
                ways[through] = f"{field.m2m_field_name()}__{way}"
    return ways


def late_columns(model: type[Model]) -> list[str]:
    """Those that point further down the list, as a move does at its latest version."""
    order = list(exported())
    below = order[order.index(model) + 1 :]
    return [field.attname for field in fields_of(model) if field.related_model in below]


def fields_of(model: type[Model]) -> list[Field[Any, Any]]:
    return [f for f in columns(model) if f"{label_of(model)}.{f.name}" not in WITHHELD]
