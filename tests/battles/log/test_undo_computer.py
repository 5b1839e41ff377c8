"""Undo is sent from a page that the computer has since overtaken."""

from random import Random

import pytest

from battles.live.onlookers import Onlooker
from battles.log import history
from tests.battles.arena.matches import Match
from tests.battles.ticks.table import Table
from tests.battles.waiting import time_passes
from tests.cast import text
from tests.factories import fresh


@pytest.fixture(params=["ticks", "arena"])
def battle(request, cast, monkeypatch):
    """A battle in which the computer runs every fighter, and has made one move."""
    monkeypatch.setattr("battles.log.waiting.COMPUTER_SECONDS", 3600)
    monkeypatch.setattr("ssq_site.core.dice._dice", Random(1))
    battle = fresh((Table if request.param == "ticks" else Match)(cast).battle)
    fighters = list(Onlooker(battle, None).state.fighters)
    cast.gm.post("battles:hand_over", battle.pk, fighters=fighters, is_computer="true")
    time_passes()
    return fresh(battle)


def send(cast, battle, route, **data):
    return text(cast.gm.post(f"battles:{route}", battle.pk, htmx=True, **data))


@pytest.mark.parametrize("route", ["undo", "say"])
def test_undo_stops_the_computer_and_takes_back_its_last_move(cast, battle, route):
    button = {"number": history.last_move(battle).number, "epoch": battle.epoch}
    typed = {"text": "/undo", "state_version": battle.state_version}
    data = button if route == "undo" else typed
    time_passes()
    assert fresh(battle).state_data != battle.state_data

    assert send(cast, battle, route, **data) == ""
    assert "nothing was" in send(cast, battle, route, **data)  # a second GM saw the same page

    time_passes()
    assert fresh(battle).computer_is_stopped
    assert fresh(battle).state_data == battle.state_data


def test_undo_is_refused_if_a_person_has_moved_since(cast, battle):
    number = history.last_move(battle).number
    send(cast, battle, "hand_over", fighters=battle.computer_runs[0])
    time_passes()
    assert "Something else has happened" in send(cast, battle, "undo", number=number)
