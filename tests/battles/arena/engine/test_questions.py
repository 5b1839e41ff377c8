"""Whatever the GM does, a match waits for just one person, who can move it on."""

import json
from contextlib import suppress
from random import Random

import pytest

from battles.arena import formats
from battles.arena.engine import commands, dms_turn, overrides, simulation
from battles.arena.engine.decisions import perform
from battles.arena.engine.dungeoneers import Standing
from battles.arena.engine.items import Item
from battles.arena.engine.land import Terrain
from battles.arena.engine.powers import Condition, Until
from battles.arena.engine.ready_made import READY_MADE
from battles.arena.engine.squares import SQUARES
from battles.arena.engine.state import Jets, Options
from characters.rules.refusal import Refusal
from tests.cases import CASES
from tests.dice import ScriptedDice

ASKING = CASES / "arena" / "asking-0.1.0.json"


def meddling(state, dice):
    fighter, square = dice.choice(list(state.fighters.values())), dice.choice(SQUARES)
    conditions, until = tuple(dice.sample(list(Condition), 2)), dice.choice(list(Until))
    return dice.choice(
        [
            commands.Remove(fighter.id),
            commands.Join(READY_MADE["Gaff"], fighter.team),
            commands.Put(fighter.id, square),
            commands.ChangeHp(fighter.id, dice.randint(-40, 20)),
            commands.Afflict(fighter.id, conditions, dice.randint(0, 5), until),
            commands.Cure(fighter.id, dice.choice(overrides.curable(fighter) or ["slowed"])),
            commands.PlaceItem(fighter.square or square, dice.choice(list(Item))),
            commands.SetTerrain(dice.choice(list(Terrain))),
        ]
    )


def moving_on(state, dice):
    """What the timer sends, or the GM when a jet is to be placed."""
    (awaited,) = state.awaited
    if awaited:
        return commands.Autopilot(awaited, state.turn.id)
    return commands.AnswerWithSquare(state.question.id, dice.choice(dms_turn.jet_spots(state)))


@pytest.mark.parametrize("seed", range(4))
def test_every_wait_can_be_ended_however_the_gm_meddles(seed):
    dice, asked = Random(seed), 0
    state = simulation.line_up(dice)
    state.options = Options(rounds=4, jets=Jets.CHOSEN)
    for fighter in state.fighters.values():
        fighter.opportunity = fighter.catching = Standing.ASK
    state = perform(state, commands.Start(), dice).state
    while not state.result:
        with suppress(Refusal):
            state = perform(state, meddling(state, dice), dice).state
        if not state.result:
            asked += bool(state.question)
            waited_for = state.question or state.turn.id
            state = perform(state, moving_on(state, dice), dice).state
            assert state.result or (state.question or state.turn.id) != waited_for
    assert asked


def test_a_match_that_the_first_release_left_in_mid_question_goes_on():
    state = formats.STATE.unpack(json.loads(ASKING.read_text("utf-8")))
    asked = state.question
    play = perform(state, commands.Answer(asked.fighter, asked.id, yes=False), ScriptedDice())
    assert (
        play.told[0].details[0].text == f"{state.fighters[asked.fighter]} does not try to hang on."
    )
    assert play.state.question != asked
