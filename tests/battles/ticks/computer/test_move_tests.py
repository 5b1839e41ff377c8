"""The lab's "Test it"."""

from subprocess import SubprocessError

import pytest

from battles.ticks import move_tests, trials
from battles.ticks.engine.comparison import WITH_MOVE, WITH_PRESET, Result
from battles.ticks.models import MoveTest
from ssq_site.jobs.queue import run_due
from tests.cast import text
from tests.characters.editors import untouched
from tests.factories import fresh


@pytest.fixture(autouse=True)
def _few_fights(monkeypatch):
    monkeypatch.setattr(move_tests, "FIGHTS", 3)


def ask(cast, **typed):
    sent = untouched(cast.gm.get("characters:judge", cast.quester.pk, 1)) | typed
    return text(cast.gm.post("ticks:move_test", cast.quester.pk, 1, follow=True, **sent))


def page(cast):
    return text(cast.gm.get("ticks:move_test", cast.quester.pk, 1))


def test_a_giant_move_wins_from_both_seats_and_is_not_saved(cast):
    before = fresh(cast.quester).sheet.slots
    assert "0 of 12 fights" in ask(cast, name="Doom", damage=999, modifier=20, speed=1)
    run_due()
    for words in ("Duels:", "Team fights:", "+50 points", "It won 6 of 6", "Doom", "Solid"):
        assert words in page(cast)
    assert "Playing…" not in page(cast)
    assert fresh(cast.quester).sheet.slots == before


def test_only_one_fighter_has_the_move(cast):
    ask(cast, damage=77)
    sides = [
        [(f.side, f.profile.moves[0].attack.damage) for f in setup.state.fighters.values()]
        for setup in MoveTest.objects.get().setups
    ]
    ours, partner, theirs = (WITH_MOVE, 77), (WITH_MOVE, 9), (WITH_PRESET, 9)
    assert sides == [
        [ours, theirs],
        [theirs, ours],
        [ours, partner, theirs, theirs],
        [theirs, theirs, ours, partner],
    ]


def test_a_new_test_takes_the_place_of_one_that_is_running(cast):
    assert "There is no test" in page(cast)
    ask(cast, name="First")
    assert "Second" in ask(cast, name="Second")
    assert MoveTest.objects.count() == 1


def test_an_unfinished_move_says_why(cast):
    assert "Not ready to try" in ask(cast, damage="")
    assert not MoveTest.objects.exists()


def test_a_batch_that_fails_says_so(cast, monkeypatch):
    def broken(order):
        raise SubprocessError

    monkeypatch.setattr(trials, "play", broken)
    ask(cast)
    run_due()
    assert "The test stopped after 0 fights" in page(cast)


@pytest.mark.parametrize(
    ("wins", "decided", "points", "span", "verdict"),
    [
        (81, 263, -19, (-24, -13), "Worse than the preset"),
        (100, 200, 0, (-7, 7), "No clear difference"),
        (130, 200, 15, (8, 21), "Better than the preset"),
        (20, 20, 50, (34, 50), "Too early to say"),
    ],
)
def test_the_difference_and_its_interval(wins, decided, points, span, verdict):
    result = Result("Duels", wins, decided)
    assert (result.points, result.span, result.verdict) == (points, span, verdict)
