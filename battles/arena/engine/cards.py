"""Each terrain and item in words, for the log, the previews, the board and the rules page."""

from . import hazards, items
from .items import Item
from .land import WHIRLWIND_STRIDE, Terrain
from .wording import effect, summary

TERRAINS = {
    Terrain.ZEBES: (
        "Lava fills rows I to L, pits and all: solid, but difficult. Entering it or starting "
        f"a turn there deals {hazards.LAVA_DAMAGE} fire, once a turn."
    ),
    Terrain.DREAM_LAND: (
        "A tree makes columns 6 to 8, rows I to L, difficult. As it comes and as it goes, "
        f"it blows at everyone: {effect(hazards.WOODS)} to the right."
    ),
    Terrain.SECTOR_Z: (
        "Two jets are solid ground. Starting a turn on any other ground draws fire: "
        f"{effect(hazards.ARWING)}."
    ),
    Terrain.HYRULE: (
        "A whirlwind, which is difficult and blocks sight and attacks, moves "
        f"{WHIRLWIND_STRIDE} squares at random after every turn. Entering it or starting a turn "
        f"there: {effect(hazards.WHIRLWIND)}."
    ),
}
ITEMS = {
    Item.BAT: "Those you hit in melee cannot hang on at an edge.",
    Item.STARMAN: f"Use it once, as a free action: {effect(items.STARMAN)}.",
    Item.HAMMER: (
        "You are dazed and cannot fly, until you drop it. Anyone who starts a turn beside you, "
        f"or comes to be there, is attacked: {effect(items.HAMMER)}."
    ),
    Item.RAY_GUN: summary(items.RAY_GUN),
    Item.HEART: "Use it once, as a free action: full HP, and the end of whatever a save can end.",
    Item.POKE_BALL: (
        f"Throw it once, as a standard action, at a free square within {items.THROW}. "
        "One Pokémon attacks from there, sparing nobody."
    ),
}
