"""The six items and the four Pokémon, as their cards give them."""

from enum import StrEnum

from .powers import ActionType, Amount, Condition, Defence, Power, Reach, Until, Whom


class Item(StrEnum):
    BAT = "Home Run Bat"
    STARMAN = "Starman"
    HAMMER = "Hammer"
    RAY_GUN = "Ray Gun"
    HEART = "Heart Container"
    POKE_BALL = "Poké Ball"


THROW = 5
STARMAN = Power(Item.STARMAN.value, ActionType.FREE, reach=Reach.SELF, resist=5, anchors=True)
HAMMER = Power(
    Item.HAMMER.value,
    reach=Reach.CLOSE,
    burst=1,
    whom=Whom.EVERYONE,
    defence=Defence.FORTITUDE,
    bonus=7,
    damage=Amount(plus=20),
    half_on_miss=True,
    push=3,
    pushes_on_miss=True,
)
RAY_GUN = Power(
    Item.RAY_GUN.value,
    ActionType.MINOR,
    reach=Reach.RANGED,
    range=10,
    defence=Defence.REFLEX,
    bonus=6,
    damage=Amount(plus=5),
    damage_type="radiant",
    escalates=True,
)

SNORLAX = Power(
    "Snorlax",
    reach=Reach.CLOSE,
    burst=3,
    whom=Whom.EVERYONE,
    defence=Defence.FORTITUDE,
    bonus=6,
    damage=Amount(2, 6),
    damage_type="force",
    conditions=(Condition.UNCONSCIOUS,),
    until=Until.SAVE,
)
STARMIE = Power(
    "Starmie",
    reach=Reach.CLOSE,
    range=5,
    whom=Whom.EVERYONE,
    defence=Defence.AC,
    bonus=8,
    damage=Amount(1, 8),
    damage_type="radiant",
    push=1,
)
CHARIZARD = Power(
    "Charizard",
    reach=Reach.CLOSE,
    burst=3,
    whom=Whom.EVERYONE,
    defence=Defence.REFLEX,
    bonus=6,
    damage=Amount(2, 6),
    damage_type="fire",
    push=2,
)
KOFFING = Power(
    "Koffing",
    reach=Reach.CLOSE,
    burst=4,
    whom=Whom.EVERYONE,
    defence=Defence.WILL,
    bonus=6,
    damage_type="poison",
    pull=2,
    conditions=(Condition.DAZED,),
    ongoing=10,
    until=Until.SAVE,
)
POKEMON = (SNORLAX, STARMIE, CHARIZARD, KOFFING)
