"""Judging a build: problems block it, advice never does."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

from . import creation
from .abilities import ATTACKING, FIRST_LEVEL, Ability, find_specialty, get_better_attack
from .attacks import BASIC_ATTACKS
from .creation import Build
from .moves import MOVE_SLOTS, MoveIdea, name_clash
from .recipe_book import RECIPES
from .starters import starting_moves
from .words import counted, folded, halves


@dataclass(frozen=True)
class Note:
    """A sentence about one part of a build, such as "favored", "level_will" or "move_2"."""

    about: str
    text: str


def problems(name: str, build: Build, moves: Sequence[MoveIdea] = ()) -> list[Note]:
    """Everything that keeps these choices from being a legal new Quester."""
    unnamed = [] if name else [Note("name", "Your Quester needs a name.")]
    return [
        *unnamed,
        *_stat_problems(build),
        *_ability_problems(build),
        *_favored_problems(build),
        *_specialty_problems(build),
        *_move_problems(moves),
    ]


def advice(build: Build, moves: Sequence[MoveIdea]) -> list[Note]:
    return [*_unspent_points(build), *_idle_specialties(build, moves), *_move_advice(build, moves)]


def _stat_problems(build: Build) -> Iterator[Note]:
    if min(build.hp_points, build.bp_points, build.token_points) < 0:
        yield Note("stats", "Stat points cannot be negative.")
    if build.stat_points_left < 0:
        over = counted(-build.stat_points_left, "stat point")
        yield Note("stats", f"That is {over} too many: you have {creation.STAT_POINTS}.")


def _ability_problems(build: Build) -> Iterator[Note]:
    for ability in Ability:
        if objection := level_objection(ability, build.level(ability)):
            yield Note(f"level_{ability}", objection)
    if build.ability_points_left < 0:
        over = counted(-build.ability_points_left, "ability point")
        yield Note("abilities", f"That is {over} too many: you have {creation.ABILITY_POINTS}.")
    if build.combat_points < creation.COMBAT_MINIMUM:
        yield Note(
            "combat",
            f"Spend at least {creation.COMBAT_MINIMUM} points on combat abilities: "
            f"{halves(creation.COMBAT_MINIMUM - build.combat_points)} more to go.",
        )


def level_objection(ability: Ability, level: int) -> str | None:
    if level > creation.HIGHEST_STARTING_LEVEL:
        return f"{ability.label} cannot start above {creation.HIGHEST_STARTING_LEVEL}."
    if level < FIRST_LEVEL:
        return f"{ability.label} cannot be below {FIRST_LEVEL}."
    return None


def _favored_problems(build: Build) -> Iterator[Note]:
    for ability in build.favored:
        if ability.is_combat:
            yield Note("favored", f"{ability.label} is a combat ability, so it cannot be favored.")
    picked = len({ability for ability in build.favored if not ability.is_combat})
    if picked != creation.FAVORED_PICKS:
        yield Note(
            "favored",
            f"Pick exactly {creation.FAVORED_PICKS} favored abilities: you have {picked}.",
        )


def _specialty_problems(build: Build) -> Iterator[Note]:
    for index, specialty in enumerate(build.specialties):
        if not specialty.name:
            yield Note(f"specialty_{index}", f"Name your {specialty.ability.label} specialty.")
        elif find_specialty(build.specialties[:index], specialty.ability, specialty.name):
            yield Note(f"specialty_{index}", f"You already have the specialty {specialty}.")


def _move_problems(moves: Sequence[MoveIdea]) -> Iterator[Note]:
    if len(moves) > MOVE_SLOTS:
        yield Note("moves", f"A Quester has {MOVE_SLOTS} Brawl Moves, not {len(moves)}.")
    for slot, move in enumerate(moves):
        if move.is_blank:
            continue
        if not move.name:
            yield Note(f"move_{slot}", f"Give Brawl Move {slot + 1} a name.")
        elif clash := name_clash(move.name, (earlier.name for earlier in moves[:slot])):
            yield Note(f"move_{slot}", clash)


def _unspent_points(build: Build) -> Iterator[Note]:
    for about, kind, left in [
        ("stats", "stat point", Fraction(build.stat_points_left)),
        ("abilities", "ability point", build.ability_points_left),
    ]:
        if left > 0:
            text = f"You have {counted(left, kind)} left. What you do not spend is lost."
            yield Note(about, text)


def _idle_specialties(build: Build, moves: Sequence[MoveIdea]) -> Iterator[Note]:
    names = {folded(attack.name) for attack in BASIC_ATTACKS} | {folded(m.name) for m in moves}
    no_attacks = {folded(move.name) for move in moves if not move.is_attack}
    for index, specialty in enumerate(build.specialties):
        if specialty.ability not in ATTACKING or not specialty.name:
            continue
        if folded(specialty.name) in no_attacks:
            text = f"{specialty.name} is not an attack, so a combat specialty is wasted on it."
            yield Note(f"specialty_{index}", text)
        elif not specialty.attack and folded(specialty.name) not in names:
            yield Note(
                f"specialty_{index}",
                f"None of your attacks is called {specialty.name}. "
                "This specialty helps only an attack or weapon of that name.",
            )


def _is_reworded(move: MoveIdea) -> bool:
    """It has a starting move's numbers, and neither its name nor its description."""
    kin = [each for each in starting_moves() if move.recipe and each.recipe == move.recipe]
    is_kept = any(move.name == each.name or move.description == each.description for each in kin)
    is_picked = any(move.recipe == recipe.move for recipe in RECIPES)
    return bool(kin) and not (is_kept or is_picked)


def _move_advice(build: Build, moves: Sequence[MoveIdea]) -> Iterator[Note]:
    described = [move for move in moves if not move.is_blank]
    if empty := max(0, MOVE_SLOTS - len(described)):
        slots = counted(empty, "empty Brawl Move slot")
        yield Note("moves", f"You have {slots}. You can describe moves later, from your sheet.")
    for move in filter(_is_reworded, described):
        yield Note(
            "moves",
            f"{move.name} has new words, but still works as the starting build’s move did. "
            "If it should do something else, change its kind.",
        )
    best = get_better_attack(build.level)
    attacks = [move.for_owner(best) for move in described if move.has_a_kind and move.is_attack]
    if described and best and all(move.ability is not best for move in attacks):
        yield Note(
            "moves",
            f"{best.label} is your best way to hit, but none of your moves is set to roll it.",
        )
