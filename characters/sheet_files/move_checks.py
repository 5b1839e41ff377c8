"""The parts of a move or a piece of gear from a file, held to what the GM's forms accept."""

from characters.rules import limits
from characters.rules.abilities import ATTACKING
from characters.rules.attacks import Attack
from characters.rules.conditions import ICONS
from characters.rules.delivery import Delivery, Method
from characters.rules.effects import ROLLS, Condition, Effect
from characters.rules.gear import Can
from characters.rules.moves import Move
from characters.rules.provisos import Proviso
from characters.rules.refusal import Refusal

from .bounds import check_name, check_number

A_MOVE: Can = {"worn": True, "used": True, "hits": True}
ANY_ABILITY = (Method.TEST, Method.CONTEST)  # the ways to roll something besides Melee or Ranged


def check_move(move: Move) -> None:
    check_attack(move.attack)
    check_name(f"The recipe of {move.name}", move.recipe)
    check_effects(move.name, move.effects, A_MOVE)


def check_attack(attack: Attack) -> None:
    check_name("An attack’s name", attack.name)
    if attack.ability not in ATTACKING and attack.delivery.method not in ANY_ABILITY:
        raise Refusal(f"{attack.name} must roll Melee or Ranged, unless it is a test or a contest.")
    for what, value, low, high in [
        ("Damage", attack.damage, 0, limits.DAMAGE),
        ("Bonus", attack.bonus.amount, 0, limits.DAMAGE),
        ("Bonus step", attack.bonus.per, 1, limits.POOL),
        ("Speed", attack.speed, 1, limits.SPEED),
        ("Rate", attack.rate, 0, limits.RATE),
        ("extra dice", attack.modifier, -limits.POOL, limits.POOL),
    ]:
        check_number(f"The {what} of {attack.name}", value, low, high)
    _delivery(attack.name, attack.delivery)


def check_effects(name: str, effects: tuple[Effect, ...], can: Can) -> None:
    _effects(name, effects)
    for effect in effects:
        if why := effect.objection(**can):
            raise Refusal(f"An effect of {name} cannot work. {why}")


def _delivery(name: str, delivery: Delivery) -> None:
    for what, value, low, high in [
        ("target number", delivery.needs, 1, limits.POOL),
        ("wind-up", delivery.wind_up, 0, limits.TICKS),
        ("rest", delivery.rest, 0, limits.TURNS),
        ("limit on the uses", delivery.uses, 0, limits.TURNS),
        ("number of tags", len(delivery.tags), 0, limits.TAGS),
    ]:
        check_number(f"The {what} of {name}", value, low, high)
    for tag in delivery.tags:
        check_name(f"A tag of {name}", tag)
        if not tag or "," in tag:
            raise Refusal(f"A tag of {name} is empty, or has a comma in it.")
    check_name(f"The tag that {name} defends against", delivery.answers)
    _proviso(name, delivery.only)


def _proviso(name: str, only: Proviso) -> None:
    for condition in (only.has, only.lacks):
        check_name(f"The condition that {name} asks for", condition)
    check_name(f"The tag that {name} asks for", only.tag)
    check_number(f"The damage that {name} asks for", only.past, 0, limits.HP)
    check_number(f"The margin that {name} asks for", only.margin, 0, limits.POOL)
    for face in (only.lowest, only.highest):
        check_number(f"The face of the die that {name} asks for", face, 0, limits.DAMAGE)


def _effects(name: str, effects: tuple[Effect, ...]) -> None:
    check_number(f"The number of effects of {name}", len(effects), 0, limits.EFFECTS)
    for effect in effects:
        check_number(f"An effect of {name}", effect.amount, -limits.DAMAGE, limits.DAMAGE)
        check_number(f"The turns of an effect of {name}", effect.turns, 0, limits.TURNS)
        check_number(f"The ticks of an effect of {name}", effect.ticks, 0, limits.TICKS)
        check_name(f"The text of an effect of {name}", effect.text, limits.TEXT)
        _proviso(f"an effect of {name}", effect.only)
        if not set(effect.rolls) <= set(ROLLS):
            raise Refusal(f"An effect of {name} names a roll that does not exist.")
        if effect.text and not effect.kind.text_label:
            raise Refusal(f"The effect “{effect.does}” of {name} takes no text.")
        if effect.condition and not effect.kind.has_condition:
            raise Refusal(f"The effect “{effect.does}” of {name} takes no condition.")
        if effect.attack:
            check_attack(effect.attack)
        if effect.condition:
            _condition(name, effect.condition)


def _condition(giver: str, condition: Condition) -> None:
    """Its depth, and whether its effects can work, are for `Effect.objection`."""
    check_name(f"The name of a condition of {giver}", condition.name)
    if not condition.name:
        raise Refusal(f"A condition of {giver} has no name.")
    name = f"{condition.name} (from {giver})"
    if condition.icon not in ICONS:
        raise Refusal(f"The icon of {name} can be one of: {', '.join(ICONS)}.")
    check_number(f"The turns of {name}", condition.turns, 0, limits.TURNS)
    check_number(f"The target number of {name}", condition.needs, 1, limits.POOL)
    check_name(f"The tag that ends {name}", condition.ends_on_tag)
    _effects(name, condition.effects)
