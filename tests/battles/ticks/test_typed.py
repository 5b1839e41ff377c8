from uuid import uuid4

import pytest

from battles.ticks.engine import commands
from battles.ticks.engine.fighters import Way
from tests.battles.ticks.fights import fighter
from tests.battles.ticks.table import Table


@pytest.fixture
def table(cast, dice):
    return Table(cast, fighter("Goomba", enemy=True), fighter("Gloom Bat", enemy=True))


@pytest.mark.parametrize(
    ("typed", "logged"),
    [
        ("q5", "Brick: 1 1 1 1 1 = 0 successes (Dice 5)"),
        ("Q 5", "(Dice 5)"),
        ("ｑ５", "(Dice 5)"),
        ("q5+2 leaping", "“leaping”\n    Brick: 1 1 1 1 1 1 1 = 0 successes (Dice 5, +2 typed)"),
        ("q1 - 3", "no dice"),
        ("q melee", "(Melee attack 7)"),
        ("Q Defence-1", "(Defense 6, −1 typed)"),
        ("q move silently past the guard", "(Move Silently 1)"),
        ("q ath Double Jump", "(Athletics 6, +2 Double Jump specialty)"),
        ("q ath redouble jumpy", "(Athletics 6)"),
        ("e4", "Brick ends the turn at Speed 4, on tick 4.\n"),
        ("/ME takes a bow", "Brick takes a bow"),
        ("/use smash on bat", "Brick uses Smash Attack on Gloom Bat."),
        ("/use normal", "Brick uses Normal Attack on Goomba."),
        ("/scan goo", "Brick scans Goomba."),
        ("/charge 3", "on tick 3"),
        ("/inactive", "Brick is Inactive."),
        ("quick question", "Brick: “quick question”"),
        ("q5x", "Brick: “q5x”"),
        ("(brb)", "Owner: “(brb)”"),
        ("E4.", "Brick ends the turn at Speed 4"),
        ("I kick it. q5 vs 3", "Against 3: Failed, 3 short."),
        ("2d6+3", "Brick rolls 5."),
        ("Up [[q ath]] and over", "“Up [Athletics: 0 successes] and over”"),
        ("E8M1 later?", "Brick: “E8M1 later?”"),
    ],
)
def test_what_the_box_understands(cast, table, typed, logged):
    assert table.say(cast.owner, typed) == ""
    assert logged in table.log(cast.spectator)


@pytest.mark.parametrize(
    ("typed", "hint"),
    [
        ("/help", "rolls five dice"),
        ("q", "give a number of dice or an ability"),
        ("E-1", "E4 ends it at Speed 4"),
        ("/w Nobody psst", "Nothing was sent"),
        ("q101", "at most 100 dice"),
        ("E99", "can be 1 to 30"),
        ("/dance", "There is no command /dance"),
        ("/undo", "There is no command /undo"),
        ("/secret q5", "There is no command /secret"),
        ("/use attack", "Which do you mean? There is Normal Attack and Smash Attack."),
        ("/use normal on g", "There is Goomba and Gloom Bat."),
        ("/dodge", "Nothing is asking you"),
        ("/me", "Add some words"),
        ("x" * 4001, "Keep this to 4000 characters"),
    ],
    ids=lambda value: value[:20],
)
def test_a_slip_gets_a_hint_and_logs_nothing(cast, table, typed, hint):
    version = table.battle.version
    assert hint in table.say(cast.owner, typed)
    assert table.battle.version == version


def test_the_gm_speaks_as_themselves_or_as_the_cast(cast, table):
    table.say(cast.gm, "Careful.")
    table.say(cast.gm, "/as Toad Help!")
    table.say(cast.gm, "q2", speaker=f"cast-{cast.campaign.cast.get().pk}")
    log = table.log(cast.spectator)
    assert all(line in log for line in ("The GM: “Careful.”", "Toad: “Help!”", "Toad rolls."))


def test_only_the_active_fighters_player_can_end_its_turn(cast, table):
    assert "not your turn" in table.say(cast.fellow, "E4")
    assert "no fighter in this battle" in table.say(cast.fellow, "q melee")


def test_a_repeated_or_late_e4_does_not_end_the_next_turn(cast, table):
    sent = {"state_version": table.battle.state_version, "key": uuid4()}
    assert [table.say(cast.owner, "E4", **sent) for _ in range(2)] == ["", ""]
    assert "moved on" in table.say(cast.gm, "E4", state_version=sent["state_version"])
    assert table["Brick"].tick == 4


def test_a_prompt_can_be_answered_by_typing(cast, table):
    table.send(commands.SetStanding(Way.ASK, fighter=table["Brick"].id))
    for person, typed in [
        (cast.owner, "/idle"),
        (cast.gm, "/use normal on brick"),
        (cast.owner, "/oppose smash"),
        (cast.gm, "/undo"),
        (cast.owner, "/block arms up"),
    ]:
        assert table.say(person, typed) == ""
    assert "[undone] Brick meets Normal Attack with Smash Attack!" in table.log(cast.owner)
    assert "“arms up”" in table.log(cast.owner)


def test_words_are_logged_as_they_were_typed_and_never_grow(cast, dice):
    table, words = Table(cast), "½™ " + "ﷺ" * 3_990
    assert table.say(cast.owner, f"ｑ５ {words}") == ""
    assert f"Brick rolls. “{words}”" in table.log(cast.owner)
