"""What the bestiary's forms are sent."""

from characters.rules.abilities import Ability

ENEMY = {"name": "Crate", "colour": "gold", "hp": 9, "lives": 2, "version": 1} | dict.fromkeys(
    map(str, Ability), 2
)
ATTACK = {
    "name": "Splinter",
    "ability": "ranged",
    "modifier": 0,
    "damage": 3,
    "bonus_amount": 0,
    "bonus_per": 1,
    "speed": 4,
    "rate": 1,
}
