"""An effect as a line of a plain-text sheet, and back."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from characters.rules.attacks import NO_BONUS, NORMAL_ATTACK, Attack
from characters.rules.conditions import CONDITIONS
from characters.rules.effects import KINDS, ROLLS, Condition, Effect, EffectKind, Per, When, Whom
from characters.rules.provisos import NO_PROVISO, Proviso
from characters.rules.refusal import Refusal
from characters.rules.words import counted, folded

from .move_checks import A_MOVE, check_effects
from .move_fields import Field, labelled, numbers_in
from .move_terms import proviso_in, roll_in, term_in, with_numbers

_MOST_COMMAS = 3  # in the names inside a proviso
_MOST_PARTS = 12  # of a granted attack's numbers, and of its terms
_MOST_NUMBERS = 4  # in a condition's meaning, which may be its strength or its test's target
_OPENINGS = {when: re.escape(when.clause) for when in When if when.clause} | {
    When.ON_USE: "on use",
    When.LATER: rf"(\d\d?) ticks? {When.LATER.clause}",
}
_PER = {Per.SHARE: "% of the damage"} | {per: per.clause for per in Per if per.clause}
_TEXT = re.compile(r"“(.+)”|being (.+)\.$|into (.+), or back|summons? (.+?), with \d")
_ATTACK = re.compile(r"(?:the attack|HP and) (.{1,80}?) \(([^();]{1,80}, Speed \d.*)\)")


def effect_line(effect: Effect) -> str:
    """Its sentence, which alone would not say that it works on use, or a condition's own turns."""
    line = str(effect)
    if effect.when is When.ON_USE:
        line = f"On use, {line[0].lower()}{line[1:]}"
    if effect.condition and effect.condition.turns and not effect.turns:
        line += f" It lasts {counted(effect.condition.turns, 'turn')}."
    return line


def effect_in(text: str) -> Effect | None:
    """An effect's own sentence, found by saying each effect that it could be."""
    when, ticks, rest = _opening(text)
    sentence = folded(text)
    for only, what in _provisos(rest):
        for guess in _could_be(what):
            effect = replace(guess, when=when, only=only, ticks=ticks or guess.ticks)
            if folded(effect_line(effect)) == sentence and _can_work(effect):
                return effect
    return None


def _can_work(effect: Effect) -> bool:
    try:
        check_effects("", (effect,), A_MOVE)
    except Refusal:
        return False
    return True


def _opening(text: str) -> tuple[When, int, str]:
    for when, words in _OPENINGS.items():
        if match := re.match(f"{words}, ", text, re.I):
            return when, int(match[1]) if when is When.LATER else 0, text[match.end() :]
    return When.ALWAYS, 0, text


def _provisos(text: str) -> Iterator[tuple[Proviso, str]]:
    """Each way to cut "if …, " from its front."""
    if not text.lower().startswith("if "):
        yield NO_PROVISO, text
        return
    for comma in list(re.finditer(", ", text))[:_MOST_COMMAS]:
        if only := proviso_in(text[len("if ") : comma.start()]):
            yield only, text[comma.end() :]


def _could_be(text: str) -> Iterator[Effect]:
    said, _, meaning = text.partition(". (")
    lasts = re.search(r" for (\d\d?) turns?\.?$", said if meaning else text)
    fuse = re.search(r" for (\d\d?) ticks?", said)
    places = {roll: text.find(label) for roll, label in ROLLS.items() if label in text}
    rolls, attack = tuple(sorted(places, key=places.__getitem__)), _attack_in(text)
    words = next(filter(None, found.groups())) if (found := _TEXT.search(text)) else ""
    pers = [Per.FLAT, *(per for per, sign in _PER.items() if sign in text)][:2]
    for kind, whom, per in product(KINDS.values(), Whom, pers):
        if kind.has_attack and not attack:
            continue
        for amount, condition in _strengths(kind, text.replace(words, "", 1), meaning):
            yield Effect(
                kind.key,
                amount,
                whom=whom,
                rolls=(rolls or ("melee",)) if kind.has_rolls else (),
                turns=int(lasts[1]) if lasts else 0,
                attack=attack if kind.has_attack else None,
                per=per,
                ticks=int(fuse[1]) if fuse and condition else 0,
                condition=condition,
                text=words if kind.text_label else "",
            )


def _strengths(kind: EffectKind, text: str, meaning: str) -> list[tuple[int, Condition | None]]:
    """Of conditions, only those that every campaign has can be told from their words."""
    if not kind.has_condition:
        size = next(iter(_numbers(text)), 0) if kind.has_amount else 0
        return [(amount, None) for amount in dict.fromkeys((size, -size))]
    numbers = _numbers(meaning)[:_MOST_NUMBERS]
    return [
        (amount, replace(condition, needs=needs))
        for condition in CONDITIONS
        if meaning.startswith(f"{condition.name}:")
        for amount in (numbers if any(e.amount for e in condition.effects) else [0])
        for needs in (numbers if condition.test else [condition.needs])
    ]


def _numbers(text: str) -> list[int]:
    return list(dict.fromkeys(map(int, re.findall(r"\d{1,3}", text))))


def _attack_in(text: str) -> Attack | None:
    if not (match := _ATTACK.search(text)):
        return None
    described, *remarks = match[2].split("; ", _MOST_PARTS)
    roll, *parts = re.split(r", (?!target \d)", described.replace("−", "-"), maxsplit=_MOST_PARTS)
    # A defense's tag is among the remarks.
    found = roll_in(roll) or roll_in(roll.replace("DV", "Melee")) or {}
    traits = []
    for part in parts:
        field, value = labelled(part) or (Field.DAMAGE, part)
        if numbers := numbers_in(Field.BONUS, part) or numbers_in(field, value):
            found |= numbers
        else:
            traits.append(part)
    while remarks and (term := term_in(remarks[0])):
        found |= term
        del remarks[0]
    found |= numbers_in(Field.TRAITS, ", ".join(traits)) or {}
    bare = replace(NORMAL_ATTACK, name=match[1], damage=0, bonus=NO_BONUS, other="; ".join(remarks))
    return with_numbers(bare, found)
