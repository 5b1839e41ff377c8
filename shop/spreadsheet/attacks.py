"""An attack, from the cells of one row."""

from characters.rules import limits
from characters.rules.abilities import ATTACKING, Ability
from characters.rules.attacks import Attack, Bonus, Trait
from characters.rules.delivery import PLAIN, Aim, Delivery, Method
from characters.rules.refusal import Refusal
from characters.sheet_files.move_checks import ANY_ABILITY
from ssq_site.core.text import storable

from .cells import LIMIT_PER, Column, unescape, words_of
from .fields import FIELDS
from .table import Row

C = Column
ABILITIES = {ability: ability.label for ability in Ability}


def attack_of(row: Row, name: str) -> Attack:
    traits = row.choices(C.TRAITS, {trait: trait.label for trait in Trait})
    bonus = row.whole(C.BONUS, FIELDS["bonus_amount"], 0)
    delivery = _delivery(row)
    return Attack(
        name,
        _ability(row, delivery.method),
        row.whole(C.DAMAGE, FIELDS["damage"]),
        Bonus(bonus, row.whole(C.PER, FIELDS["bonus_per"], None if bonus else 1)),
        row.whole(C.SPEED, FIELDS["speed"]),
        row.whole(C.RATE, FIELDS["rate"]),
        row.whole(C.MODIFIER, FIELDS["modifier"], 0),
        tuple(trait for trait in Trait if trait in traits),
        row.text(C.OTHER, FIELDS["other"]),
        row.flag(C.ONCE_A_TURN),
        delivery=delivery,
    )


def _ability(row: Row, method: Method) -> Ability:
    allowed = Ability if method in ANY_ABILITY else ATTACKING
    unrolled = Ability.MELEE if method is Method.CERTAIN else None
    return row.choice(C.ACCURACY, {ability: ability.label for ability in allowed}, unrolled)


def _delivery(row: Row) -> Delivery:
    return Delivery(
        row.choice(C.AIM, words_of(Aim), PLAIN.aim),
        row.choice(C.METHOD, words_of(Method), PLAIN.method),
        row.whole(C.NEEDS, FIELDS["needs"], PLAIN.needs),
        row.choice(C.AGAINST, ABILITIES, PLAIN.against),
        _tags(row),
        row.whole(C.WIND_UP, FIELDS["ticks"], 0),
        row.text(C.ANSWERS, FIELDS["any_name"]),
        row.whole(C.REST, FIELDS["turns"], 0),
        row.whole(C.LIMIT, FIELDS["limit"], 0),
        row.choice(C.LIMIT_PER, LIMIT_PER, PLAIN.is_per_life),
        row.proviso(C.USABLE_IF),
    )


def _tags(row: Row) -> tuple[str, ...]:
    tags = [tag.strip() for tag in unescape(row[C.TAGS]).split(",") if tag.strip()]
    if len(tags) > limits.TAGS:
        raise row.refusal(f"An attack can have at most {limits.TAGS} tags.", C.TAGS)
    try:
        return tuple(storable(tag, limits.NAME) for tag in tags)
    except Refusal as refusal:
        raise row.refusal(str(refusal), C.TAGS) from None
