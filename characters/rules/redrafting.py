"""Taking an imported sheet into the builder: what fits in a draft, and all that does not."""

from collections.abc import Iterator
from dataclasses import replace

from . import creation
from .abilities import ATTACKING, FIRST_LEVEL, OTHERS, Ability, get_better_attack
from .catalogue import MUSHROOM
from .creation import Build
from .delivery import PLAIN
from .dossier import Dossier
from .moves import MOVE_SLOTS, MoveIdea, Slot, changes
from .options import Options
from .sheet import Growth
from .shelves import Shelves
from .words import counted, halves, listed


def starting_build(dossier: Dossier) -> Build:
    """Each choice brought within what the builder's fields can hold."""
    build, most = dossier.up_to_date().build, creation.STAT_POINTS
    levels = {
        ability: min(level, creation.HIGHEST_STARTING_LEVEL)
        for ability, level in build.levels.items()
        if level > FIRST_LEVEL
    }
    hp, bp, tokens = (min(n, most) for n in (build.hp_points, build.bp_points, build.token_points))
    favored = tuple(ability for ability in OTHERS if ability in build.favored)
    return Build(hp, bp, tokens, levels, favored, build.specialties)


def ideas(dossier: Dossier, options: Options) -> tuple[MoveIdea, ...]:
    better_attack = get_better_attack(starting_build(dossier).level)
    return tuple(_idea(slot, options, better_attack) for slot in dossier.moves[:MOVE_SLOTS])


def _idea(slot: Slot, options: Options, better_attack: Ability | None) -> MoveIdea:
    """Its numbers, as far as a player can suggest them: the nearest preset, and three figures.

    A move that no preset resembles is kept whole, as a recipe.
    """
    if not slot.numbers:
        return slot.idea
    attack, presets = slot.numbers.attack, options.presets
    if slot.numbers.recipe or attack.delivery != PLAIN or attack.ability not in ATTACKING:
        return slot.idea.with_move(slot.numbers, better_attack)
    nearest = min(
        (key for key, preset in presets.items() if preset.ability is attack.ability),
        key=lambda key: (
            presets[key].bonus != attack.bonus,
            abs(presets[key].speed - attack.speed),
        ),
    )
    figures = (attack.damage, attack.speed, attack.rate)
    return MoveIdea(
        slot.idea.name, slot.idea.description, nearest, *figures, slot.numbers.is_recovery
    )


def left_behind(dossier: Dossier, shelves: Shelves, options: Options) -> list[str]:
    """A sentence for everything on the sheet that the draft will not have."""
    return [
        *_cut_figures(dossier),
        *_cut_moves(dossier, options),
        *_wealth(dossier),
        *_gear(dossier, shelves),
    ]


def _cut_figures(dossier: Dossier) -> Iterator[str]:
    had, sheet = (
        dossier.sheet,
        replace(dossier, build=starting_build(dossier), growth=Growth()).sheet,
    )
    figures = [("HP", had.bare_hp.total, sheet.bare_hp.total), ("BP", had.bp.total, sheet.bp.total)]
    figures += [(ability.label, had.level(ability), sheet.level(ability)) for ability in Ability]
    for what, before, after in figures:
        if before != after:
            yield f"{what} {before} becomes {after}."
    for ability in had.build.favored:
        if ability not in sheet.build.favored:
            yield f"{ability.label} cannot be favored."
    for specialty in had.up_to_date().growth.specialties:
        yield f"The specialty {specialty}, which was learned later."


def _cut_moves(dossier: Dossier, options: Options) -> Iterator[str]:
    for slot, idea in zip(dossier.moves, ideas(dossier, options), strict=False):
        if slot.numbers:
            kept = idea.laid_over(None, options).facts
            if lost := [f"{c.what} “{c.before}”" for c in changes(slot.numbers.facts, kept)]:
                yield f"From {idea.name}: {listed(lost)}."
        if slot.change:
            yield f"The change that was asked for in {idea.name}."
    for slot in dossier.moves[MOVE_SLOTS:]:
        if not slot.idea.is_blank:
            yield f"The move {slot.idea.name}, since a Quester has {MOVE_SLOTS}."


def _wealth(dossier: Dossier) -> Iterator[str]:
    if dossier.exp:
        yield f"{halves(dossier.exact_exp)} EXP."
    if dossier.coins != creation.STARTING_COINS:
        yield f"{counted(dossier.coins, 'coin')}: it starts with {creation.STARTING_COINS}."
    tokens = starting_build(dossier).tokens
    if (over := dossier.tokens + dossier.badge_tokens - tokens) > 0:
        yield f"{counted(over, 'Wario Token')}: it starts with {tokens}, before any badges."


def _gear(dossier: Dossier, shelves: Shelves) -> Iterator[str]:
    kit = shelves.version_of(MUSHROOM), creation.STARTING_MUSHROOMS
    if gear := [str(held) for held in dossier.gear if (held.design, held.pieces) != kit]:
        yield f"Its gear: {listed(gear)}."
