"""Hypothesis strategies for any legal mix of a move's parts."""

import unicodedata
from dataclasses import replace

from hypothesis import strategies as st

from characters.rules import limits
from characters.rules.abilities import ATTACKING, Ability
from characters.rules.attacks import Attack, Bonus, Trait
from characters.rules.conditions import CONDITIONS, ICONS
from characters.rules.delivery import PLAIN, TAGS, Aim, Delivery, Method
from characters.rules.effects import KINDS, ROLLS, Condition, Effect, Per, When, Whom
from characters.rules.moves import Move
from characters.rules.provisos import NO_PROVISO, Proviso
from tests.factories import AWKWARD_NAMES

A_MOVE = {"worn": True, "used": True, "hits": True}
BORNE = {"worn": True, "used": False, "hits": True, "in_condition": True}
TIDY_NAMES = st.sampled_from(["Wet", "Frozen", "Salt and Pepper", "Mark 2"])
_letters = st.characters(exclude_categories=["Cs", "Cc"]) | st.sampled_from("=+-@';,\"(). ")
ANY_NAMES = TIDY_NAMES | (
    (st.text(_letters, max_size=8) | st.sampled_from(AWKWARD_NAMES))
    .map(lambda text: " ".join(unicodedata.normalize("NFC", text).split()))
    .filter(bool)
)


def maybe(values, otherwise):
    return st.just(otherwise) | values


def provisos(names):
    return maybe(
        st.builds(
            Proviso,
            st.sampled_from(Whom),
            *[maybe(names, "")] * 2,
            maybe(st.integers(1, limits.HP), 0),
            maybe(names, ""),
            maybe(st.integers(1, limits.POOL), 0),
            *[maybe(st.integers(1, 20), 0)] * 2,
        ),
        NO_PROVISO,
    )


def deliveries(names):
    tags = st.sampled_from(TAGS) | names.filter(lambda name: "," not in name)
    return maybe(
        st.builds(
            Delivery,
            st.sampled_from(Aim),
            st.sampled_from(Method),
            st.integers(1, limits.POOL),
            st.sampled_from(Ability),
            st.lists(tags, max_size=3).map(tuple),
            st.integers(0, limits.TICKS),
            maybe(tags, ""),
            *[st.integers(0, limits.TURNS)] * 2,
            st.booleans(),
            provisos(names),
        ),
        PLAIN,
    )


@st.composite
def attacks(draw, names):
    delivery = draw(deliveries(names))
    is_any = delivery.method in (Method.TEST, Method.CONTEST)
    traits = draw(st.sets(st.sampled_from(Trait)))
    return Attack(
        draw(names),
        draw(st.sampled_from(Ability if is_any else ATTACKING)),
        draw(st.integers(0, limits.DAMAGE)),
        draw(maybe(st.builds(Bonus, st.integers(1, 9), st.integers(1, 9)), Bonus(0, 1))),
        draw(st.integers(1, limits.SPEED)),
        draw(st.integers(0, limits.RATE)),
        draw(st.integers(-20, 20)),
        tuple(trait for trait in Trait if trait in traits),
        draw(maybe(names, "")),
        draw(st.booleans()),
        delivery=delivery,
    )


@st.composite
def conditions(draw, names, depth):
    return Condition(
        draw(names),
        draw(st.sampled_from(ICONS)),
        draw(effects(names, BORNE, depth)),
        draw(st.integers(0, limits.TURNS)),
        draw(st.booleans()),
        draw(maybe(names, "")),
        draw(st.booleans()),
        draw(st.none() | st.sampled_from(Ability)),
        draw(st.integers(1, limits.POOL)),
    )


@st.composite
def _effect(draw, names, can, depth):
    """None if no timing suits what was drawn."""
    keys = [*KINDS, *["give_condition"] * 6]
    kind = KINDS[draw(st.sampled_from(keys))]
    if kind.has_condition and depth == limits.CONDITION_DEPTH:
        return None
    given = st.sampled_from(CONDITIONS) | conditions(names, depth + 1)
    rolls = st.lists(st.sampled_from(list(ROLLS)), min_size=1, max_size=3, unique=True)
    effect = Effect(
        kind.key,
        draw(st.integers(1, 9) | st.integers(-999, 999)) if kind.has_amount else 0,
        whom=draw(st.sampled_from(Whom)),
        rolls=tuple(draw(rolls)) if kind.has_rolls else (),
        attack=draw(attacks(names)) if kind.has_attack else None,
        per=draw(maybe(st.sampled_from(Per), Per.FLAT)),
        only=draw(provisos(names)),
        condition=draw(given) if kind.has_condition else None,
        text=draw(names) if kind.text_label else "",
    )
    number = draw(st.integers(1, 99))
    timed = [
        replace(effect, when=when, turns=turns, ticks=ticks)
        for when in When
        for turns in (0, number)
        for ticks in ((0, number) if when is When.LATER or kind.has_condition else (0,))
    ]
    legal = [each for each in timed if not each.objection(**can)]
    return draw(st.sampled_from(legal)) if legal else None


def effects(names, can, depth=0):
    some = st.lists(_effect(names, can, depth), max_size=2 if depth else 4)
    return some.map(lambda drawn: tuple(filter(None, drawn)))


def moves(names):
    return st.builds(Move, attacks(names), effects(names, A_MOVE), maybe(names, ""))
