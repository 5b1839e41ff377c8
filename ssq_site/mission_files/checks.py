"""A file may say anything. These hold it to what the GM's forms accept.

The plain bounds of numbers and lists are with their fields, in `contents`. Markdown's limits do
not apply: an export may hold stored text past them, which is shown unformatted.
"""

from collections.abc import Generator, Mapping
from contextlib import contextmanager
from itertools import pairwise
from typing import Any

import msgspec

from battles.missions import limits as mission_limits
from battles.missions.terms import Manner, Terms
from battles.ticks.engine.stages import Hazard, objection_to
from characters.models import COLOURS
from characters.rules.delivery import Aim, Method
from characters.rules.gear import Design, Kind
from characters.rules.limits import NAME, POOL, TEXT, TICKS
from characters.rules.moves import Move, name_clash
from characters.rules.refusal import Refusal
from characters.sheet_files.bounds import check_name, check_number, storable_at
from characters.sheet_files.checks import with_storable_text
from characters.sheet_files.move_checks import check_attack, check_effects, check_move
from characters.sheet_files.strict_json import join_path
from shop import limits as shop_limits
from ssq_site.core.figures import is_code
from ssq_site.core.figures.addresses import shipped

from . import contents as file
from . import limits


def through_the_gate(data: Any, place: str = "") -> Any:
    """Parsed JSON, with all its text as it will be stored. `check` has the shorter limits."""
    if isinstance(data, str):
        return storable_at(data, place, mission_limits.WRITING)
    if isinstance(data, list):
        return [through_the_gate(each, f"{place}[{n}]") for n, each in enumerate(data)]
    if isinstance(data, dict):
        return {
            storable_at(key, f"A key in {place or 'the file'}", NAME): through_the_gate(
                _normalize_spaces(key, inner), join_path(place, key)
            )
            for key, inner in data.items()
        }
    return data


def _normalize_spaces(key: str, value: Any) -> Any:
    """A name is one line, as in a form. Pasted text may bring tabs or no-break spaces."""
    is_name = key in ("name", "title") and isinstance(value, str)
    return " ".join(value.split()) if is_name else value


def check(contents: file.Contents) -> None:
    _name("The mission’s name", contents.name)
    for section in ("cast", "enemies", "stages", "gear"):
        with_storable_text(getattr(contents, section), section)
    for label, person in contents.cast.items():
        with _in(f"The cast’s “{label}”"):
            _name("The name", person.name)
            _colour(person.colour, COLOURS)
    for label, enemy in contents.enemies.items():
        with _in(f"The enemy “{label}”"):
            _enemy(enemy, contents)
    for label, stage in contents.stages.items():
        with _in(f"The stage “{label}”"):
            _stage(stage)
    for label, ware in contents.gear.items():
        with _in(f"The gear “{label}”"):
            _design(ware.design)
            if ware.coins is not None and ware.design.kind is Kind.BADGE:
                raise Refusal("A badge is priced in tokens, not coins.")
    sizes = _sizes(contents.enemies)
    for label, battle in contents.battles.items():
        with _in(f"The battle “{label}”"):
            _battle(battle, contents, sizes)
    for number, scene in enumerate(contents.scenes, start=1):
        _name(f"The title of scene {number}", scene.title)
        for place, part in enumerate(scene.parts, start=1):
            with _in(f"Scene {number}, part {place}"):
                _part(part, contents)
    if len(contents.pictures) + len(contents.portraits) > limits.PICTURES:
        raise Refusal(f"A mission file holds at most {limits.PICTURES} pictures and portraits.")


@contextmanager
def _in(place: str) -> Generator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"{place}: {refusal}") from None


def _name(what: str, text: str, most: int = NAME) -> None:
    check_name(what, text, most)
    if not text:
        raise Refusal(f"{what} is empty.")


def _text(what: str, text: str, most: int = TEXT) -> None:
    if not storable_at(text, what, most).strip():
        raise Refusal(f"{what} is empty.")


def _colour(colour: str, offered: tuple[str, ...]) -> None:
    if colour not in offered:
        raise Refusal(f"The colour can be one of: {', '.join(offered)}.")


def _listed(label: str, section: Mapping[str, object], called: str) -> None:
    if label not in section:
        raise Refusal(f"There is no “{label[:NAME]}” in the file’s {called}.")


def _enemy(enemy: file.Enemy, contents: file.Contents) -> None:
    _colour(enemy.colour, ("slate", *COLOURS))
    forms: list[file.Enemy | file.Phase] = [enemy, *enemy.phases]
    for form in forms:
        _name("A name", form.name)
        if form.figure and not (is_code(form.figure) or form.figure in shipped()):
            raise Refusal(f"This site has no drawing called “{form.figure[:NAME]}”.")
        for place, move in enumerate(form.moves):
            _move(move)
            if clash := name_clash(move.name, (each.name for each in form.moves[:place])):
                raise Refusal(clash)
    if any(0 < one.at_health <= then.at_health for one, then in pairwise(enemy.phases)):
        raise Refusal("Each phase must begin at less health than the one before it.")
    for phase in enemy.phases:
        for label in phase.brings:
            _listed(label, contents.enemies, "enemies")


def _move(move: Move) -> None:
    _name("An attack’s name", move.name)
    check_move(move)


def _stage(stage: file.Stage) -> None:
    _name("The name", stage.name)
    for hazard in stage.hazards:
        _hazard(hazard)
    for design in stage.drops:
        _design(design)
        if design.kind is not Kind.ITEM:
            raise Refusal(f"Only items drop, and {design.name} is a {design.kind}.")


def _hazard(hazard: Hazard) -> None:
    _move(hazard.move)
    name, delivery = hazard.name, hazard.move.attack.delivery
    _text(f"The warning of {name}", hazard.warning)
    check_number(f"The first tick of {name}", hazard.first, 1, TICKS)
    if delivery.aim not in (Aim.EVERYONE_ELSE, Aim.RANDOM_FOE):
        raise Refusal(f"The aim of {name} can be {Aim.EVERYONE_ELSE} or {Aim.RANDOM_FOE}.")
    if delivery.method not in (Method.ATTACK, Method.CERTAIN):
        raise Refusal(f"The method of {name} can be {Method.ATTACK} or {Method.CERTAIN}.")
    if delivery.wind_up or delivery.answers or delivery.is_limited or delivery.only:
        raise Refusal(f"{name} is a hazard, so it has no wind-up or limits, and is no defense.")
    if why := next(filter(None, map(objection_to, hazard.move.effects)), None):
        raise Refusal(why)


def _design(design: Design) -> None:
    name, kind = design.name, design.kind
    _name("The name of a piece of gear", name)
    is_badge, is_item = kind is Kind.BADGE, kind is Kind.ITEM
    check_number(f"The tokens of {name}", design.tokens, 0, shop_limits.TOKENS if is_badge else 0)
    check_number(f"The BP of {name}", design.bp, 0, shop_limits.BP if is_badge else 0)
    check_number(f"The uses of {name}", design.uses, 1, shop_limits.USES if is_item else 1)
    if design.attack:
        check_attack(design.attack)
        if is_badge:
            raise Refusal(f"{name} is a badge, so only an effect can give it an attack.")
    elif kind is Kind.WEAPON:
        raise Refusal(f"{name} is a weapon with no attack.")
    check_effects(name, design.effects, kind.can(attacks=bool(design.attack)))


def _sizes(enemies: Mapping[str, file.Enemy]) -> dict[str, int]:
    """About how many bytes each takes in a battle, with all that it brings."""
    own = {label: len(msgspec.json.encode(enemy)) for label, enemy in enemies.items()}
    sizes = {
        label: own[label] + sum(own[other] for phase in enemy.phases for other in phase.brings)
        for label, enemy in enemies.items()
    }
    if sum(sizes.values()) > limits.TEXT_BYTES:
        raise Refusal("Its bosses bring more with them than a mission file may hold.")
    return sizes


def _battle(battle: file.Battle, contents: file.Contents, sizes: Mapping[str, int]) -> None:
    _name("The name", battle.name)
    if battle.stage:
        _listed(battle.stage, contents.stages, "stages")
    for fighter in battle.fighters:
        _listed(fighter.enemy, contents.enemies, "enemies")
        check_name("A fighter’s name", fighter.name)
        check_name("A fighter’s side", fighter.side)
    stage = len(msgspec.json.encode(contents.stages.get(battle.stage)))
    if stage + sum(sizes[fighter.enemy] for fighter in battle.fighters) > limits.BATTLE_BYTES:
        raise Refusal(f"Its enemies and stage come to over {limits.BATTLE_BYTES // 2**20} MB.")


def _part(part: file.Part, contents: file.Contents) -> None:
    match part:
        case file.PicturePart():
            _name("The picture’s file name", part.picture)
            check_name("The caption", part.text, mission_limits.SENTENCE)
        case file.WordsPart():
            _text("The text", part.text)
        case file.NotesPart():
            _text("The text", part.text, mission_limits.WRITING)
        case file.CastPart():
            _listed(part.person, contents.cast, "cast")
        case file.TestPart():
            _terms(part.terms)
        case file.TrapPart():
            _name("The text", part.text, mission_limits.SENTENCE)
        case file.BattlePart():
            _listed(part.battle, contents.battles, "battles")
        case file.LootPart():
            check_name("The text", part.text, mission_limits.SENTENCE)
            if part.gear:
                _listed(part.gear, contents.gear, "gear")
            elif not (part.coins or part.exp):
                raise Refusal("Give it some coins, EXP or gear.")


def _terms(terms: Terms) -> None:
    check_number("The target", terms.target, 1, mission_limits.TARGET)
    check_name("The purpose", terms.purpose)
    check_name("The rival", terms.rival)
    check_number("The rival’s dice", terms.rival_dice, 0, POOL)
    if (terms.rival or terms.rival_dice) and terms.manner is not Manner.CONTEST:
        raise Refusal("Only a contest has a rival.")
    if terms.rival_dice and not terms.rival:
        raise Refusal("The rival has dice, but no name.")
