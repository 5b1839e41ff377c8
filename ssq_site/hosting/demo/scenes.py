"""The demo's run-sheet, played as far as the middle of its second scene."""

from io import BytesIO
from typing import Any
from uuid import uuid4

from PIL import Image, ImageDraw

from battles.log.models import Battle
from battles.missions.models import Mission, Part, Scene
from battles.missions.services import calls, revealing, scenes
from battles.missions.terms import TERMS, Manner, Terms
from battles.rooms.models import Room
from battles.rooms.services import cast, talking
from characters.rules.abilities import Ability
from characters.rules.dice import Target
from ssq_site.campaigns.models import Member

from .party import Table, sender

Kind = Part.Kind

_BOOTH = """\
The gate is shut, and the only light is in the ticket booth. Something inside is counting coins, \
very slowly."""

_HALL = """\
A hundred of you walk in. At the far end a brass key turns on a chain, and a hundred keys turn \
with it."""

_PARADE = """\
The last mirror swings open. Behind it the Ringmaster sits on a drum, with a keyhole where his \
heart should be. "Oh, good," he says."""


def play(table: Table, mission: Mission) -> None:
    room, (brick, vega, moth, fennel) = (
        Room.objects.of(table.campaign.pk, mission.pk),
        table.players,
    )

    def say(member: Member, text: str) -> None:
        talking.say(room, member, text, uuid4(), table.dice)

    def show(part: Part) -> None:
        revealing.reveal(part, table.gm.user, sender(table.gm), table.dice)

    stub = cast.add(
        table.campaign,
        uuid4(),
        name="Madame Stub",
        colour="teal",
        known="She sells the tickets, and has never been seen below the counter.",
        secret_notes="There is nothing below the counter. She is bolted to the stool.",
    )
    booth = scenes.add_scene(mission, "The ticket booth", uuid4())
    show(_add(booth, Kind.WORDS, text=_BOOTH))
    show(_add(booth, Kind.CAST, cast_member=stub))
    say(table.gm, "/as Madame Stub Four of you? That is forty coins, or one secret.")
    say(brick, "I once ate a whole crate of the fruit I was delivering.")
    say(moth, "/me leans on the counter, and on the roll of tickets. q theft")
    say(vega, "I look for a back door while she is busy. q search")
    say(fennel, "(Sorry, the cat was on my keyboard.)")

    hall = scenes.add_scene(mission, "A hundred keys", uuid4())
    show(_add(hall, Kind.PICTURE, picture=_mirrors(), text="Mirrors, and one brass key"))
    show(_add(hall, Kind.WORDS, text=_HALL))
    _add(hall, Kind.NOTES, text="The third mirror is a door. Whoever waves at it gets the trap.")
    say(table.gm, "/w Brick Your reflection is a moment late.")
    search = Terms(Ability.SEARCH, Target.DIFFICULT, "Is one of these mirrors a door?")
    test = calls.call(room, table.gm.user, table.questers, search, uuid4(), table.dice)
    # The first player's roll is left for a visitor.
    for quester in table.questers[1:3]:
        calls.roll(test, quester, quester.owner, table.dice)


def prepare_the_rest(table: Table, mission: Mission, battle: Battle) -> None:
    hall = mission.scenes.last()
    assert hall
    _add(hall, Kind.BATTLE, battle=battle)
    _add(hall, Kind.TRAP, text="A mirror waves back, and then falls on you.", damage=8)
    parade = scenes.add_scene(mission, "The midnight parade", uuid4())
    _add(parade, Kind.WORDS, text=_PARADE)
    talk = Terms(Ability.DIPLOMACY, Target.DIFFICULT, "Ask him for the key", Manner.HIDDEN)
    _add(parade, Kind.TEST, terms_data=TERMS.pack(talk))
    mushroom = table.campaign.gear.get(origin="Mushroom")
    _add(parade, Kind.LOOT, text="He empties his hat.", coins=15, gear=mushroom)


def _add(scene: Scene, kind: Part.Kind, **fields: Any) -> Part:
    return scenes.add_part(scene, kind, uuid4(), **fields)


def _mirrors() -> bytes:
    """Arches that shrink toward a key."""
    picture = Image.new("RGB", (1600, 1000), "#17151f")
    draw = ImageDraw.Draw(picture)
    for depth in range(8):
        half, glow = 780 * 0.76**depth, 30 + 20 * depth
        arch = (800 - half, 540 - 0.68 * half, 800 + half, 540 + 0.6 * half)
        corners, fill = (True, True, False, False), (glow, 20 + 14 * depth, 60 + 22 * depth)
        draw.rounded_rectangle(arch, half / 2, fill, "#b9a2ee", 9 - depth, corners=corners)
    draw.line((800, 0, 800, 400), "#8f6b00", 6)
    draw.ellipse((755, 395, 845, 485), outline="#ffc928", width=20)
    for bar in ((790, 480, 810, 660), (810, 600, 850, 618), (810, 642, 860, 660)):
        draw.rectangle(bar, "#ffc928")
    webp = BytesIO()
    picture.save(webp, "WEBP", method=0)
    return webp.getvalue()
