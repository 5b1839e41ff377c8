"""A file may say anything. These hold it to what the site's own forms accept."""

from dataclasses import fields, is_dataclass, replace
from enum import Enum
from typing import Any, cast

from msgspec import Struct, structs

from characters.rules import limits
from characters.rules.abilities import ATTACKING, FIRST_LEVEL, Ability
from characters.rules.dossier import Belonging, Dossier
from characters.rules.gear import Kind
from characters.rules.moves import MoveIdea, Slot
from characters.rules.options import Options
from characters.rules.refusal import Refusal

from .bounds import check_name, check_number, storable_at
from .move_checks import check_attack, check_effects, check_move


def with_storable_text[T](value: T, place: str = "quester") -> T:
    """With every string in it, however deep, as it will be stored. A refusal names the place."""
    found: Any = value
    if isinstance(value, str) and not isinstance(value, Enum):
        found = storable_at(value, place)
    elif isinstance(value, tuple):
        found = tuple(with_storable_text(v, f"{place}[{n}]") for n, v in enumerate(value))
    elif isinstance(value, dict):
        found = {
            with_storable_text(key, place): with_storable_text(inner, f"{place}.{key}")
            for key, inner in value.items()
        }
    elif is_dataclass(value) and not isinstance(value, type):
        parts = {field.name: getattr(value, field.name) for field in fields(value)}
        found = replace(value, **with_storable_text(parts, place))
    elif isinstance(value, Struct):
        found = structs.replace(value, **with_storable_text(structs.asdict(value), place))
    return cast(T, found)


def check(dossier: Dossier) -> None:
    check_name("The Quester’s name", dossier.name)
    check_name("The colour", dossier.colour)
    for what in ("coins", "exp", "tokens"):
        check_number(f"The amount of {what}", getattr(dossier, what), 0, limits.PURSE)
    if dossier.exact_exp.denominator > 2:
        raise Refusal("EXP comes in whole or half points.")
    check_number("The number of kinds of gear", len(dossier.gear), 0, limits.BELONGINGS)
    check_number("The number of moves", len(dossier.moves), 0, limits.BELONGINGS)
    for slot in dossier.moves:
        _slot(slot)
    for belonging in dossier.gear:
        _belonging(belonging)
    _sheet(dossier)


def _sheet(dossier: Dossier) -> None:
    build, growth, sheet = dossier.build, dossier.growth, dossier.sheet
    for points in (build.hp_points, build.bp_points, build.token_points):
        check_number("A count of stat points", points, 0, 2 * limits.PURSE)
    for specialties in (build.specialties, growth.specialties, growth.dropped):
        check_number("The number of specialties", len(specialties), 0, limits.SPECIALTIES)
        for specialty in specialties:
            check_name("A specialty’s name", specialty.name)
            if specialty.attack and specialty.ability not in ATTACKING:
                raise Refusal(f"The specialty “{specialty}” cannot belong to an attack.")
    if objection := next(sheet.past_limits(), None):
        raise Refusal(objection)
    check_number("HP", sheet.bare_hp.total, 1, limits.HP)
    check_number("BP", sheet.bp.total, 0, limits.BP)
    for ability in Ability:
        check_number(ability.label, build.level(ability), 0, limits.LEVEL)
        if ability in growth.levels:
            check_number(ability.label, sheet.level(ability), FIRST_LEVEL, limits.LEVEL)
    if len(set(build.favored)) < len(build.favored):
        raise Refusal("An ability is favored twice.")
    first_gained = len(sheet.learned) - len(growth.specialties)
    for index, gained in enumerate(growth.specialties, start=first_gained):
        if not gained.name or any(map(gained.is_same, sheet.learned[:index])):
            raise Refusal(f"The specialty “{gained}” has no name, or is there twice.")


def _slot(slot: Slot) -> None:
    for idea in filter(None, (slot.idea, slot.change)):
        _idea(idea)
    if (slot.numbers or slot.change) and not (slot.idea.name and (slot.change or slot.idea).name):
        raise Refusal("A Brawl Move has no name.")
    if slot.numbers:
        check_move(slot.numbers)


def _idea(idea: MoveIdea) -> None:
    check_name("A move’s name", idea.name)
    if idea.preset and idea.preset not in Options().presets:
        raise Refusal(f"{idea.name} asks for a kind of move that does not exist.")
    if idea.recipe:
        check_move(idea.recipe)
    check_move(idea.laid_over(None, Options()))


def _belonging(belonging: Belonging) -> None:
    design = belonging.design
    check_name("The name of a piece of gear", design.name)
    check_name(f"The lineage of {design.name}", belonging.lineage)
    if not design.name:
        raise Refusal("A piece of gear has no name.")
    check_number(f"The price of {design.name}", design.tokens, 0, limits.AWARD)
    check_number(f"The BP of {design.name}", design.bp, 0, limits.BP)
    check_number(f"The uses of {design.name}", design.uses, 1, limits.AWARD)
    check_number(f"The count of {design.name}", belonging.pieces, 1, limits.PURSE // design.uses)
    check_number(f"The spent uses of {design.name}", belonging.spent, 0, limits.AWARD)
    if design.kind is not Kind.ITEM and design.uses > 1:
        raise Refusal(f"{design.name} is not an item, so it has no uses to count.")
    if design.attack:
        check_attack(design.attack)
    elif design.kind is Kind.WEAPON:
        raise Refusal(f"{design.name} is a weapon with no attack.")
    check_effects(design.name, design.effects, design.kind.can(attacks=True))
