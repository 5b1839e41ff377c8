"""A move's aim, roll, tags and limits, read back from the sentences that state them."""

import re
from dataclasses import replace
from typing import Any

from msgspec import structs

from characters.rules.abilities import ATTACKING, Ability
from characters.rules.attacks import NORMAL_ATTACK, Attack
from characters.rules.delivery import Aim, Delivery, Method
from characters.rules.provisos import Proviso, Whom
from characters.rules.refusal import Refusal
from characters.rules.words import folded

from .labels import ABILITIES
from .move_checks import check_attack

Numbers = dict[str, Any]  # fields of an `Attack`, and of its `Delivery`

_MODIFIER = r"(?: ?([-+] ?\d\d?|[-+] ?100)(?: di[c]?e)?)?"
_CLAUSES = re.compile(
    r"(?: and the die shows (?P<lowest>\d{1,3})(?: to (?P<highest>\d{1,3}))?)?"
    r"(?: and (?:you have|the target has) the condition (?P<has>.{1,80}?))?"
    r"(?: and (?:you lack|the target lacks) the condition (?P<lacks>.{1,80}?))?"
    r"(?: and (?:you have|the target has) taken (?P<past>\d{1,4}) damage or more)?"
    r"(?: and the attack is tagged (?P<tag>.{1,80}?))?"
    r"(?: and the margin is (?P<margin>\d{1,3}) or more)?",
    re.I,
)


def with_numbers(attack: Attack, numbers: Numbers) -> Attack:
    of_delivery = {k: v for k, v in numbers.items() if k in Delivery.__struct_fields__}
    own = {k: v for k, v in numbers.items() if k not in of_delivery}
    return replace(attack, **own, delivery=structs.replace(attack.delivery, **of_delivery))


def roll_line(attack: Attack) -> str:
    tag = attack.delivery.answers
    return f"{attack.accuracy} against {tag} attacks" if tag else attack.accuracy


def term_lines(attack: Attack) -> list[str]:
    """All but what it defends against, which its roll says."""
    return with_numbers(attack, {"answers": ""}).terms


def roll_in(text: str) -> Numbers | None:
    if folded(text) == "no roll":
        return {"method": Method.CERTAIN}
    if match := re.fullmatch(rf"DV{_MODIFIER} against (.+) attacks", text, re.I):
        return _allowed({"modifier": _modifier(match[1]), "answers": match[2]})
    ability, rest = ABILITIES.split(text) or (None, "")
    match = re.fullmatch(rf"{_MODIFIER}(?:,? target (\d{{1,3}})| against (.+))?", rest, re.I)
    if not (ability and match):
        return None
    rolled = {"ability": ability, "modifier": _modifier(match[1])}
    if match[2]:
        return _allowed(rolled | {"method": Method.TEST, "needs": int(match[2])})
    if match[3]:
        against, rest = ABILITIES.split(match[3]) or (Ability.WILL, match[3])
        return None if rest else rolled | {"method": Method.CONTEST, "against": against}
    return rolled if ability in ATTACKING else None


def term_in(text: str) -> Numbers | None:
    """What one sentence sets, found by saying each thing that it could be."""
    text = text.removesuffix(".")
    digits = re.search(r"\d{1,3}", text)
    number = int(digits[0]) if digits else 2 if folded(text).startswith("twice") else 1
    _, _, words = text.partition(" ")
    *tags, last = words.split(", ")
    could_be: list[Numbers] = [
        {"once_a_turn": True},
        *({"aim": aim} for aim in Aim),
        *({name: number} for name in ("wind_up", "rest", "uses")),
        {"uses": number, "is_per_life": False},
        {"tags": (*tags, *last.rsplit(" and ", 1))},
        {"answers": text.partition(" tagged ")[2]},
        {"only": proviso_in(words.partition(" ")[2]) or Proviso()},
    ]
    for numbers in could_be:
        if list(map(folded, with_numbers(NORMAL_ATTACK, numbers).terms)) == [folded(f"{text}.")]:
            return _allowed(numbers)
    return None


def proviso_in(text: str) -> Proviso | None:
    if not (match := _CLAUSES.fullmatch(f" and {text}")):
        return None
    found: dict[str, Any] = {name: match[name] or "" for name in ("has", "lacks", "tag")}
    found |= {name: int(match[name] or 0) for name in ("past", "margin", "lowest")}
    found["highest"] = int(match["highest"] or found["lowest"])
    could_be = (Proviso(about, **found) for about in Whom)
    return next((only for only in could_be if folded(str(only)) == folded(text)), None)


def _modifier(text: str | None) -> int:
    return int((text or "0").replace(" ", ""))


def _allowed(numbers: Numbers) -> Numbers | None:
    try:
        check_attack(with_numbers(NORMAL_ATTACK, numbers))
    except Refusal:
        return None
    return numbers
