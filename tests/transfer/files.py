"""A campaign with something in every table, and ways to pack, alter and import its file."""

import json
from io import BytesIO
from random import Random
from uuid import uuid4
from zipfile import ZIP_DEFLATED, ZipFile

from django.apps import apps
from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile
from msgspec.structs import replace
from PIL import Image

from battles.ticks import formats, stages
from battles.ticks.engine import commands
from battles.ticks.engine.stage_book import STAGES
from characters.rules.conditions import POISONED
from characters.rules.dice import Pool
from characters.rules.effects import Condition
from characters.rules.recipe_book import BY_NAME
from characters.rules.recipes import Recipe
from characters.services import equipment, kit, portraits, sharing
from shop.services import weaponsmith
from ssq_site.campaigns.formats import ROLL
from ssq_site.campaigns.models import Campaign, Webhook
from ssq_site.jobs import queue
from tests.battles.missions.scenes import commented, planned, recapped
from tests.battles.rooms.night import Night, png, someone
from tests.battles.ticks.table import Table
from tests.cast import text
from tests.characters.books import submit
from tests.factories import fresh, sender
from tests.shop.shopper import buy, friend, grant, quoted


class Killed(BaseException):
    """Stands for the end of the process: nothing catches it."""


def row_counts():
    """Of every table but those that only record the attempt."""
    models = apps.get_models(include_auto_created=True)
    attempts = {"accounts.Tally", "transfer.Import"}
    return {m: m._base_manager.count() for m in models if m._meta.label not in attempts}


def scratch_folders():
    return list(settings.DATA_DIR.glob("scratch-*"))


def live_in(cast):
    """Gives the battle, in which Brick has thrown two Green Shells, and the second was undone."""
    picture = BytesIO()
    Image.new("RGB", (8, 8), "teal").save(picture, "PNG")
    portraits.set_portrait(cast.quester, portraits.encode(picture, 1))
    enemy = cast.campaign.enemies.first()
    enemy.profile_data = formats.PROFILE.pack(
        replace(enemy.profile, portrait_url=fresh(cast.quester).portrait_url)
    )
    enemy.save()
    vega = friend(cast, approved=True)
    grant(cast, coins=20)
    buy(cast, "Mushroom")
    equipment.equip(cast.quester, grant(cast, "Wall Jumper"))
    order = quoted(cast)
    weaponsmith.accept(order, sender(), version=order.version)
    submit(cast.owner.member)
    mission = planned(cast, vega, secret_notes="The mirror lies.")
    commented(cast, recapped(cast, mission))
    _play_a_scene(cast, mission)
    sharing.replace_link(cast.quester, "")
    kit.add_condition(cast.campaign, Condition("Soaked", "drop", POISONED.effects, turns=2))
    kit.add_recipe(cast.campaign, Recipe.kept("Ink", "It stains.", BY_NAME["Poison"].move))
    stages.add(cast.campaign, STAGES["big-top"], uuid4(), portraits.encode(picture, 1))
    Webhook.objects.create(campaign=cast.campaign, url="https://discord.com/api/webhooks/1/hush")

    shell = grant(cast, "Green Shell", count=3)
    table = Table(cast, party=[cast.quester, vega], mission=mission)
    table.send(commands.Hurt(1, fighter=table["Goomba"].id))
    for _ in range(2):
        aim = {"fighter": table["Brick"].id, "turn": table.state.turn.id}
        table.send(commands.Act(f"item:{shell.pk}", (table["Goomba"].id,), **aim))
    assert table.undo() == ""
    while table.battle.version < 27:
        table.say(cast.owner, "カービィ says “hi”")
    table.battle.entries.last().scans.create(profile_data=enemy.profile_data)
    return table


def _play_a_scene(cast, mission):
    night, toad = Night(cast, mission), someone(cast, secret_notes="A spy.")
    night.reveal(night.part(night.scene(), "picture", picture=png(), text="A gate"))
    night.say(cast.gm, f"/as {toad} /w Brick Psst. q2")
    night.roll(cast.owner, night.call(cast.quester), cast.quester)
    night.treat("hurt", amount=7)
    night.give(style=1)
    cast.gm.post("missions:chapter", mission.pk, title="One", text="Once.", is_public="on")
    cast.campaign.rolls.create(
        roller="Brick",
        colour="red",
        roll_data=ROLL.pack(Pool.of("Will", 2).roll(Random(2))),
        key=uuid4(),
    )


def downloaded(gm, campaign):
    return gm.get("transfer:export", campaign.pk).getvalue()


def exported(cast):
    return downloaded(cast.gm, cast.campaign)


def send(person, content, **more):
    return person.post("transfer:import", file=SimpleUploadedFile("c.zip", content), **more)


def outcome(person, content, **more):
    """The form's refusal, or else what the progress page answers once the job has run."""
    response = send(person, content, **more)
    if response.status_code != 302:
        return response
    queue.run_due(long=True)
    return person.client.get(response.url)


def imported(person, content):
    response = outcome(person, content)
    assert response.status_code == 302, text(response)
    return Campaign.objects.latest("pk")


def unzipped(content):
    """The manifest, and each table's rows, by name."""
    with ZipFile(BytesIO(content)) as zipped:
        parts = {"manifest": json.loads(zipped.read("manifest.json"))}
        for label in parts["manifest"]["rows"]:
            parts[label] = [json.loads(row) for row in zipped.read(f"{label}.jsonl").splitlines()]
    return parts


def altered(content, change, *, recount=True, folder=""):
    parts = unzipped(content)
    change(parts)
    manifest, output = parts.pop("manifest"), BytesIO()
    if recount:
        manifest["rows"] = {label: len(rows) for label, rows in parts.items()}
    with ZipFile(output, "w", ZIP_DEFLATED) as zipped:
        zipped.writestr(f"{folder}manifest.json", json.dumps(manifest))
        for label, rows in parts.items():
            zipped.writestr(f"{folder}{label}.jsonl", "\n".join(map(json.dumps, rows)))
    return output.getvalue()


def setting(label, index=0, **values):
    """A change for `altered`."""
    return lambda parts: (parts[label] if label == "manifest" else parts[label][index]).update(
        values
    )
