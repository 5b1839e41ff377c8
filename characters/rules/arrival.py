"""Judging an imported Quester: a legal new one, a veteran, or not yet either."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from . import creation, review
from .abilities import FIRST_LEVEL, Ability
from .catalogue import MUSHROOM
from .creation import Build
from .dossier import Dossier
from .gear import Kind
from .moves import name_clash, own_moves
from .sheet import Growth
from .shelves import Shelves
from .words import counted, halves, listed


@dataclass(frozen=True)
class Verdict:
    flaws: list[str]  # no Quester may have these
    shortfalls: list[str]  # a new one may not
    extras: list[str]  # what only a veteran has

    @property
    def problems(self) -> list[str]:
        """Everything that keeps the sheet from being a legal new Quester."""
        return [*self.flaws, *self.shortfalls, *self.extras]

    @property
    def is_veteran(self) -> bool:
        return bool(self.extras)


def judge(dossier: Dossier, shelves: Shelves) -> Verdict:
    verdict = Verdict([], [], [])
    for note in review.problems(dossier.name, dossier.build, dossier.ideas):
        if note.about == "combat":
            verdict.shortfalls.append(note.text)
        elif note.about == "stats":
            verdict.extras.append(note.text + _badge_prices(dossier))
        elif note.about == "abilities" or note.about in _too_high(dossier.build):
            verdict.extras.append(note.text)
        else:
            verdict.flaws.append(note.text)
    verdict.flaws.extend(_clashing_changes(dossier))
    verdict.extras.extend([*_gains(dossier), *_wealth(dossier), *_gear(dossier, shelves)])
    return verdict


def _clashing_changes(dossier: Dossier) -> Iterator[str]:
    for slot in dossier.moves:
        others = own_moves(other for other in dossier.moves if other is not slot)
        if slot.change and (clash := name_clash(slot.change.name, (a.name for a in others))):
            yield clash


def _too_high(build: Build) -> list[str]:
    highest = creation.HIGHEST_STARTING_LEVEL
    return [f"level_{ability}" for ability, level in build.levels.items() if level > highest]


def _gains(dossier: Dossier) -> Iterator[str]:
    growth, hp = dossier.growth, dossier.sheet.bare_hp.total
    if hp < creation.BASE_HP or growth.hp % creation.HP_PER_POINT:
        steps = f"{creation.BASE_HP} HP or more, in steps of {creation.HP_PER_POINT}"
        yield f"A new Quester has {steps}, not {hp}."
    elif growth != Growth():
        yield "Its HP, BP, levels or specialties have changed since it was built."


def _wealth(dossier: Dossier) -> Iterator[str]:
    if dossier.exp:
        yield f"A new Quester has no EXP, and this one has {halves(dossier.exact_exp)}."
    if dossier.coins > creation.STARTING_COINS:
        yield f"A new Quester has {creation.STARTING_COINS} coins, not {dossier.coins}."
    if (over := dossier.tokens + dossier.badge_tokens - dossier.build.tokens) > 0:
        more = counted(over, "Wario Token")
        yield f"Its tokens and badges are {more} more than it began with.{_badge_prices(dossier)}"


def _badge_prices(dossier: Dossier) -> str:
    """The GM may have changed them since the sheet was written."""
    prices = [f"{badge} {badge.design.tokens}" for badge in dossier.of_kind(Kind.BADGE)]
    return (
        f" Its badges count at this campaign’s prices in tokens: {listed(prices)}."
        if prices
        else ""
    )


def _gear(dossier: Dossier, shelves: Shelves) -> Iterator[str]:
    for badge in dossier.of_kind(Kind.BADGE):
        if not shelves.has(badge.design):
            if shelves.named(Kind.BADGE, badge.design.name):
                yield f"Its {badge} differs from the one that Wario sells here."
            else:
                yield f"Wario does not sell {badge} here."
    if weapons := [str(weapon) for weapon in dossier.of_kind(Kind.WEAPON)]:
        yield f"A new Quester has no weapon, and this one has {listed(weapons)}."
    items, mushroom = dossier.of_kind(Kind.ITEM), shelves.version_of(MUSHROOM)
    most = creation.STARTING_MUSHROOMS
    other_names = {item.design.name for item in items if item.design != mushroom}
    if mushroom.name in other_names:
        yield f"Its {mushroom.name} differs from this campaign’s."
    if other_names - {mushroom.name} or sum(item.pieces for item in items) > most:
        has = listed(map(str, items))
        yield f"A new Quester’s only items are {most} × {mushroom.name}, and this one has {has}."


def as_veteran(dossier: Dossier) -> Dossier:
    """The same numbers, as a build within the starting points and growth on top of it."""
    whole = dossier.build
    hp = min(whole.hp_points, creation.STAT_POINTS)
    bp = min(whole.bp_points, creation.STAT_POINTS - hp)
    tokens = min(whole.token_points, creation.STAT_POINTS - hp - bp)
    build = Build(hp, bp, tokens, favored=whole.favored)
    for ability in Ability:  # combat first, which meets its minimum if anything can
        highest = min(whole.level(ability), creation.HIGHEST_STARTING_LEVEL)
        for level in range(FIRST_LEVEL + 1, highest + 1):
            build = _if_affordable(replace(build, levels=build.levels | {ability: level}), build)
    for specialty in whole.specialties:
        build = _if_affordable(replace(build, specialties=(*build.specialties, specialty)), build)
    rest = Growth(
        whole.hp - build.hp,
        whole.bp_points - bp,
        {ability: whole.level(ability) - build.level(ability) for ability in Ability},
        tuple(s for s in whole.specialties if s not in build.specialties),
    )
    return replace(dossier, build=build, growth=rest + dossier.growth)


def _if_affordable(wanted: Build, otherwise: Build) -> Build:
    return wanted if wanted.ability_points_left >= 0 else otherwise
