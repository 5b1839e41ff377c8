"""Writing a move's numbers and parts, as the manual writes an action."""

from collections.abc import Iterator
from dataclasses import replace

from msgspec import structs

from characters.rules.abilities import Ability
from characters.rules.attacks import Attack, Trait
from characters.rules.delivery import PLAIN, Method
from characters.rules.dice import Pool
from characters.rules.effects import Effect
from characters.rules.moves import Move
from characters.rules.provisos import NO_PROVISO, Proviso, Whom
from characters.rules.words import counted

from .move_effects import effect_line
from .move_fields import Field
from .move_terms import Numbers, roll_line, term_lines, with_numbers


def move_lines(move: Move, pool: Pool) -> list[tuple[str, str]]:
    attack = move.attack
    is_rolled = attack.delivery.method is not Method.CERTAIN and not attack.delivery.answers
    dice = f" ({counted(pool.size, 'die', 'dice')})" if is_rolled else ""
    lines: list[tuple[str, str]] = [
        (Field.RECIPE, move.recipe),
        (Field.ROLL, roll_line(attack) + dice),
        (Field.DAMAGE, str(attack.damage)),
        (Field.BONUS, str(attack.bonus)),
        (Field.SPEED, str(attack.speed)),
        (Field.RATE, str(attack.rate)),
        (Field.TRAITS, ", ".join(trait.label for trait in attack.traits)),
        (Field.OTHER, attack.other),
        *((Field.TERMS, term) for term in term_lines(attack)),
        *(line for effect in move.effects for line in effect_lines(effect)),
    ]
    return [(label, " ".join(value.split())) for label, value in lines if value]


def effect_lines(effect: Effect) -> Iterator[tuple[str, str]]:
    line = effect_line(effect)
    yield Field.EFFECT, line
    if attack := effect.attack:
        for term in attack.terms:
            if term.rstrip(".") not in line:
                yield Field.ITS_ATTACK, term
        if attack.other and f"; {attack.other})" not in line:
            yield Field.ITS_ATTACK, f"{Field.OTHER}: {attack.other}"


def in_essence(move: Move) -> Move:
    """The form in which two moves that play alike are equal, whatever is in their unused fields."""
    attack = replace(_attack(move.attack), name="")
    return replace(move, attack=attack, effects=tuple(map(_effect, move.effects)))


def _attack(attack: Attack) -> Attack:
    delivery = attack.delivery
    same: Numbers = {
        "identity": "",
        "traits": tuple(trait for trait in Trait if trait in attack.traits),
        "other": " ".join(attack.other.split()),
        "needs": delivery.needs if delivery.method is Method.TEST else PLAIN.needs,
        "against": delivery.against if delivery.method is Method.CONTEST else PLAIN.against,
        "is_per_life": delivery.is_per_life or not delivery.uses,
        "only": _proviso(delivery.only),
    }
    if delivery.method is Method.CERTAIN and not delivery.answers:
        same |= {"ability": Ability.MELEE, "modifier": 0}
    return with_numbers(attack, same)


def _effect(effect: Effect) -> Effect:
    attack = _attack(effect.attack) if effect.attack else None
    effect = replace(effect, only=_proviso(effect.only), attack=attack)
    return replace(effect, amount=0, condition=effect.given) if effect.condition else effect


def _proviso(only: Proviso) -> Proviso:
    if not only:
        return NO_PROVISO
    about = only.about if only.asks_about_a_fighter else Whom.SELF
    highest = max(only.lowest, only.highest) if only.lowest else 0
    return structs.replace(only, about=about, highest=highest)
