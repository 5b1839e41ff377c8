"""The lists on a plain-text sheet. A line that belongs in none becomes a warning."""

import re
from dataclasses import dataclass, field, replace
from itertools import zip_longest

from characters.rules import limits
from characters.rules.dossier import Belonging
from characters.rules.gear import Kind
from characters.rules.moves import MOVE_SLOTS, Slot
from characters.rules.shelves import Shelves

from . import entries
from .figures import Figures
from .labels import ABILITIES, NOTHING, Part
from .lines import Line, split_list
from .move_blocks import MoveBlock
from .move_fields import fields_on
from .outline import Section

_MOVES_WITH_EFFECTS = 2 * MOVE_SLOTS  # reading one is slow, and a list may be long
_KINDS = {
    Part.WEAPON: Kind.WEAPON,
    Part.SPARE_WEAPONS: Kind.WEAPON,
    Part.BADGES: Kind.BADGE,
    Part.ITEMS: Kind.ITEM,
}


@dataclass
class Lists:
    shelves: Shelves
    figures: Figures
    warnings: list[str]
    moves: list[MoveBlock] = field(default_factory=list)
    gear: list[Belonging] = field(default_factory=list)
    about: list[str] = field(default_factory=list)

    @property
    def slots(self) -> list[Slot]:
        """The moves, with a gap kept wherever a slot is empty."""
        moves = [block.slot for block in self.moves]
        if len(moves) > MOVE_SLOTS:
            moves = [move for move in moves if not move.idea.is_blank]
        while moves and moves[-1].idea.is_blank:
            moves.pop()
        return moves

    def read(self, section: Section) -> None:
        inline = section.heading if section.heading and section.heading.text else None
        if section.part is Part.ABOUT:
            self.about += [inline.text] if inline else []
            for line in filter(lambda line: line.text, section.lines):
                words = line.typed if line.quotation is None else line.quotation
                self.about.append(f"\n{words}" if line.after_gap else words)
            return
        if inline:
            self._add_all(section.part, inline, split_list(inline.text))
        # A bare line is an entry only in a list of bare lines, and only until that list breaks off.
        is_bare = not (inline or _is_bulleted(section))
        last = inline
        for line, following in zip_longest(section.lines, section.lines[1:]):
            if self._add_to_move(line, section):
                last = line
                continue
            is_bare &= bool(line.text) and not (
                last and line.after_gap and not self._wants(section, following)
            )
            if not line.text:
                continue
            if line.bullet or is_bare or (last and last.text.endswith(",")):
                is_one = line.bullet or section.part is Part.MOVES
                self._add_all(section.part, line, [line.text] if is_one else split_list(line.text))
            elif self._is_known(section.part, line):
                self._add_all(section.part, line, [line.text])
            else:
                self._skip(line)
            last = line
        for block in self.moves:
            block.finish()

    def _wants(self, section: Section, following: Line | None) -> bool:
        """Moves are often set apart by empty lines."""
        has_numbers = bool(following and fields_on(following))
        return section.part is Part.MOVES and (len(self.moves) < MOVE_SLOTS or has_numbers)

    def _is_known(self, part: Part, line: Line) -> bool:
        if part is Part.SPECIALTIES:
            return bool(entries.specialties(line, line.text))
        if part not in _KINDS or len(line.text) > limits.NAME:
            return False
        return not entries.belonging(line, line.text, _KINDS[part], self.shelves)[0].name_only

    def _add_all(self, part: Part, line: Line, texts: list[str]) -> None:
        understood = [self._add(part, line, text.rstrip(",;")) for text in texts]
        if not any(understood):
            self._skip(line)
        elif not all(understood):
            missed = ", ".join(
                t for t, is_read in zip(texts, understood, strict=True) if not is_read
            )
            self.warnings.append(line.says(f"“{missed}” was not understood."))
        if max(len(self.moves), len(self.gear), len(self.figures.specialties)) > limits.BELONGINGS:
            raise line.refusal(f"a list holds at most {limits.BELONGINGS:,} entries.")

    def _add(self, part: Part, line: Line, text: str) -> bool:
        if part is Part.MOVES:
            effects = limits.EFFECTS if len(self.moves) < _MOVES_WITH_EFFECTS else 0
            self.moves.append(MoveBlock(entries.move(line, text), self.warnings, effects))
        elif not text or NOTHING.fullmatch(text):
            pass
        elif part in _KINDS:
            return self._add_gear(part, line, text)
        elif part is Part.SPECIALTIES and (found := entries.specialties(line, text)):
            self.figures.specialties += found
            if len(found) > 1:
                self.warnings.append(line.says(f"this was read as {len(found)} specialties."))
        elif part is Part.FAVORED:
            named = [
                ABILITIES.split(n) for n in re.split(r" (?:and|&) ", text.removeprefix("and "))
            ]
            abilities = [ability for ability, rest in filter(None, named) if not rest.strip(" .")]
            self.figures.favored.update(abilities)
            return len(abilities) == len(named)
        else:
            return False
        return True

    def _add_gear(self, part: Part, line: Line, text: str) -> bool:
        found, remark = entries.belonging(line, text, _KINDS[part], self.shelves)
        if found.name_only and not line.bullet and ": " in text and '"' not in text:
            return False
        if remark:
            self.warnings.append(line.says(f"{found.design.name} was read, but not “{remark}”."))
        if found.pieces:
            equipped = found.equipped and part in (Part.BADGES, Part.WEAPON)
            self.gear.append(replace(found, equipped=equipped))
        return True

    def _add_to_move(self, line: Line, section: Section) -> bool:
        """Whether it goes on with the last move, as against naming the next."""
        if not (section.part is Part.MOVES and self.moves and line.text):
            return False
        block = self.moves[-1]
        if line.indent > section.lines[0].indent and line.quotation is not None:
            block.describe(line, line.quotation)
        elif fields := fields_on(line):
            for label, text in fields:
                block.read(line, label, text)
        elif line.indent > section.lines[0].indent or _goes_on(line, section, block):
            block.describe(line, line.text)
        else:
            return False
        return True

    def _skip(self, line: Line) -> None:
        self.warnings.append(line.says("this was not understood."))


def _is_bulleted(section: Section) -> bool:
    """A move's own lines may have bullets, when its name has none."""
    lines = section.lines
    if section.part is Part.MOVES:
        lines = [line for line in lines if line.indent <= lines[0].indent and not fields_on(line)]
    return any(line.bullet for line in lines)


def _goes_on(line: Line, section: Section, block: MoveBlock) -> bool:
    """Whether a line with no label, bullet or indent is about the move above it."""
    if line.bullet or line.text.endswith(":") or block.idea.is_blank:
        return False
    if section.is_spaced_out:
        return entries.is_sentence(line.text)
    return not line.after_gap and (entries.is_sentence(line.text) or section.is_in_blocks)
