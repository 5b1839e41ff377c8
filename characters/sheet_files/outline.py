"""Sorting a plain-text sheet's lines into its numbers and its lists."""

import re
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice, zip_longest

from characters.rules import limits
from characters.rules.abilities import Ability

from .figures import Figures, stated, value_text
from .labels import HEADINGS, SEPARATOR, Figure, Part
from .lines import Line, lines_of
from .move_fields import NUMBERS, fields_on, numbers_in

LONGEST_LINE = limits.TEXT + 3 * limits.NAME
_MOVE_NAME = re.compile(r"(?:move )?name ?: ?(.+)", re.I)
_AFTER_HEADING = re.compile(rf"(?: ?\([^()]*\)(?= ?:))?(?:(?:{SEPARATOR}|[,;] ?)(.*))?")
_PROSE = (Part.MOVES, Part.ABOUT)
_NUMBERS = (Part.TOP, Part.ABILITIES, Part.FAVORED)


@dataclass
class Section:
    part: Part
    heading: Line | None = None  # its text is whatever followed the heading on the same line
    lines: list[Line] = field(default_factory=list)

    @property
    def is_spaced_out(self) -> bool:
        """Whether every line has an empty one above it, which then sets nothing apart."""
        return all(line.after_gap for line in self.lines)

    @cached_property
    def is_in_blocks(self) -> bool:
        """Whether its moves are written out, a paragraph to each. Ask once it has all its lines."""
        return any(line.after_gap for line in self.lines[1:]) and any(map(fields_on, self.lines))


def outline(text: str, figures: Figures) -> list[Section]:
    """Numbers go into `figures`, wherever they stand. Other lines go under their heading."""
    sections = [Section(Part.TOP)]
    lines = list(islice(lines_of(text), limits.SHEET_LINES + 1))
    for count, (line, following) in enumerate(zip_longest(lines, lines[1:]), start=1):
        if count > limits.SHEET_LINES:
            raise line.refusal(f"a sheet has at most {limits.SHEET_LINES:,} lines of text.")
        if len(line.text) > LONGEST_LINE:
            raise line.refusal(f"that is too long. A description has {limits.TEXT:,} characters.")
        section = sections[-1]
        if section.part is Part.MOVES and (name := _move_name(line, following)):
            section.lines.append(replace(line, text=f"{name}:"))
        elif section.part is Part.MOVES and section.lines and _completes(section.lines[-1], line):
            label = section.lines[-1]
            section.lines[-1] = replace(label, text=f"{label.text} {line.text}")
        elif _is_detail(line, section):
            section.lines.append(line)
        elif opened := _heading(line):
            sections.append(opened)
            if opened.part in _NUMBERS and opened.heading and opened.heading.text:
                if _read_numbers(opened.heading, opened, figures):
                    opened.heading = None
            elif opened.part is Part.NAME and opened.heading and opened.heading.text:
                sections.append(Section(Part.TOP))
        elif not _read_numbers(line, section, figures):
            section.lines.append(line)
    return sections


def _move_name(line: Line, following: Line | None) -> str | None:
    """Above a move's other lines, "Name: Fireball" is not the Quester's name."""
    match = _MOVE_NAME.fullmatch(line.text)
    return match[1] if match and following and fields_on(following) else None


def _completes(above: Line, line: Line) -> bool:
    """Whether it is the figure of a label that stands alone, as "Damage:" may."""
    if not (fields := fields_on(above)):
        return False
    field, text = fields[-1]
    return field in NUMBERS and not text and bool(numbers_in(field, line.text))


def _is_detail(line: Line, section: Section) -> bool:
    """Whether it belongs to a move or to the bio, where even "Ranged: 5" is only description."""
    if section.part is Part.ABOUT:
        return line.quotation is not None
    if section.part is not Part.MOVES or not section.lines:
        return False
    is_indented = line.indent > section.lines[0].indent
    if fields := fields_on(line):
        # "Notes:" is a move's if it stands with its other lines, and otherwise heads the bio.
        is_close = section.is_spaced_out or not line.after_gap
        follows = is_close and (bool(fields_on(section.lines[-1])) or not section.lines[-1].bullet)
        return is_indented or not _heading(line) or (follows and bool(fields[0][1]))
    return is_indented and not line.after_gap and not _heading(line)


def _heading(line: Line) -> Section | None:
    if not (found := HEADINGS.split(line.text)):
        return None
    part, rest = found
    match = _AFTER_HEADING.fullmatch(rest)
    return Section(part, replace(line, text=match[1] or "")) if match else None


def _read_numbers(line: Line, section: Section, figures: Figures) -> bool:
    labelled = stated(line)
    if not labelled or not _means_a_number(line, section.part, *labelled[0]):
        return False
    for label, rest in labelled:
        figures.read(line, label, rest)
        if section.part is Part.FAVORED and isinstance(label, Ability):
            figures.favored.add(label)
    if section.part not in _NUMBERS and not line.bullet:
        section.lines.append(replace(line, text=""))  # an unbulleted list ends here
    return True


def _means_a_number(line: Line, part: Part, label: Ability | Figure, rest: str) -> bool:
    """Tell "Will: 4" and the mistaken "Will: high" from a Quester or a move called Will Power."""
    value = value_text(rest)
    if re.match(r"[-−+.]?[\d½]", value):
        return part in _NUMBERS or not re.search(r"[^\W\d]", re.sub(r"\(.*\)", "", value))
    has_separator = bool(re.match(r"[^:=]{0,12}[:=]", rest)) and ":" not in value
    if part in _PROSE or (part is Part.SPECIALTIES and isinstance(label, Ability)):
        return False
    if part is Part.ABILITIES:
        return has_separator or len(value.split()) <= 1
    return has_separator and not re.match(r" ?\w", rest) and (part in _NUMBERS or not line.bullet)
