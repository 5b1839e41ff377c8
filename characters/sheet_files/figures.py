"""The numbers on a plain-text sheet: stats and levels."""

import re
from dataclasses import dataclass, field
from fractions import Fraction
from math import floor

from characters.rules import limits
from characters.rules.abilities import Ability, Specialty
from characters.rules.words import halves

from .labels import FAVORED_MARK, FIGURES, NUMBERED, SEPARATOR, Figure
from .lines import Line

_NEXT_FIGURE = re.compile(
    rf"(?<=[\d½*★)%])[ ,;|/]{{1,3}}(?={NUMBERED.pattern}(?: ?\(\w+\))?\W{{0,4}}\d)", re.I
)
_NUMBER_FIRST = re.compile(rf"(\d[\d,.½]*) ({FIGURES.pattern})", re.I)
_NUMBER = re.compile(
    r"(?P<minus>[-−])?\+?(?:(?P<halves>\d*?) ?(?:½|(?<!\d)1/2(?!\d))"
    r"|(?P<thousands>[1-9]\d{0,2}(?:[, ']\d{3})+)(?!\d)|(?P<plain>\d+(?:[.,]\d\d?)?|\.5))%?"
)
_SPECIALTY = re.compile(r"\bspec(?:iali?ty)?\b[:. ]+([^()\[\],;]+)", re.I)
_MOST = {Figure.HP: limits.HP, Figure.THRESHOLD: limits.HP, Figure.BP: limits.BP}
_MOST_DIGITS = 20


def stated(line: Line) -> list[tuple[Ability | Figure, str]]:
    """Each label on the line with what follows it, if the line begins with one."""
    if match := _NUMBER_FIRST.fullmatch(line.text):
        return list(filter(None, [NUMBERED.split(f"{match[2]}: {match[1]}")]))
    if not NUMBERED.split(line.text):
        return []
    return list(filter(None, map(NUMBERED.split, _NEXT_FIGURE.split(line.text))))


def value_text(rest: str) -> str:
    """What follows a label, without its favored mark or its separator."""
    rest = re.sub(r"[(\[][ ,;]*[)\]]", "", FAVORED_MARK.sub("", rest))
    return re.sub(rf"^ *(?:{SEPARATOR}|[-–—,;])? *(?:(?:level|lvl?)\.? ?)?", "", rest, flags=re.I)


@dataclass
class Figures:
    warnings: list[str]
    values: dict[Ability | Figure, Fraction] = field(default_factory=dict)
    lines: dict[Ability | Figure, Line] = field(default_factory=dict)
    favored: set[Ability] = field(default_factory=set)
    specialties: list[Specialty] = field(default_factory=list)

    def get(self, label: Ability | Figure, default: int) -> int:
        return floor(self.values.get(label, default))

    def read(self, line: Line, label: Ability | Figure, rest: str) -> None:
        if isinstance(label, Ability):
            names = [name.strip() for name in _SPECIALTY.findall(rest)]
            self.specialties += [Specialty(label, line.name(name)) for name in names]
            rest = _SPECIALTY.sub("", rest)
            if FAVORED_MARK.search(rest):
                self.favored.add(label)
        value = self._value(line, label, value_text(rest))
        _check(line, label, value)
        if self.values.setdefault(label, value) != value:
            earlier = f"{halves(self.values[label])} on line {self.lines[label].number}"
            raise line.refusal(f"{_title(label)} is already {earlier}. Keep only one of the two.")
        self.lines.setdefault(label, line)

    def _value(self, line: Line, label: Ability | Figure, text: str) -> Fraction:
        if label in (Figure.HP, Figure.BP) and (part := re.match(r"\d+ ?/ ?(?=\d)", text)):
            text = text[part.end() :]
            self.warnings.append(line.says("only the maximum, after the slash, was read."))
        match = _NUMBER.match(text)
        remark = text[match.end() :].strip(" ,;.|") if match else ""
        is_glued = match and text[match.end() :][:1].isalpha()
        if not match or is_glued or re.search(r"\d", re.sub(r"\([^()]*\)", "", remark)):
            raise line.refusal(f"{_title(label)} needs one number, in digits.")
        if len(match[0]) > _MOST_DIGITS:
            raise line.refusal(f"that is too long a number for {_title(label)}.")
        if remark and not remark.endswith("with gear)"):
            self.warnings.append(line.says("the number was read, but not the words after it."))
        if match["halves"] is not None:
            value = int(match["halves"] or 0) + Fraction(1, 2)
        elif match["thousands"]:
            value = Fraction(re.sub(r"\D", "", match["thousands"]))
        else:
            value = Fraction(match["plain"].replace(",", "."))
        return -value if match["minus"] else value


def _check(line: Line, label: Ability | Figure, value: Fraction) -> None:
    least = int(label is Figure.HP)
    most = limits.LEVEL if isinstance(label, Ability) else _MOST.get(label, limits.PURSE)
    if not least <= value <= most:
        raise line.refusal(f"{_title(label)} can be from {least} to {most:,}.")
    if label is Figure.EXP:
        if value.denominator > 2:
            raise line.refusal("EXP comes in whole or half points.")
    elif value.denominator > 1 and label is not Figure.THRESHOLD:
        raise line.refusal(f"{_title(label)} needs a whole number.")


def _title(label: Ability | Figure) -> str:
    return label.label if isinstance(label, Ability) else label.value
