import pytest
from msgspec.structs import replace

from battles.arena.engine.squares import squares
from battles.arena.engine.stage import STANDARD


def test_the_standard_stage_is_playable():
    assert STANDARD.problems() == []


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"platforms": STANDARD.platforms[:-1]}, "gap at L13"),
        ({"platforms": STANDARD.platforms + squares("F1")}, "clear F1"),
        ({"crates": squares("L8")}, "exactly 4 crates"),
        ({"respawns": ()}, "2 to 8 respawn platforms"),
        ({"jets": squares("F6 F7")}, "exactly 2 jets"),
    ],
)
def test_an_unplayable_stage_gives_its_reason(change, reason):
    (problem,) = replace(STANDARD, **change).problems()
    assert reason in problem


def test_a_platform_that_nobody_can_reach_is_refused():
    low = {"platforms": squares("L7 L9 L10 L11 L12 L13 L3"), "crates": squares("L4 L5 L6 L8")}
    (problem,) = replace(STANDARD, respawns=squares("A5 A9"), **low).problems()
    assert "A5 and A9" in problem
