"""The dice used in play. Tests put scripted ones in their place."""

from random import SystemRandom

from characters.rules.dice import Dice

_dice: Dice = SystemRandom()


def table_dice() -> Dice:
    return _dice
