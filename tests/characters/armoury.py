"""Giving a Quester moves, upgrades and specialties, through the site's own functions."""

from dataclasses import replace

from characters.rules.abilities import Ability, Specialty
from characters.rules.attacks import NORMAL_ATTACK
from characters.rules.moves import Move
from characters.services import moves
from shop.services import weaponsmith
from tests.characters.books import advance, write
from tests.factories import fresh, sender


def version(quester, slot):
    return fresh(quester).slots[slot - 1].version


def approve(quester, slot, name, *effects, **numbers):
    move = Move(replace(NORMAL_ATTACK, name=name, **numbers), effects)
    moves.approve(quester, slot, move, sender(), description="", version=version(quester, slot))


def learn(quester, name, ability=Ability.MELEE):
    write(quester, exp=1)
    return advance(quester, Specialty(ability, name))


def upgrade(quester, weapon, name, *effects):
    """Gives the new weapon."""
    attack = replace(weapon.design.attack, name=name, damage=weapon.design.attack.damage + 1)
    design = replace(weapon.design, name=name, attack=attack, effects=effects)
    order = weaponsmith.ask(quester, weapon, "Better.", sender())
    weaponsmith.quote(order, design, coins=0, version=order.version)
    weaponsmith.accept(order, sender(), version=fresh(order).version)
    return fresh(order).payment.gear
