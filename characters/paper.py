"""A sheet laid out to be read, not used: on paper, through a link, or before an import."""

from dataclasses import dataclass, replace
from functools import cached_property
from unicodedata import east_asian_width

from django.utils.text import Truncator

from .models import COLOURS
from .readouts import AbilityLine, MoveLine, ability_lines, move_lines
from .rules.attacks import BASIC_ATTACKS, Attack
from .rules.dice import Pool
from .rules.dossier import Belonging, Dossier
from .rules.effects import Effect
from .rules.gear import Kind
from .rules.moves import MOVE_SLOTS, Standing
from .rules.sheet import Sheet
from .rules.words import counted, listed

# What one page has room for, in characters. Numbers are never cut: only words are.
ROOM_FOR = {"description": 200, "effects": 400, "bio": 320, "specialties": 800, "gear": 2000}
# The type shrinks as the page fills.
TYPE_SIZES = {"large-type": 1100, "medium-type": 2100}
LINE = 60  # what an entry with a line of its own takes at the least


@dataclass(frozen=True)
class AttackLine:
    name: str
    attack: Attack | None = None
    pool: Pool | None = None
    rules: str = ""
    description: str = ""
    standing: Standing = Standing.APPROVED


@dataclass(frozen=True)
class Listing:
    lines: list[tuple[str, str]]  # a name, and words about it
    left_out: int = 0


@dataclass(frozen=True)
class Paper:
    dossier: Dossier
    portrait_url: str = ""
    one_page: bool = False

    @property
    def name(self) -> str:
        return self.dossier.name or "Unnamed Quester"

    @property
    def colour(self) -> str:
        return self.dossier.colour if self.dossier.colour in COLOURS else "slate"

    @property
    def figure(self) -> str:
        return self.dossier.figure

    @cached_property
    def sheet(self) -> Sheet:
        return self.dossier.sheet

    @property
    def type_size(self) -> str:
        words = [self.name, self.bio, *map("".join, self.specialties.lines)]
        words += [line.name + line.rules + line.description for line in self.attacks]
        words += ["".join(line).ljust(LINE) for line in self.gear.lines]
        width = _width("".join(words))
        return next((size for size, most in TYPE_SIZES.items() if width <= most), "small-type")

    @property
    def abilities(self) -> list[AbilityLine]:
        return ability_lines(self.sheet)

    @property
    def bio(self) -> str:
        return self._cut(self.dossier.bio, "bio")

    @property
    def attacks(self) -> list[AttackLine]:
        lines = []
        for line in move_lines(self.sheet)[: MOVE_SLOTS if self.one_page else None]:
            if not line.slot.idea.is_blank:
                lines.append(self._move(line))
        for held in self.dossier.of_kind(Kind.WEAPON):
            if held.equipped and held.design.attack and not held.name_only:
                pool = self.sheet.gear_pool(held.as_owned)
                lines.append(self._line(held.design.attack, pool, held.design.effects, "Weapon."))
        return lines + [self._line(basic, self.sheet.attack_pool(basic)) for basic in BASIC_ATTACKS]

    @property
    def specialties(self) -> Listing:
        lines = [(s.name, f"({s.ability.short_label})") for s in self.sheet.specialties]
        return self._fit(lines, "specialties")

    @property
    def gear(self) -> Listing:
        gear = [belonging for kind in Kind for belonging in self.dossier.of_kind(kind)]
        gear.sort(key=lambda held: not (held.equipped or held.design.kind is Kind.ITEM))
        lines = [(_title(belonging), _about(belonging)) for belonging in gear]
        if self._fit(lines, "gear").left_out:
            lines = [(title, "") for title, _ in lines]
        return self._fit(lines, "gear")

    def _move(self, line: MoveLine) -> AttackLine:
        idea, numbers = line.slot.idea, line.slot.numbers
        if numbers:
            shown = self._line(numbers.attack, line.pool, numbers.effects, idea.description)
        else:
            wishes = f"Asked for: {listed(idea.wishes)}." if idea.wishes else ""
            description = self._cut(idea.description, "description")
            shown = AttackLine(idea.name, rules=wishes, description=description)
        return replace(shown, standing=line.slot.standing)

    def _line(
        self, attack: Attack, pool: Pool | None, effects: tuple[Effect, ...] = (), about: str = ""
    ) -> AttackLine:
        traits = [f"{trait.label}." for trait in attack.traits]
        sentences = [*traits, *attack.terms, *map(str, effects), attack.other_sentence]
        rules = " ".join(sentences).strip()
        return AttackLine(
            attack.name, attack, pool, self._cut(rules, "effects"), self._cut(about, "description")
        )

    def _cut(self, text: str, what: str) -> str:
        if not (self.one_page and text):
            return text
        text = " ".join(text.split())
        start = text[: ROOM_FOR[what]] or " "
        return Truncator(text).chars(ROOM_FOR[what] * len(start) // _width(start))

    def _fit(self, lines: list[tuple[str, str]], what: str) -> Listing:
        room = ROOM_FOR[what]
        for count, (name, words) in enumerate(lines):
            room -= _width(name + words) + 5
            if self.one_page and room < 0:
                return Listing(lines[:count], len(lines) - count)
        return Listing(lines)


def _width(text: str) -> int:
    return sum(2 if east_asian_width(letter) in "WF" else 1 for letter in text)


def _title(belonging: Belonging) -> str:
    if belonging.spent:
        return f"{belonging} ({counted(belonging.uses, 'use')} left)"
    if belonging.design.kind is Kind.BADGE:
        return f"{belonging} ({'worn' if belonging.equipped else 'not worn'})"
    return f"{belonging} (in hand)" if belonging.equipped else str(belonging)


def _about(belonging: Belonging) -> str:
    design = belonging.design
    if belonging.name_only:
        return "Not in this campaign’s shop."
    cost = [f"{design.bp} BP."] if design.kind is Kind.BADGE else []
    return " ".join(cost + design.sentences)
