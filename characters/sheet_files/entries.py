"""One entry of a list on a plain-text sheet: a move, a specialty or a piece of gear."""

import re
from dataclasses import replace

from characters.rules import limits
from characters.rules.abilities import Specialty
from characters.rules.dossier import Belonging
from characters.rules.gear import Kind
from characters.rules.moves import MoveIdea
from characters.rules.shelves import Shelves

from .labels import ABILITIES, NOTHING, SEPARATOR
from .lines import QUOTED, Line, is_quoted, split_list

_DIRECTION = r"(?:up|down|side|neutral|standard|forward|over|[↑↓←→])"
_BUTTON = rf"(?:{_DIRECTION}[ +-]{{0,3}}(?:b|special)(?: move)?|b[ +-]{{1,3}}{_DIRECTION})"
# Alone, "B" or "Up" may be a name, so either is a label only in brackets or before a separator.
_SLOT = re.compile(
    rf"(?:(?:brawl )?move ?#?\d|{_BUTTON})(?:{SEPARATOR}|[.)] | ?[-–—] ?(?=\w)|$)"
    rf"|(?:b(?: move| button)?|{_DIRECTION})(?:{SEPARATOR}|\) )(?=\S)"
    rf"|[(\[](?:{_BUTTON}|b)[)\]](?:{SEPARATOR}| )",
    re.I,
)
_BUTTON_AFTER_NAME = re.compile(rf"^([^\":]+?) [(\[](?:{_BUTTON}|b)[)\]](?=:| [-–—] )", re.I)
_DESCRIBED = re.compile(rf"({QUOTED}|.+?)(?:(?::| [-–—]) (.*)| \((.*)\)|:)?")
_REMARK = re.compile(r" ?[(\[]([^()\[\]\"]*)[)\]]$")
_COUNTS = [
    re.compile(r"(?P<count>\d+)(?: ?[x×*] | ?×| )(?P<name>.+)", re.I),
    re.compile(r"(?P<name>.+?)(?:,? [x×*] ?|×|: ?| - )(?P<count>\d+)", re.I),
    re.compile(r"(?P<name>.+?) ?\([x×]? ?(?P<count>\d+)\)", re.I),
]
_LONGEST_NAME = 4  # words, unless it is written like a title
_UNWORN = re.compile(r"not (?:worn|equipped)|un(?:worn|equipped)|off", re.I)
_WORN = re.compile(r"worn|equipped|on|e", re.I)
_SPENT = re.compile(r"(\d{1,6}) uses? (spent|left)", re.I)


def move(line: Line, text: str) -> MoveIdea:
    """A blank one for a place-holder such as "Move 1"."""
    text = text[slot.end() :] if (slot := _SLOT.match(text)) else text
    text = _BUTTON_AFTER_NAME.sub(r"\1", text)
    if NOTHING.fullmatch(text) or not (match := _DESCRIBED.fullmatch(text)):
        return MoveIdea()
    return MoveIdea(line.name(match[1]), match[2] or match[3] or "")


def is_sentence(text: str) -> bool:
    """Whether it reads as words about a move, and not as the name of one."""
    match = _DESCRIBED.fullmatch(text)
    if _SLOT.match(text) or not match or is_quoted(match[1]):
        return False
    start = match[1].split()
    in_lower_case = sum(word.islower() for word in start)
    if match[2] or match[3]:  # "Wrench Toss: it comes back."
        return len(start) > _LONGEST_NAME
    if text.endswith("."):
        return in_lower_case > 0 or len(start) > 2
    return len(start) > _LONGEST_NAME and in_lower_case > len(start) / 2


def specialties(line: Line, text: str) -> list[Specialty]:
    """From "Repair: Engines", "Repair (Engines)" or "Engines (Repair)". Empty if it is none."""
    if found := ABILITIES.split(text):
        ability, rest = found
        if match := re.fullmatch(rf"(?:{SEPARATOR}|[,;] ?)(.+)| ?\((.+)\)", rest):
            return [
                Specialty(ability, line.name(name)) for name in split_list(match[1] or match[2])
            ]
    if (remark := _REMARK.search(text)) and (found := ABILITIES.split(remark[1])) and not found[1]:
        return [Specialty(found[0], line.name(text[: remark.start()]))]
    return []


def belonging(line: Line, text: str, kind: Kind, shelves: Shelves) -> tuple[Belonging, str]:
    """The gear, and any remark about it that was not understood."""
    remark = ""
    match = _REMARK.search(text)
    if match and match.start() and not (shelves.named(kind, text) or _COUNTS[2].fullmatch(text)):
        text, remark = text[: match.start()], match[1]
    text, pieces = _counted(line, text, kind, shelves)
    name = line.name(text)
    design = shelves.named(kind, name, exactly=is_quoted(text))
    found = Belonging(design) if design else Belonging.called(kind, name)
    found = replace(found, pieces=pieces, equipped=not _UNWORN.fullmatch(remark))
    if uses := _SPENT.fullmatch(remark):
        spent = int(uses[1]) if uses[2].lower() == "spent" else -int(uses[1]) % found.design.uses
        return replace(found, spent=spent), ""
    return found, "" if _WORN.fullmatch(remark) or _UNWORN.fullmatch(remark) else remark


def _counted(line: Line, text: str, kind: Kind, shelves: Shelves) -> tuple[str, int]:
    if is_quoted(text) or shelves.named(kind, text):
        return text, 1
    match = next(filter(None, (pattern.fullmatch(text) for pattern in _COUNTS)), None)
    if not match:
        # "Mushroom 3" is a count only if the rest is known: "Mark 2" may be a name.
        match = re.fullmatch(r"(?P<name>.+) (?P<count>\d+)", text)
        if not (match and shelves.named(kind, match["name"])):
            return text, 1
    if len(match["count"]) > len(str(limits.PURSE)) or int(match["count"]) > limits.PURSE:
        raise line.refusal(f"a count can be {limits.PURSE:,} at most.")
    return match["name"], int(match["count"])
