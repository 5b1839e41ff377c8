import json
from functools import reduce

import pytest

from battles.log.lines import SPECTATOR
from battles.ticks import engine, formats
from battles.ticks.engine import commands, landing
from battles.ticks.engine.fighters import Way
from battles.ticks.engine.knowledge import known_by
from battles.ticks.engine.state import RecoveryPrompt, State
from battles.ticks.engine.steps import Hit, Pause, Strike
from characters.rules.attacks import Trait
from characters.rules.health import Mode
from tests.battles.ticks.fights import Fight, fighter, move
from tests.cases import CASES

SPIN = move("Spin", Trait.SEVERAL_TARGETS, Trait.HIGH_POWER)


@pytest.fixture
def interrupted(monkeypatch):
    """Mario's Spin has got through to Bowser, and a rule has stopped it to ask him something."""
    land = landing.land

    def ask_first(play, hit):
        monkeypatch.setattr(landing, "land", land)
        play.ask(RecoveryPrompt(play.next_id(), hit.target, 1))
        play.then(Pause(), hit)

    monkeypatch.setattr(landing, "land", ask_first)
    mario = fighter("Mario", moves=(SPIN,), enemy=True)
    fight = Fight(mario, fighter("Bowser"), fighter("Peach"))
    return fight.act("move:Spin", on=["Bowser", "Peach"])


def test_a_hit_can_wait_for_an_answer_and_be_stored_meanwhile(interrupted):
    fight = interrupted
    assert [type(step) for step in fight.state.agenda] == [Pause, Hit, Strike]
    assert (fight["Bowser"].damage, fight["Peach"].damage) == (0, 0)
    fight.state = formats.STATE.unpack(json.loads(json.dumps(formats.STATE.pack(fight.state))))
    fight.answer(commands.Recover, rolls=[(1, 1), (5, 0)])
    assert (fight["Bowser"].damage, fight["Peach"].damage, fight.state.agenda) == (10, 10, ())


def test_the_rest_goes_on_if_its_target_falls_or_is_removed_meanwhile(interrupted):
    stopped = interrupted.state
    for command, more in [(commands.Remove, ()), (commands.Hurt, (100,))]:
        interrupted.state, interrupted.events = stopped, []
        assert interrupted.on("Bowser", command, *more)["Peach"].damage == 10
        assert "hits Bowser" not in interrupted.log()


def test_it_comes_to_nothing_if_the_attacker_is_removed_meanwhile(interrupted):
    fight = interrupted.on("Mario", commands.Remove)
    assert (fight.state.agenda, fight["Peach"].damage) == ((), 0)


def test_the_steps_of_an_unscanned_enemy_are_not_known_to_others(interrupted):
    assert known_by(interrupted.state, SPECTATOR).agenda == ()


def test_one_targets_recovery_does_not_hold_up_the_attack_on_the_next():
    hurt = [fighter(name, damage=60) for name in ("Bowser", "Peach")]
    fight = Fight(fighter("Mario", moves=(SPIN,)), *hurt, mode=Mode.PERCENT)
    assert len(fight.act("move:Spin", on=["Bowser", "Peach"]).state.prompts) == 2


def left_by_the_first_release(name):
    stored = json.loads((CASES / "ticks" / f"{name}-0.1.0.json").read_text("utf-8"))
    fight = Fight()
    fight.state = formats.STATE.unpack(stored["state"])
    events = [event for entry in stored["entries"] for event in formats.EVENTS.unpack(entry)]
    assert reduce(engine.apply, events, State()) == fight.state
    return fight


def test_a_battle_that_the_first_release_left_waiting_for_a_defence_goes_on():
    fight = left_by_the_first_release("defence")
    fight.answer(commands.Defend, Way.DODGE, rolls=[(4, 2), (5, 0), (5, 3)])
    assert (fight["Bowser"].damage, fight["Peach"].damage) == (5 + 12, 0)
    assert "Bowser, to block" in fight.log()


def test_so_does_one_waiting_for_a_counter():
    fight = left_by_the_first_release("counter").answer(commands.Counter)
    assert fight["Bowser"].scanned_by == ("Mario",)


def test_a_forecast_that_it_left_unfinished_opens():
    state = json.loads((CASES / "ticks" / "defence-0.1.0.json").read_text("utf-8"))["state"]
    setup = formats.SETUP.unpack({"format": 1, "data": {"state": state["data"], "stock": {}}})
    assert setup.state.attack.move.name == "Spin"
