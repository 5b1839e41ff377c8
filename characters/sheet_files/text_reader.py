"""Reading a sheet as people keep it in Notepad."""

import re
from collections.abc import Iterator

from characters.rules import creation, limits
from characters.rules.abilities import FIRST_LEVEL, Ability
from characters.rules.catalogue import MUSHROOM
from characters.rules.creation import Build
from characters.rules.dossier import Belonging, Dossier
from characters.rules.gear import Kind
from characters.rules.health import THRESHOLD_PERCENT, health_threshold
from characters.rules.refusal import Refusal
from characters.rules.sheet import Growth
from characters.rules.shelves import Shelves

from .figures import Figures
from .labels import Figure, Part
from .lines import Line
from .lists import Lists
from .outline import Section, outline
from .reading import ParsedSheet

_NO_NAME = re.compile(r"\b(?:sheet|super smash quest|ssq)\b|^(?://|;|#)|: ", re.I)


def read_text(text: str, shelves: Shelves) -> ParsedSheet:
    warnings: list[str] = []
    figures = Figures(warnings)
    sections = outline(text, figures)
    if not figures.values:
        raise Refusal(
            "No sheet was found: from line 1 to the end, no line gives a stat or an ability, "
            "such as “HP: 100” or “Defense: 3”."
        )
    name = _take_name(sections, figures)
    lists = Lists(shelves, figures, warnings)
    for section in sections:
        lists.read(section)
    assumed: list[str] = []
    if not any(section.part is Part.ITEMS for section in sections):
        mushrooms = Belonging(shelves.version_of(MUSHROOM), creation.STARTING_MUSHROOMS)
        lists.gear.append(mushrooms)
        assumed.append(f"Items: {mushrooms}")
    dossier = _dossier(name, figures, lists, assumed)
    flaws = list(_check_threshold(figures, dossier.sheet.bare_hp.total))
    warnings.sort(key=lambda warning: int(re.findall(r"\d+", warning)[0]))
    return ParsedSheet(dossier, shelves, warnings, assumed, flaws)


def _take_name(sections: list[Section], figures: Figures) -> str:
    """The name after "Name:", or else the line that heads the sheet."""
    named: list[Line] = []
    for section in sections:
        if section.part is Part.NAME and section.heading:
            named += [section.heading] if section.heading.text else section.lines[:1]
            section.heading, section.lines = None, section.lines[1:]
    for line in named[1:]:
        if line.text != named[0].text:
            cause = f"line {named[0].number} gives another name. Keep one Quester in a file."
            raise line.refusal(cause)
    if named:
        return named[0].name(named[0].text)
    first_figure = min(line.number for line in figures.lines.values())
    above = [line for line in sections[0].lines if line.number < first_figure]
    likely = [line for line in above if not _NO_NAME.search(line.text)] or above
    if not likely:
        return ""
    # A title or a greeting may stand above it, set apart by an empty line.
    short = [line for line in likely if len(line.text) <= limits.NAME] or likely
    line = next((line for line in reversed(short) if line.after_gap), short[0])
    sections[0].lines.remove(line)
    return line.name(line.text)


def _dossier(name: str, figures: Figures, lists: Lists, assumed: list[str]) -> Dossier:
    badges = {held.design for held in lists.gear if held.design.kind is Kind.BADGE}
    badge_tokens = sum(badge.tokens for badge in badges)
    defaults = {
        Figure.HP: creation.BASE_HP,
        Figure.BP: 0,
        Figure.COINS: creation.STARTING_COINS,
        Figure.TOKENS: max(0, creation.BASE_TOKENS - badge_tokens),
    }
    assumed += [f"{label}: {n}" for label, n in defaults.items() if label not in figures.values]
    hp, bp, coins, tokens = (figures.get(label, n) for label, n in defaults.items())
    levels = {ability: figures.get(ability, FIRST_LEVEL) for ability in Ability}
    favored = figures.favored | _starred(figures)
    build = Build(
        hp_points=max(0, hp - creation.BASE_HP) // creation.HP_PER_POINT,
        bp_points=bp,
        token_points=max(0, tokens + badge_tokens - creation.BASE_TOKENS),
        levels={ability: level for ability, level in levels.items() if level != FIRST_LEVEL},
        favored=tuple(ability for ability in Ability if ability in favored),
        specialties=tuple(figures.specialties),
    )
    return Dossier(
        name,
        build,
        coins,
        float(figures.values.get(Figure.EXP, 0)),
        tokens,
        Growth(hp=hp - build.hp),
        tuple(lists.slots),
        tuple(lists.gear),
        bio="\n".join(lists.about).strip(),
    )


def _starred(figures: Figures) -> set[Ability]:
    """In "*Will: 4" the star marks a favored ability, unless it is every ability's bullet."""
    lines = {label: line for label, line in figures.lines.items() if isinstance(label, Ability)}
    starred = {ability for ability, line in lines.items() if line.bullet == "*"}
    return starred if len(starred) < len(lines) else set()


def _check_threshold(figures: Figures, hp: int) -> Iterator[str]:
    right = health_threshold(hp)
    written = figures.get(Figure.THRESHOLD, right)
    if written != right:
        rule = f"H% is {THRESHOLD_PERCENT}% of HP, rounded down: {right} for {hp} HP."
        line = figures.lines[Figure.THRESHOLD]
        if written == right + 1 and hp * THRESHOLD_PERCENT % 100:  # only rounded the other way
            figures.warnings.append(line.says(rule))
        else:
            yield line.says(f"{rule} Correct that line, or remove it.")
