"""The one reader of typed lines. A formula is rolled whole or refused, never rolled in part."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import islice
from typing import NamedTuple

from characters.rules.abilities import Ability
from characters.rules.refusal import Refusal
from characters.rules.words import folded, normalize_for_search

from .dice_notation import (
    DICE_PATTERN,
    FormulaSyntaxError,
    get_dice_terms,
    is_sum_of_dice,
    parse_formula,
)
from .rolls import Asked, AskedPool, AskedSum

END = "E"  # the word of a line that ends a turn
MOST_ROLLS = 10
HELP = """q5 anywhere in a line rolls five dice; q5+2 adds two; q5 vs 3 says whether it passed.
q melee rolls an ability; q athletics double jump adds a specialty; [[q hide]] rolls in place.
2d6+3 rolls plain dice; so do (1d6+2)*2, d%, 4d6kh3 (keep the highest 3) and 3d6! (explode).
/me takes a bow tells what you do. (Brackets) are out of character.
/w gm psst whispers to a player or the GM. The GMs can read every whisper."""
GM_HELP = """/as Toad hello speaks as one of the cast. /as Old Toad: hello makes someone up.
/secret q5 rolls for your eyes only."""


class Manner(Enum):
    SAY = auto()
    EMOTE = auto()
    OUT_OF_CHARACTER = auto()


@dataclass(frozen=True)
class Talk:
    words: str
    rolls: tuple[Asked, ...] = ()
    manner: Manner = Manner.SAY


class Command(NamedTuple):
    """For the room or the game to understand."""

    word: str  # without its slash, in lower case; or END
    rest: str


@dataclass(frozen=True)
class Hint:
    """An answer for the typist alone."""

    text: str


class _Found(NamedTuple):
    start: int
    end: int
    asked: Asked


# As a Japanese keyboard types them. One character stands for one, so places in the text hold.
PLAIN = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | str.maketrans(
    "−–‐‑‒➖➕✖➗\t\xa0\u3000", "------+×÷   "
)
_ABILITIES = {name: a for a in Ability for name in (folded(a.label), folded(a.short_label))}
_ABILITIES["defence"] = Ability.DEFENSE

_NAMES = "|".join(sorted(_ABILITIES, key=len, reverse=True))
_VERSUS = r" *(?:vs\.?|versus) *(?P<target>[0-9]{1,4})\b"
_TAIL = rf"(?P<changes>(?: *[-+] *[0-9]{{1,6}}\b)*)(?:{_VERSUS})?"
_END_OF_WORD = r"(?:\b|(?=vs *[0-9]))"
_FLAGS = re.IGNORECASE
_POOL = re.compile(
    rf"q(?:(?P<dice>[0-9]{{1,9}})| +(?P<name>{_NAMES})){_END_OF_WORD}{_TAIL}", _FLAGS
)
# Where only a roll is expected, "q 5" and the start of an ability's name will do.
_LOOSE_POOL = re.compile(
    rf"q(?: *(?P<dice>[0-9]{{1,9}})|\s+(?!the\b)(?P<name>{_NAMES}|[a-z]{{3,}}))"
    rf"{_END_OF_WORD}{_TAIL}",
    _FLAGS,
)
_RUN_ON_ROLL = rf"[/!](?:roll|r)(?=\(|{DICE_PATTERN})|/(?=q[0-9]|{DICE_PATTERN})"
_DICE = re.compile(DICE_PATTERN, _FLAGS)
_FORMULA_PREFIX = r"[-+*x×/÷(). 0-9]{0,200}?"
_SUM_START = re.compile(rf"(?=[-(0-9d]){_FORMULA_PREFIX}d[0-9%]", _FLAGS)
_NESTED_FORMULA = re.compile(rf"\(\({_FORMULA_PREFIX}d[0-9%][^()\s]*\) *[-+*x×/÷]", _FLAGS)
_SUM_SUFFIX = re.compile(
    rf"(?:(?<!!) *(?P<comparison>>=?|≥) *(?P<least>[0-9]{{1,6}})\b)?(?:{_VERSUS})?", _FLAGS
)
_SPELLED_PART = re.compile(r"keep|drop|the|highest|lowest|(?<=est)[0-9]")
# A short label may come between two formulas: "1d20+5 to hit, 1d8 damage".
_SUM_SEPARATOR = re.compile(r"(?:(?: +[a-z]+){1,3}(?=[,;]))?[\s,;]*(?:and +)?", _FLAGS)
_REPETITION = re.compile(rf"[0-9]+x +{DICE_PATTERN}", _FLAGS)
_NESTED_BRACKETS = re.compile(rf"\[\[ *{DICE_PATTERN}[^][\n]*\[\[", _FLAGS)
_MODIFIER_NAMES = f"{_NAMES}|str|dex|con|int|wis|cha|mod"
# What follows dice that are the subject of a sentence: "d20s are round", "2d6 is a lot".
_PROSE_SUFFIX = re.compile(
    r"['’]?s\b|\?|-(?:based|style|like|sided)\b|/(?:turn|round|tick|level|day)\b"
    r"| +(?:(?:is|was|are|were|would)(?:n['’]?t)?|seems|sounds|feels|means)\b"
    r"(?! +(?:that|this|it|he|she|they|there|I|we)\b)"
    rf"| +or +{DICE_PATTERN}",
    _FLAGS,
)
# What continues a formula, if it follows the part that was parsed.
_OPERAND = r"(?:\.?[0-9½]|d[0-9%]|q[0-9])"
_REMAINDER = (
    rf" *(?:\( *)?[-+*/x×÷^%<>=≥≤]+[ (]*{_OPERAND}"
    rf"| *[+×÷^]| +[*/] | *- *(?:{_MODIFIER_NAMES})\b *$"
    rf"| *\[[^][\n]*\] *[-+*/x×÷][ (]*{_OPERAND}"
    r"|[\s,]*(?:[-+—] *[0-9]+|[0-9]+x|doubled|halved|twice)[ .]*$"
    rf"|[.,][0-9]+\b|\({_OPERAND}"
    rf"| +(?:plus|minus|times|divided by|vs\.?|versus) +(?:[0-9]|d[0-9%])"
    rf"|(?: +[a-z]+){{1,3}} *(?:[-+] *{DICE_PATTERN}|[-+] ?[0-9]+(?:{_VERSUS})?[ .]*$)"
)
_POOL_REMAINDER = re.compile(_REMAINDER, _FLAGS)
_SUM_REMAINDER = re.compile(
    rf"{_REMAINDER}|(?a:\w)|[-*/%<>=]|(?<=!)!"
    r"|[ ,(]+(?:(?:with|at|and) +)?(?:(?:dis)?adv(?:antage)?\b|re-?roll|explod(?:e|ing)\b"
    r"|(?:keep|drop)\w* +(?:the +)?(?:[0-9]|(?:\w+ +)?(?:high|low|best|worst|top)))"
    r"|(?<=est) +(?:two|three|four|five)\b",
    _FLAGS,
)
# Addresses and code are passed over whole.
_PLACES = re.compile(r"https?://\S+|`[^`\n]*`|\[\[([^][\n]*)\]\]|(?<![\w/#@=-])(q)", _FLAGS)
_ABOUT = 200  # characters after a roll that may name its specialty or target
_STOPS = " \n,.!:;"
_POOL_SYNTAX = "A pool takes + or − a number right after it, and a target: q5+2 vs 3."
_SUM_SYNTAX = "A formula takes numbers, dice, + − * / ( ), kh, kl, dh, dl and !: 4d6kh3+2 vs 12."


def read(text: str) -> Talk | Command | Hint:
    plain = text.translate(PLAIN)
    if end := re.fullmatch(r"e\s*([0-9]{0,6})[.!]?", plain, _FLAGS):
        return Command(END, end[1])
    if re.fullmatch(r"e\s*[-+]?[0-9]+[.!]?", plain, _FLAGS):
        return Hint("In a battle, E ends your turn, and E4 ends it at Speed 4.")
    if re.fullmatch(r"q\.?", plain, _FLAGS):
        return Hint("After q, give a number of dice or an ability: q5, or q melee.")
    if (slash := _slash(text)) and slash.word not in (*_MANNERS, *_ROLLERS):
        return slash
    return talk(text)


_MANNERS = {"me": Manner.EMOTE, "em": Manner.EMOTE, "ooc": Manner.OUT_OF_CHARACTER}
_ROLLERS = ("r", "roll")


def talk(text: str) -> Talk:
    """A line that is known to be no command, such as the rest of a whisper."""
    slash = _slash(text)
    if slash and slash.word in _ROLLERS:
        if not _opening_roll(slash.rest.translate(PLAIN), is_explicit=True):
            raise Refusal("Say what to roll, as in /roll 2d6+3, or q5.")
        return _with_rolls(slash.rest, is_explicit=True)
    if slash and slash.word in _MANNERS:
        if not slash.rest:
            raise Refusal(f"Add some words after /{slash.word}.")
        return replace(_with_rolls(slash.rest), manner=_MANNERS[slash.word])
    aside = re.fullmatch(r"(?:\(\((.+)\)\)|\(([^()]+)\))\.?", text.translate(PLAIN), re.DOTALL)
    if aside and aside[1] and _NESTED_FORMULA.match(aside[0]):
        return _with_rolls(text)
    if aside and (inside := text[slice(*aside.span(aside.lastindex or 0))].strip()):
        return replace(_with_rolls(inside), manner=Manner.OUT_OF_CHARACTER)
    return _with_rolls(text)


def specialty_in(text: str, specialties: Iterable[str]) -> str:
    """In whole words, so that a specialty in Art does not help with a start."""
    words = normalize_for_search(text)
    named = (
        name
        for name in specialties
        if re.search(rf"(?<!\w){re.escape(normalize_for_search(name))}(?!\w)", words)
    )
    return next(named, "")


def _slash(text: str) -> Command | None:
    if run_on := re.match(_RUN_ON_ROLL, text.translate(PLAIN), _FLAGS):
        return Command("roll", text[run_on.end() :])
    found = re.match(r"(?:/([a-z]*)|!(roll|r))(?:\s+|$)", text.translate(PLAIN), _FLAGS)
    return Command((found[1] or found[2] or "").lower(), text[found.end() :]) if found else None


def _with_rolls(text: str, *, is_explicit: bool = False) -> Talk:
    """A roll at either end is taken out of the words. One among them leaves a mark."""
    plain = text.translate(PLAIN)
    found = list(islice(_rolls_in(plain, is_explicit=is_explicit), MOST_ROLLS + 1))
    if len(found) > MOST_ROLLS:
        raise Refusal(f"A line holds at most {MOST_ROLLS} rolls.")
    start, end, among = 0, len(text), list(found)
    while among and plain[start : among[0].start].strip(_STOPS) in ("", "and" if start else ""):
        if re.match(rf" *[-+*/x×÷] *(?:{_OPERAND}|\[\[)", plain[among[0].end :]):
            break  # "[[2d6]] + 3" keeps its left operand
        start = among.pop(0).end
        start += len(plain[start:]) - len(plain[start:].lstrip(_STOPS))
    while among and not plain[among[-1].end : end].strip(_STOPS):
        if re.search(r"[0-9\]] *[-+*/x×÷] *$", plain[: among[-1].start]):
            break
        end = among.pop().start
    words, marks = "", {}
    for roll in among:
        marks[roll] = f"[[{plain[roll.start : roll.end].strip('[] ')}]]"
        words, start = words + text[start : roll.start] + marks[roll], roll.end
    words = (words + text[start:end]).strip()
    rolls = tuple(replace(roll.asked, mark=marks.get(roll, "")) for roll in found)
    return Talk(words.rstrip(",") if end < len(text) else words, rolls)


def _rolls_in(plain: str, *, is_explicit: bool) -> Iterator[_Found]:
    if _NESTED_BRACKETS.search(plain):
        raise Refusal("Nothing was rolled: [[ ]] cannot contain another. Type [[1d20+1d4]].")
    done = 0
    opening = _opening_roll(plain, is_explicit=is_explicit)
    while opening:
        yield opening
        done = opening.end
        separator = _SUM_SEPARATOR.match(plain, done)
        assert separator
        opening = _parse_sum(plain, separator.end())
    for place in _PLACES.finditer(plain, done):
        if place[1] and (inside := _opening_roll(place[1].strip(), is_explicit=True)):
            yield _Found(*place.span(), inside.asked)
        elif place[2] and (pool := _pool(_POOL.match(plain, place.start()))):
            yield pool


def _opening_roll(plain: str, *, is_explicit: bool = False) -> _Found | None:
    return _pool(_LOOSE_POOL.match(plain)) or _parse_sum(plain, 0, is_explicit=is_explicit)


def _pool(match: re.Match[str] | None) -> _Found | None:
    if not match:
        return None
    start = (match["name"] or "").lower()
    meant = {ability for name, ability in _ABILITIES.items() if name.startswith(start)}
    if start and len(meant) != 1:
        return None
    if remainder := _POOL_REMAINDER.match(match.string, match.end()):
        raise _build_remainder_refusal(match[0], remainder, _POOL_SYNTAX)
    changes = tuple(map(int, re.findall(r"[-+][0-9]+", match["changes"].replace(" ", ""))))
    # As far as the next roll or sentence: "q athletics double jump vs 2".
    about = re.split(
        r"\bq[0-9 ]|\[\[|[!?\n]|(?<!vs)\. ", match.string[match.end() :][:_ABOUT], flags=_FLAGS
    )[0]
    versus = match if match["target"] else re.search(rf"{_VERSUS}[\s.]*$", about, _FLAGS)
    of = meant.pop() if start else int(match["dice"])
    return _Found(*match.span(), AskedPool(of, changes, _target(versus), about))


def _parse_sum(plain: str, start: int, *, is_explicit: bool = False) -> _Found | None:
    """Parse the formula at `start`. `is_explicit` is true after /roll and inside [[ ]]."""
    if not _SUM_START.match(plain, start) or plain.startswith("- ", start):
        return None
    try:
        expression, end = parse_formula(plain, start)
    except FormulaSyntaxError:
        # "(2d6 is plenty) I nod" is talk.
        has_words = re.search(r"[^\W\d]{3}", plain[start:])
        if has_words and not (is_explicit or _DICE.match(plain, start)):
            return None
        raise
    if not get_dice_terms(expression) or (not is_explicit and _PROSE_SUFFIX.match(plain, end)):
        return None
    if repetition := _REPETITION.match(plain, start):
        raise Refusal(
            f"Nothing was rolled: “{repetition[0]}” may repeat or multiply. "
            "To repeat, list the rolls: 2d6, 2d6. To multiply, type 2*2d6."
        )
    suffix = _SUM_SUFFIX.match(plain, end)
    assert suffix
    if remainder := _SUM_REMAINDER.match(plain, suffix.end()):
        raise _build_remainder_refusal(plain[start : suffix.end()], remainder, _SUM_SYNTAX)
    formula = _SPELLED_PART.sub(r" \g<0>", plain[start:end].lower().replace(" ", ""))
    least = int(suffix["least"]) + (suffix["comparison"] == ">") if suffix["least"] else None
    if least is not None and not is_sum_of_dice(expression):
        raise Refusal(
            f"“{suffix['comparison']}” counts dice, so it takes no arithmetic. "
            f"To test the total, type {formula} vs {least}."
        )
    shown = formula if least is None else f"{formula}≥{least}"
    return _Found(start, suffix.end(), AskedSum(shown, expression, least, _target(suffix)))


def _build_remainder_refusal(parsed: str, remainder: re.Match[str], syntax: str) -> Refusal:
    rest_of_word = "".join(re.findall(r"^ ?\S*", remainder.string[remainder.end() :]))
    unparsed = (remainder[0] + rest_of_word).strip()[:40]
    return Refusal(f"Nothing was rolled: “{unparsed}” cannot follow “{parsed}”. {syntax}")


def _target(match: re.Match[str] | None) -> int | None:
    return int(match["target"]) if match and match["target"] else None
