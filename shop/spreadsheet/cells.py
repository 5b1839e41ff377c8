"""The file's columns, and a ware written into them."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import StrEnum
from hashlib import sha256
from typing import Any

from characters.rules.attacks import Attack
from characters.rules.catalogue import Ware
from characters.rules.delivery import PLAIN, Delivery, Method
from characters.rules.effects import ROLLS, Condition, Effect, Per
from characters.rules.gear import Kind
from characters.rules.words import folded

from .provisos import WHOM, proviso_cell


class Column(StrEnum):
    KIND = "Kind"
    NAME = "Name"
    COINS = "Coins"
    TOKENS = "Tokens"
    BP = "BP"
    USES = "Uses"
    STOCK = "Stock"
    FACES = "d10"
    HIDDEN = "Hidden"
    RETIRED = "Retired"
    EFFECT = "Effect"
    AMOUNT = "Amount"
    WHEN = "When"
    WHOM = "On whom"
    TURNS = "Turns"
    ROLLS = "Rolls"
    ATTACK_NAME = "Attack name"
    ACCURACY = "Accuracy"
    MODIFIER = "Extra dice"
    DAMAGE = "Damage"
    BONUS = "Bonus"
    PER = "Per"
    SPEED = "Speed"
    RATE = "Rate"
    TRAITS = "Traits"
    OTHER = "Other"
    DESCRIPTION = "Description"
    # More about an effect.
    COUNTED = "Counted"
    TICKS = "Ticks"
    ONLY_IF = "Only if"
    TEXT = "Text"
    # About a condition.
    CONDITION = "Condition"
    PART_OF = "Part of"
    ICON = "Icon"
    ENDS_ON_HIT = "Ends on hit"
    ENDS_ON_TAG = "Ends on tag"
    ENDS_AT_TURN = "Ends at turn"
    ENDS_ON_TEST = "Ends on test"
    NEEDS = "Target number"  # of a condition's test, or of an attack's
    # More about an attack.
    METHOD = "Method"
    AGAINST = "Against"
    AIM = "Aim"
    TAGS = "Tags"
    WIND_UP = "Wind-up"
    ANSWERS = "Defends against"
    ONCE_A_TURN = "Once a turn"
    REST = "Rest"
    LIMIT = "Limit"
    LIMIT_PER = "Limit per"
    USABLE_IF = "Usable if"


Cells = dict[Column, str]

EFFECT_ROW = "effect"  # the Kind of a row that adds an effect to the gear that it names
CONDITION_ROW = "condition"  # and of one that describes a condition which that gear gives
NO_EFFECT = "none"  # as an Effect: the gear has only those that the file lists
CODE = "Export code"  # the heading of the column that tells which export a row came from
LIMIT_PER = {True: "life", False: "battle"}

# Where a formula could start: at the front of a cell, or after a semicolon, which is where a
# spreadsheet set up for semicolons would cut it. Apostrophes count, so that escaping can be undone.
_FORMULA = r"(?='*[=+\-@＝＋－＠])"


def escape(text: str) -> str:
    return re.sub(f"(^|;){_FORMULA}", r"\1'", text)


def unescape(text: str) -> str:
    return re.sub(f"(^|;)'{_FORMULA}", r"\1", text)


def words_of[S: str](keys: Iterable[S]) -> dict[S, str]:
    return {key: _words(key) for key in keys}


def labels_of(effects: Iterable[Effect]) -> dict[Condition, str]:
    """What one ware's rows call each condition. Two of one name are told apart by a number."""
    labels: dict[Condition, str] = {}
    for condition in dict.fromkeys(_conditions(effects)):
        label, number = condition.name, 1
        while folded(label) in map(folded, labels.values()):
            number += 1
            label = f"{condition.name} {number}"
        labels[condition] = label
    return labels


def _conditions(effects: Iterable[Effect]) -> Iterator[Condition]:
    for effect in effects:
        if effect.condition:
            yield effect.condition
            yield from _conditions(effect.condition.effects)


def code_of(ware: Ware) -> str:
    """It starts with a letter, or a spreadsheet might take it for a number."""
    return f"x{sha256(repr(ware).encode()).hexdigest()[:12]}"


def codes_in(text: str) -> set[str]:
    return set(re.findall("x[0-9a-f]{12}", text.lower()))


def shares_the_first_row(effects: Sequence[Effect]) -> bool:
    """Whether the first effect is in its ware's own row. A granted attack needs a whole row."""
    return bool(effects) and not effects[0].attack


def write(wares: Iterable[Ware]) -> bytes:
    """UTF-8 with a byte-order mark, without which Excel misreads it."""
    out = io.StringIO()
    writer: csv.DictWriter[Any] = csv.DictWriter(out, [*Column, CODE])
    writer.writeheader()
    for ware in wares:
        first, *more = build_rows(ware)
        writer.writerows([{CODE: code_of(ware), **first}, *more])
    return out.getvalue().encode("utf-8-sig")


def build_rows(ware: Ware) -> list[Cells]:
    """Return the ware's own row, then those of its further effects and its conditions."""
    first, effects = ware_cells(ware), list(ware.design.effects)
    labels = labels_of(effects)
    if shares_the_first_row(effects):
        first |= effect_cells(effects.pop(0), labels)
    more = {Column.KIND: EFFECT_ROW, Column.NAME: first[Column.NAME]}
    rows = [first, *(more | effect_cells(effect, labels) for effect in effects)]
    for condition, label in labels.items():
        rows.append(more | condition_cells(condition, label))
        part = more | {Column.PART_OF: escape(label)}
        rows += (part | effect_cells(effect, labels) for effect in condition.effects)
    return rows


def ware_cells(ware: Ware) -> Cells:
    """Everything but its effects."""
    design = ware.design
    is_badge, is_item = design.kind is Kind.BADGE, design.kind is Kind.ITEM
    return {
        Column.KIND: design.kind.value,
        Column.NAME: escape(design.name),
        Column.COINS: _number(ware.coins),
        Column.TOKENS: _number(design.tokens if is_badge else None),
        Column.BP: _number(design.bp if is_badge else None),
        Column.USES: _number(design.uses if is_item else None),
        Column.STOCK: _number(ware.stock),
        Column.FACES: " ".join(map(str, ware.faces)),  # a spreadsheet takes 1-3 for a date
        Column.HIDDEN: _flag(ware.hidden),
        Column.RETIRED: _flag(ware.retired),
        Column.DESCRIPTION: escape(design.description),
    } | (_attack_cells(design.attack) if design.attack else {})


def effect_cells(effect: Effect, labels: Mapping[Condition, str]) -> Cells:
    cells = {
        Column.EFFECT: _words(effect.does),
        Column.AMOUNT: _number(effect.amount or None),
        Column.WHEN: _words(effect.when),
        Column.WHOM: WHOM[effect.whom],
        Column.TURNS: _number(effect.turns or None),
        Column.ROLLS: ", ".join(ROLLS[roll] for roll in effect.rolls),
        Column.COUNTED: _words(effect.per, unless=Per.FLAT),
        Column.TICKS: _number(effect.ticks or None),
        Column.ONLY_IF: escape(proviso_cell(effect.only)),
        Column.TEXT: escape(effect.text),
        Column.CONDITION: escape(_label(effect.condition, labels)),
    }
    if effect.attack:
        cells |= _attack_cells(effect.attack) | {Column.ATTACK_NAME: escape(effect.attack.name)}
    return cells


def _label(condition: Condition | None, labels: Mapping[Condition, str]) -> str:
    return labels.get(condition, condition.name) if condition else ""


def condition_cells(condition: Condition, label: str) -> Cells:
    """Everything but its effects."""
    return {
        Column.KIND: CONDITION_ROW,
        Column.CONDITION: escape(label),
        Column.TEXT: "" if label == condition.name else escape(condition.name),
        Column.ICON: condition.icon,
        Column.TURNS: _number(condition.turns or None),
        Column.ENDS_ON_HIT: _flag(condition.ends_on_hit),
        Column.ENDS_ON_TAG: escape(condition.ends_on_tag),
        Column.ENDS_AT_TURN: _flag(condition.ends_at_turn),
        Column.ENDS_ON_TEST: condition.test.short_label if condition.test else "",
        Column.NEEDS: _number(condition.needs if condition.test or condition.needs > 1 else None),
    }


def _attack_cells(attack: Attack) -> Cells:
    return {
        Column.ACCURACY: attack.ability.short_label,
        Column.MODIFIER: _number(attack.modifier or None),
        Column.DAMAGE: _number(attack.damage),
        Column.BONUS: _number(attack.bonus.amount),
        Column.PER: _number(attack.bonus.per),
        Column.SPEED: _number(attack.speed),
        Column.RATE: _number(attack.rate),
        Column.TRAITS: ", ".join(trait.label for trait in attack.traits),
        Column.OTHER: escape(attack.other),
        Column.ONCE_A_TURN: _flag(attack.once_a_turn),
    } | _delivery_cells(attack.delivery)


def _delivery_cells(delivery: Delivery) -> Cells:
    """All empty for a plain attack."""
    has_needs = delivery.method is Method.TEST or delivery.needs != PLAIN.needs
    has_against = delivery.method is Method.CONTEST or delivery.against is not PLAIN.against
    has_limit = delivery.uses or not delivery.is_per_life
    return {
        Column.AIM: _words(delivery.aim, unless=PLAIN.aim),
        Column.METHOD: _words(delivery.method, unless=PLAIN.method),
        Column.NEEDS: _number(delivery.needs if has_needs else None),
        Column.AGAINST: delivery.against.short_label if has_against else "",
        Column.TAGS: escape(", ".join(delivery.tags)),
        Column.WIND_UP: _number(delivery.wind_up or None),
        Column.ANSWERS: escape(delivery.answers),
        Column.REST: _number(delivery.rest or None),
        Column.LIMIT: _number(delivery.uses or None),
        Column.LIMIT_PER: LIMIT_PER[delivery.is_per_life] if has_limit else "",
        Column.USABLE_IF: escape(proviso_cell(delivery.only)),
    }


def _words(key: str, unless: str = "") -> str:
    return "" if key == unless else key.replace("_", " ")


def _flag(value: bool) -> str:
    return "yes" if value else ""


def _number(value: int | None) -> str:
    return "" if value is None else str(value)
