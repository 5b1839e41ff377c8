"""A formula is rolled whole, or refused with its cause."""

from fractions import Fraction
from math import floor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from battles.rooms import typed
from battles.rooms.formats import ROLLS
from characters.rules.refusal import Refusal
from tests.battles.ticks.table import Table
from tests.dice import ScriptedDice


def roll_line(line, *faces):
    talk, dice = typed.read(line), ScriptedDice(*faces)
    results = [roll.roll(dice) for roll in talk.rolls]
    assert dice.rolled == len(faces)
    return talk.words, results


@pytest.mark.parametrize(
    ("line", "faces", "score", "description"),
    [
        ("/r 2d6*2", (3, 4), 14, "2d6*2 (3, 4)"),
        ("1d6/2", (5,), 2, "1d6/2 (5), rounded down"),
        ("/r 2d6+3x2", (3, 4), 13, "2d6+3x2 (3, 4)"),
        ("2d6 × 1.5", (3, 3), 9, "2d6×1.5 (3, 3)"),
        ("2d6 – 1", (3, 4), 6, "2d6-1 (3, 4)"),
        ("２ｄ６＊２", (3, 4), 14, "2d6*2 (3, 4)"),
        ("3 + 1d4", (2,), 5, "3+1d4 (2)"),
        ("(1d6+2)*2", (5,), 14, "(1d6+2)*2 (5)"),
        ("/r(1d6+2)*-2", (5,), -14, "(1d6+2)*-2 (5)"),
        ("((1d6+2)*(1d4+1))", (5, 1), 14, "((1d6+2)*(1d4+1)) (5) (1)"),
        ("d20-d4-1", (10, 3), 6, "d20-d4-1 (10) (3)"),
        ("4d6kh3", (6, 1, 5, 3), 14, "4d6kh3 (6, ~~1~~, 5, 3)"),
        ("4D6K3", (2, 2, 2, 2), 6, "4d6k3 (2, 2, 2, ~~2~~)"),
        ("4d6d1x2", (6, 1, 5, 3), 28, "4d6d1x2 (6, ~~1~~, 5, 3)"),
        ("3d6dh", (6, 1, 5), 6, "3d6dh (~~6~~, 1, 5)"),
        ("/r 2d20kl1+4", (17, 4), 8, "2d20kl1+4 (~~17~~, 4)"),
        ("/r 4d6 drop lowest", (6, 1, 5, 3), 14, "4d6 drop lowest (6, ~~1~~, 5, 3)"),
        ("3d6, keep the highest 2", (6, 1, 5), 11, "3d6, keep the highest 2 (6, ~~1~~, 5)"),
        ("2d20 k1", (8, 5), 8, "2d20k1 (8, ~~5~~)"),
        ("4d6 d1", (6, 1, 5, 3), 14, "4d6d1 (6, ~~1~~, 5, 3)"),
        ("1d20➕5‑1", (10,), 14, "1d20+5-1 (10)"),
        ("/r d%", (100,), 100, "d% (100)"),
        ("/r 3d6!", (6, 6, 2, 1, 3), 18, "3d6! (6!, 6!, 2, 1, 3)"),
        ("2d6!kh2", (6, 2, 5), 11, "2d6!kh2 (6!, ~~2~~, 5)"),
        ("3d10kh2", (10, 7, 8), 18, "3d10kh2 (10, ~~7~~, 8): 3 successes"),
        ("1d10*2", (10,), 20, "1d10*2 (10)"),
        ("3d6>=5 vs 3", (6, 5, 1), 2, "3d6≥5 (6, 5, 1): 2 successes"),
    ],
)
def test_the_whole_formula_is_rolled(line, faces, score, description):
    words, (result,) = roll_line(line, *faces)
    assert (words, result.score, str(result.sum)) == ("", score, description)


@pytest.mark.parametrize(
    "words",
    ["fire", "- the fire spreads", "*swings*", "(fire)", "xenon gas", "keep going", "dropkick"],
)
def test_words_after_a_formula_stay_words(words):
    actual_words, (result,) = roll_line(f"2d6 {words}", 3, 4)
    assert (actual_words, result.score) == (words, 7)


@pytest.mark.parametrize(
    "line",
    ["I roll 3d6!", "d20s are round", "5*3*2", "(2d6 is plenty) I nod", "- 1d6 HP", "1. d6 table"],
)
def test_talk_about_dice_stays_talk(line):
    assert typed.read(line) == typed.Talk(line)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("/r 2d6^2", r"“\^2” cannot follow “2d6”"),
        ("/r 2d6+", r"“\+” cannot follow"),
        ("2d6 + STR", r"“\+ STR” cannot follow"),
        ("2d6 - str", "cannot follow"),
        ("2d6**2", "cannot follow"),
        ("2d6(3)", "cannot follow"),
        ("2d6r1", "“r1” cannot follow"),
        ("2d6!!", "cannot follow"),
        ("3d6!>5", "cannot follow"),
        ("1d100<=45", "cannot follow"),
        ("1d6+1,000", "cannot follow"),
        ("2d6 plus 3", "cannot follow"),
        ("2d6 fire + 1d4 cold", "cannot follow"),
        ("1d20 attack +5", "cannot follow"),
        ("1d20 with advantage", "cannot follow"),
        ("1d20 vs 1d20", "cannot follow"),
        ("4d6 drop 2 lowest", "cannot follow"),
        ("4d6 drop lowest two", "cannot follow"),
        ("4d6+1 (drop lowest)", "cannot follow"),
        ("It falls [[2d6^2]] feet", "cannot follow"),
        ("/r 1d20+5 [fire] + 1d6 [cold]", "cannot follow"),
        ("/r 2d6[fire]+3", "cannot follow"),
        ("2d6, +3", "cannot follow"),
        ("2d6\n+3", "cannot follow"),
        ("1d20 — 1", "cannot follow"),
        ("2d6 2x", "cannot follow"),
        ("2d6 halved", "cannot follow"),
        ("/r 6x 4d6kh3", "may repeat or multiply"),
        ("[[1d20 + [[1d4]]]]", "cannot contain another"),
        ("q5*2", "A pool takes"),
        ("I kick it. q5+1d6", "A pool takes"),
        ("q athletics double jump +2", "A pool takes"),
        ("/r (1d6+2", r"needs a “\)”"),
        ("1d20+5>=15", r"type 1d20\+5 vs 15"),
        ("/r 5*3", "Say what to roll"),
        ("1d6/(1d1-1)", "divides by zero"),
        ("2d20kh3", "cannot keep 3 of 2"),
        ("2d20dl2", "cannot drop 2 of 2"),
        ("d1!", "explode for ever"),
        ("60d6+41d6", "1 to 100 dice"),
        ("d6*999999*999999", "at most 999,999,999"),
        ("d6" + "+1" * 50, "at most 100 characters"),
        ("/r " + "(" * 150 + "d6", "at most 100 characters"),
    ],
)
def test_a_formula_that_cannot_be_rolled_whole_is_refused(line, cause):
    with pytest.raises(Refusal, match=cause):
        roll_line(line)


def test_explosions_are_bounded():
    with pytest.raises(Refusal, match="exploded more than 500 times"):
        roll_line("d6!", *[6] * 600)


FORMULAS = st.recursive(
    st.sampled_from(["2d6", "3", "7"]),
    lambda inner: (
        st.tuples(inner, st.sampled_from("+-*/"), inner).map("".join) | inner.map("({})".format)
    ),
    max_leaves=6,
)


@given(FORMULAS)
def test_arithmetic_agrees_with_python(formula):
    formula = f"2d6+{formula}"
    source = formula.replace("2d6", "F(9)").replace("3", "F(3)").replace("7", "F(7)")
    faces = (4, 5) * formula.count("d")
    try:
        expected = floor(eval(source, {"F": Fraction}))
    except ZeroDivisionError:
        with pytest.raises(Refusal, match="divides by zero"):
            roll_line(formula, *faces)
    else:
        assert roll_line(formula, *faces)[1][0].score == expected


def test_a_roll_stored_by_release_0_2_0_shows_as_it_did():
    stored = {"sum": {"formula": "d20-d4-1", "faces": [10, -3], "total": 6}, "target": 5}
    (result,) = ROLLS.unpack({"format": 1, "data": [stored]})
    assert (result.score, str(result.sum)) == (6, "d20-d4-1 (10, -3)")


def test_dropped_dice_are_struck_through_in_a_room_and_in_a_battle(cast, night, dice):
    expected = "4d6kh3 (6, <del>1</del>, 5, 3)"
    dice.will_roll(6, 1, 5, 3)
    night.say(cast.owner, "4d6kh3")
    assert expected in night.page(cast.spectator)
    table = Table(cast)
    dice.will_roll(6, 1, 5, 3)
    assert table.say(cast.owner, "4d6kh3") == ""
    assert expected in table.get(cast.spectator).content.decode()


def test_a_battle_shows_the_total_of_each_formula_in_a_line(cast, dice):
    table = Table(cast)
    dice.will_roll(12, 8)
    assert table.say(cast.owner, "1d20+5, 1d8+3") == ""
    assert "Brick rolls 17 and 11." in table.log(cast.spectator)


def test_formulas_in_a_sentence_are_replaced_by_their_totals(cast, night):
    night.say(cast.owner, "It falls [[(1d6+1)*(2)]] feet and [[d4*-3]] more, [[d4*-3]] down")
    assert night.page(cast.owner).count("<mark>") == 3
