"""A proviso in one cell: "target has Stunned, margin 2"."""

import re
from typing import Any

from characters.rules import limits
from characters.rules.provisos import Proviso, Whom
from characters.rules.refusal import Refusal
from characters.sheet_files.lines import QUOTED, is_quoted, quoted
from ssq_site.core.text import storable

WHOM = {Whom.SELF: "user", Whom.TARGET: "target"}
_HINT = (
    "Write any of these, with commas between: target has Asleep, user lacks Hasted, "
    "target past 70, tag fire, margin 2, die 1 to 3."
)
_CLAUSE = re.compile(
    r"(?P<about>user|target)(?: has (?P<has>.+)| lacks (?P<lacks>.+)| past (?P<past>\d{1,9}))?"
    r"|tag (?P<tag>.+)"
    r"|margin (?P<margin>\d{1,9})"
    r"|die (?P<lowest>\d{1,9})(?: ?(?:to|-|–) ?(?P<highest>\d{1,9}))?",
    re.I,
)
_MOST = {
    "past": limits.HP,
    "margin": limits.POOL,
    "lowest": limits.DAMAGE,
    "highest": limits.DAMAGE,
}


def proviso_cell(only: Proviso) -> str:
    who = WHOM[only.about]
    clauses = [
        (only.about is Whom.TARGET and not only.asks_about_a_fighter, who),
        (only.has, f"{who} has {_written(only.has)}"),
        (only.lacks, f"{who} lacks {_written(only.lacks)}"),
        (only.past, f"{who} past {only.past}"),
        (only.tag, f"tag {_written(only.tag)}"),
        (only.margin, f"margin {only.margin}"),
        (only.lowest and not only.highest, f"die {only.lowest}"),
        (only.highest, f"die {only.lowest} to {only.highest}"),
    ]
    return ", ".join(clause for is_asked, clause in clauses if is_asked)


def proviso_in(cell: str) -> Proviso:
    found: dict[str, Any] = {}
    for clause in filter(str.strip, re.findall(rf"(?:{QUOTED}|[^,;])+", cell)):
        if not (match := _CLAUSE.fullmatch(clause.strip())):
            raise Refusal(_HINT)
        for name, text in match.groupdict().items():
            if text and found.setdefault(name, value := _value(name, text)) != value:
                raise Refusal("It can ask about the user or the target, and each question once.")
    return Proviso(**found)


def _written(name: str) -> str:
    return quoted(name) if re.search('[,;"]', name) else name


def _value(name: str, text: str) -> str | int:
    if name == "about":
        return Whom.SELF if text.lower() == WHOM[Whom.SELF] else Whom.TARGET
    if name in _MOST:
        if int(text) > _MOST[name]:
            raise Refusal(f"{text} is too high. The most is {_MOST[name]:,}.")
        return int(text)
    words = text[1:-1].replace('""', '"') if is_quoted(text) else text
    return storable(words.strip(), limits.NAME)
