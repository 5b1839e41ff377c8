"""The gear that every campaign starts with.

The badges' names and token prices are the manual's. Every other figure is a house value.
"""

from dataclasses import dataclass

from .abilities import Ability
from .actions import USE_ITEM
from .attacks import NO_BONUS, Attack, Bonus, Trait, describe
from .delivery import Delivery
from .effects import Effect, When, Whom
from .gear import Design, Kind
from .provisos import Proviso

MELEE, RANGED = Ability.MELEE, Ability.RANGED
RANDOM_ITEM_COINS = 10


@dataclass(frozen=True)
class Ware:
    """A piece of gear, and the terms on which the shop has it."""

    design: Design
    coins: int | None = None  # None for a badge, and for what is not sold
    faces: tuple[int, ...] = ()  # of the random item's d10
    stock: int | None = None  # how many are left; None if it never runs out
    hidden: bool = False
    retired: bool = False


def _badge(name: str, tokens: int, *effects: Effect) -> Ware:
    return Ware(Design(Kind.BADGE, name, effects, tokens=tokens, bp=tokens))


def _grant(attack: Attack) -> Effect:
    return Effect("grant_attack", attack=attack)


def _used(name: str, does: str, amount: int, turns: int = 0) -> Design:
    return Design(Kind.ITEM, name, (Effect(does, amount, When.ON_USE, turns=turns),))


def _thrown(
    name: str,
    damage: int,
    bonus: Bonus,
    *traits: Trait,
    effects: tuple[Effect, ...] = (),
    uses: int = 1,
) -> Design:
    attack = Attack(name, RANGED, damage, bonus, USE_ITEM.speed, USE_ITEM.rate, traits=traits)
    return Design(Kind.ITEM, name, effects, attack, uses=uses)


def _weapon(coins: int, attack: Attack) -> Ware:
    return Ware(Design(Kind.WEAPON, attack.name, attack=attack), coins)


# As release 0.1.0 made them. Its campaigns and sheets still have these.
FIRST_BADGES = (
    _badge("Wall Jumper", 2, Effect("dice", 1, rolls=("athletics",))),
    _badge("Extra Jumper", 3, Effect("recovery_successes", 1)),
    _badge("Power Jumper", 3, _grant(Attack("Stomp", MELEE, 8, Bonus(1, 2), 5, 2))),
    _badge("Peach Hover", 4, Effect("dice", 1, rolls=("dodge",))),
    _badge("Self Hurter", 4, Effect("damage_dealt", 2), Effect("self_damage", 1, When.ON_HIT)),
    _badge("Grab Extender", 5, Effect("dice", 2, rolls=("grab", "throw"))),
    _badge("Shell Defense", 5, Effect("damage_taken", -1)),
    _badge("Kirby Float", 6, Effect("recovery_reroll")),
    _badge("Magic Wand", 7, _grant(Attack("Wand Bolt", RANGED, 7, Bonus(1, 2), 4, 2))),
)

# In duels, these made no difference. Few fights turn on a recovery roll alone.
_RETUNED = {
    "Wall Jumper": (
        Effect("dice", 1, rolls=("athletics",)),
        Effect("change_dv", 1, When.AFTER_HIT, only=Proviso(margin=2)),
    ),
    "Extra Jumper": (
        Effect("recovery_successes", 1),
        Effect("damage_dealt", 2, only=Proviso(margin=3)),
    ),
    "Power Jumper": (
        _grant(Attack("Stomp", MELEE, 16, Bonus(1, 2), 5, 2, delivery=Delivery(rest=1))),
    ),
    "Grab Extender": (Effect("dice", 3, rolls=("grab", "throw")),),
    "Kirby Float": (Effect("recovery_reroll"), Effect("max_hp", 20)),
}
BADGES = tuple(
    _badge(first.name, first.tokens, *_RETUNED.get(first.name, first.effects))
    for first in (ware.design for ware in FIRST_BADGES)
)

MUSHROOM = _used("Mushroom", "heal", 20)
_SLIP = Effect("delay", 3, When.ON_HIT, Whom.TARGET)
ITEMS = (
    Ware(MUSHROOM, 5, (1, 2, 3)),
    Ware(_thrown("Banana Peel", 0, NO_BONUS, effects=(_SLIP,)), 10, (4,)),
    Ware(_thrown("Green Shell", 10, Bonus(1, 2)), 6, (5,)),
    Ware(_thrown("Bob-omb", 15, Bonus(1, 1), Trait.HIGH_POWER, Trait.UNBLOCKABLE), 12, (6,)),
    Ware(_thrown("Fire Flower", 7, Bonus(1, 2), uses=3), 12, (7,)),
    Ware(_used("Super Mushroom", "heal", 50), 12, (8,)),
    Ware(_used("Bunny Hood", "speed", -1, turns=3), 15, (9,)),
    Ware(_used("Maxim Tomato", "heal", 100), 25, (10,)),
    Ware(_used("1-Up Mushroom", "extra_life", 1), 80),
)

WEAPONS = (
    _weapon(10, Attack("Fan", MELEE, 3, Bonus(1, 3), 3, 3, modifier=1)),
    _weapon(20, Attack("Ray Gun", RANGED, 5, Bonus(1, 2), 4, 3)),
    _weapon(25, Attack("Beam Sword", MELEE, 8, Bonus(1, 2), 5, 2)),
    _weapon(35, Attack("Super Scope", RANGED, 16, Bonus(1, 1), 6, 1, modifier=-1)),
    _weapon(40, Attack("Home-Run Bat", MELEE, 18, Bonus(1, 1), 7, 1, -1, (Trait.HIGH_POWER,))),
)

WARES = (*BADGES, *ITEMS, *WEAPONS)
_BY_NAME = {ware.design.name: ware for ware in WARES}
_FIRST_EFFECTS = {ware.design.name: ware.design.effects for ware in FIRST_BADGES}


def house_figures(origin: str, ware: Ware) -> list[str]:
    """Which figures are still the house's, in a ware that began as the one named `origin`."""
    if not (start := _BY_NAME.get(origin)):
        return []
    now, then = ware.design, start.design
    is_same = {
        "price": ware.coins is not None and ware.coins == start.coins,
        "BP": now.kind is Kind.BADGE and now.bp == then.bp,
        "effect": now.effects and now.effects in (then.effects, _FIRST_EFFECTS.get(origin)),
        "numbers": now.attack and then.attack and describe(now.attack) == describe(then.attack),
        "uses": now.uses > 1 and now.uses == then.uses,
    }
    return [figure for figure, same in is_same.items() if same]
