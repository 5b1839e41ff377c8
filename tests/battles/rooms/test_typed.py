"""Lines as people type them."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from battles.rooms import typed
from battles.rooms.formats import ROLLS
from battles.rooms.rolls import AskedSum
from battles.rooms.typed import END, Command, Hint, Manner, Talk
from characters.rules.abilities import Ability
from characters.rules.refusal import Refusal
from tests.battles.rooms.strategies import LINES
from tests.dice import ScriptedDice


def asked(talk):
    return [r.formula if isinstance(r, AskedSum) else r.of for r in talk.rolls]


@pytest.mark.parametrize(
    ("line", "words", "rolls"),
    [
        ("q5, leaping", "leaping", [5]),
        ("q5.", "", [5]),
        ("Q5!", "", [5]),
        ("q 5", "", [5]),
        ("ｑ５　ジャンプ！", "ジャンプ！", [5]),
        ("I kick the crate. q5", "I kick the crate.", [5]),
        ("I kick the crate, q5.", "I kick the crate", [5]),
        ("*kicks* q5", "*kicks*", [5]),
        ("I jump q3 and land", "I jump [[q3]] and land", [3]),
        ("I jump\nq3\nand land", "I jump\n[[q3]]\nand land", [3]),
        (
            "I sneak past [[q move silently]] and hide",
            "I sneak past [[q move silently]] and hide",
            [Ability.MOVE_SILENTLY],
        ),
        ("I look about. q search", "I look about.", [Ability.SEARCH]),
        ("q ath over the wall", "over the wall", [Ability.ATHLETICS]),
        ("q5 q4", "", [5, 4]),
        ("q5 vs 3", "", [5]),
        ("q5vs3", "", [5]),
        ("/q5", "", [5]),
        ("/r2d6", "", ["2d6"]),
        ("2d6, 2d6", "", ["2d6", "2d6"]),
        ("2d6 x 2 and 1d4 cold", "cold", ["2d6x2", "1d4"]),
        ("d9", "", ["d9"]),
        ("!r1d20", "", ["1d20"]),
        ("1d20+5 to hit, 1d8+3 damage", "to hit, [[1d8+3]] damage", ["1d20+5", "1d8+3"]),
        ("1d20+5 is that a hit?", "is that a hit?", ["1d20+5"]),
        ("/r 2d6 is my damage", "is my damage", ["2d6"]),
        ("[[2d6]] + 3 damage", "[[2d6]] + 3 damage", ["2d6"]),
        ("Take 3 + [[2d6]]", "Take 3 + [[2d6]]", ["2d6"]),
        ("2d6+3 fire", "fire", ["2d6+3"]),
        ("/r 1d20", "", ["1d20"]),
        ("/roll 1d100", "", ["1d100"]),
        ("!roll 2d6", "", ["2d6"]),
        ("/r 5d10>=7", "", ["5d10≥7"]),
        ("It falls [[3d6]] feet", "It falls [[3d6]] feet", ["3d6"]),
    ],
)
def test_a_roll_is_never_taken_for_talk(line, words, rolls):
    talk = typed.read(line)
    assert (talk.words, asked(talk)) == (words, rolls)


@pytest.mark.parametrize(
    "line",
    [
        "Q & A time?",
        "q is the letter",
        "q the music",
        "quick!",
        "FAQ5 is odd",
        "q5x",
        "E4 is where I stand",
        "I have 2d6 at home",
        "https://example.org/?a=1&q5",
        "Type `q5` to roll",
        "(sighs) Fine. (leaves)",
        "/r/smashbros",
        "[[a wiki link]]",
        "3d printing",
        "D20 is my favourite die",
        "2d6 isn't much",
        "d6 or d8?",
        "2d6?",
        "D20-based games are fine",
        "2d6/turn is too much",
    ],
)
def test_talk_is_never_refused(line):
    assert typed.read(line) == Talk(line)


@pytest.mark.parametrize(
    ("line", "manner"),
    [
        *((line, Manner.EMOTE) for line in ("/em brb", "/me brb", "/ME brb")),
        *((line, Manner.OUT_OF_CHARACTER) for line in ("(brb)", "((brb))", "/ooc brb", "（brb）")),
    ],
)
def test_manners(line, manner):
    assert typed.read(line) == Talk("brb", (), manner)


def test_only_a_line_of_its_own_ends_a_turn():
    assert [typed.read(line) for line in ("E4.", "e")] == [Command(END, "4"), Command(END, "")]
    assert all(isinstance(typed.read(line), Hint) for line in ("E-1", "E9999999", "q"))


def test_changes_and_a_target():
    (roll,) = typed.read("q5+2 −1 vs 3 leaping").rolls
    assert (roll.changes, roll.target) == ((2, -1), 3)
    (roll,) = typed.read("q athletics double jump vs 2").rolls
    assert (roll.target, typed.specialty_in(roll.about, ["Double Jump"])) == (2, "Double Jump")


@pytest.mark.parametrize(
    ("line", "faces", "total", "successes"),
    [
        ("2d6+3", (4, 5), 12, None),
        ("d20-d4-1", (10, 3), 6, None),
        ("3d10", (10, 7, 6), 23, 3),
        ("3d10>=7", (10, 7, 6), 23, 3),
        ("3d6>4", (4, 5, 6), 15, 2),
    ],
)
def test_plain_dice_are_added_up(line, faces, total, successes):
    found = typed.read(line).rolls[0].roll(ScriptedDice(*faces)).sum
    assert (found.total, found.successes) == (total, successes)


@pytest.mark.parametrize(
    ("line", "why"),
    [("101d6", "1 to 100 dice"), ("0d6", "1 to 100 dice"), ("d0", "sides"), ("d99999", "sides")],
)
def test_impossible_dice_are_refused(line, why):
    with pytest.raises(Refusal, match=why):
        typed.read(line).rolls[0].roll(ScriptedDice())


@settings(max_examples=400)
@given(st.sampled_from(["", "/r ", "2d6", "I try [["]), LINES)
def test_any_line_is_read_or_refused_in_words(prefix, rest):
    try:
        line = typed.read(prefix + rest)
        rolls = line.rolls if isinstance(line, Talk) else ()
        results = [roll.roll(Random(1)) for roll in rolls if isinstance(roll, AskedSum)]
    except Refusal as refusal:
        assert str(refusal).endswith(".")  # noqa: PT017 (most lines raise nothing)
    else:
        assert all(roll.mark in line.words for roll in rolls)
        assert ROLLS.unpack(ROLLS.pack(tuple(results))) == tuple(results)
