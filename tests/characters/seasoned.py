"""A Quester that has something of everything."""

from dataclasses import replace
from io import BytesIO

from PIL import Image

from characters import formats
from characters.models import Quester
from characters.rules.abilities import Ability, Specialty
from characters.rules.advancement import Stat
from characters.rules.attacks import Trait
from characters.rules.catalogue import WEAPONS
from characters.rules.effects import Effect, When, Whom
from characters.rules.gear import Design, Kind
from characters.rules.moves import Move, MoveIdea
from characters.services import moves, portraits
from tests.characters.books import advance, ware, write
from tests.factories import QuesterFactory, fresh, sender

STUN = Effect("delay", 2, When.ON_HIT, Whom.TARGET)
CHARM = Design(
    Kind.BADGE,
    "Lucky Charm",
    (Effect("dice", 1, rolls=("dodge",)), Effect("max_hp", 10)),
    tokens=3,
    bp=2,
)
SWORD = replace(WEAPONS[2].design, attack=replace(WEAPONS[2].design.attack, damage=11))


def seasoned(member, name="Brick"):
    quester = QuesterFactory(member=member, name=name, approved=True)
    write(quester, coins=25, exp=11)
    for wish in (Stat.HP, Stat.BP, Ability.MELEE, Specialty(Ability.WILL, "Fear")):
        advance(quester, wish)

    haymaker = replace(quester.moves_in_play[0].attack, traits=(Trait.HIGH_POWER,), other="Loud.")
    moves.approve(quester, 1, Move(haymaker, (STUN,)), sender(), description="Boom.", version=2)
    moves.propose(quester, 2, MoveIdea("Blizzard", "Colder jabs.", damage=7), sender(), version=2)

    charm, sword = (
        member.campaign.gear.create(design_data=formats.DESIGN.pack(d)) for d in (CHARM, SWORD)
    )
    for gear in (charm, sword, ware(quester, "Wall Jumper"), ware(quester, "Fan")):
        write(quester, gear=gear, uses=1)
    write(quester, gear=ware(quester, "Fire Flower"), uses=5)
    quester.badges.add(charm)
    Quester.objects.filter(pk=quester.pk).update(weapon=sword, bio="A porter.\nAnd a poet.")

    Image.new("RGB", (8, 8), "teal").save(picture := BytesIO(), "PNG")
    portraits.set_portrait(quester, portraits.encode(picture, picture.tell()))
    return fresh(quester)
