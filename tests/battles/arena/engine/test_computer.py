"""The computer player, and what holds in any match."""

import json
from functools import reduce
from random import Random

import pytest
from django.core.management import call_command
from hypothesis import given, settings
from hypothesis import strategies as st

from battles.arena import engine, formats
from battles.arena.engine import commands, computer, simulation
from battles.arena.engine.actions import available
from battles.arena.engine.dungeoneers import Standing
from battles.arena.engine.items import POKEMON, Item
from battles.arena.engine.judgement import Judge
from battles.arena.engine.land import Terrain
from battles.arena.engine.previews import preview
from battles.arena.engine.ready_made import READY_MADE
from battles.arena.engine.squares import HEADINGS, square
from battles.arena.engine.state import Loot
from battles.arena.engine.steps import Lean
from battles.log.lines import Line
from tests.battles.arena.table import HIT, Table, attack, blue, red


def take_turn(table):
    while table.state.active.id == 1:
        command = computer.choose(table.state, 1)
        is_attack = getattr(command, "action", "") in ("1", "basic", "charge")
        table.send(command, *[HIT] * is_attack)
    return table


def test_it_pushes_an_enemy_into_a_pit():
    table = take_turn(Table(red("L9", attack()), blue("L13", hp=12)))
    assert table.state.deaths == (0, 1)


def test_it_fetches_an_item():
    table = take_turn(Table(red("L5"), blue("B11"), loot=(Loot(Item.BAT, square("H5")),)))
    assert table.a.items == (Item.BAT,)


def test_it_attacks_from_above():
    assert "Death From Above" in take_turn(Table(red("L5", attack()), blue("L8"))).log


def test_it_leaves_a_respawn_platform_and_flies_back_from_over_a_pit():
    assert str(take_turn(Table(red("E3"), blue("L13"))).a.square) != "E3"
    assert take_turn(Table(red("K1"), blue("B11"))).a.hp == 30


def test_it_judges_a_drop_onto_someone_by_the_square_where_it_would_end_up():
    table = Table(red("H6"), blue("D7"), blue("D8"), blue("D9"))
    judge = Judge(table.state, table.a)
    assert judge.place(square("C7")) < judge.place(square("B5"))  # a respawn platform


def test_there_are_two_ready_made_dungeoneers_for_each_role():
    roles = [sheet.role for sheet in READY_MADE.values()]
    assert (len(roles), {roles.count(role) for role in roles}) == (8, {2})


def random_action(state, dice):
    """Any legal command, however unwise. Its preview must not fail either."""
    fighter, turn = state.awaited[0], state.turn.id
    if state.question:
        return commands.Answer(fighter, state.question.id, dice.random() < 0.5)
    action = dice.choice(list(available(state).values()))
    aims = action.aims()
    if action.obstacle or aims in ([], {}):
        return computer.choose(state, fighter)
    aim, lean = aims and dice.choice(list(aims)), Lean(dice.choice(list(HEADINGS.values())))
    preview(action, aim, None, lean)
    return commands.Act(fighter, turn, action.key, aim, None, lean)


@settings(max_examples=12)
@given(st.integers(0, 10**6), st.sampled_from([0, 0.5, 1]))
def test_what_holds_in_every_match(seed, whimsy):
    dice = Random(seed)
    state = first = simulation.line_up(dice)
    for fighter in state.fighters.values():
        fighter.opportunity = fighter.catching = dice.choice([Standing.ALWAYS, Standing.ASK])
    log, command, deaths = [], commands.Start(), [0, 0]
    while not state.result:
        events = engine.decide(state, command, dice)
        played = reduce(engine.apply, events, state)
        log.append(formats.EVENTS.pack(events))
        for line in events:
            if isinstance(line, Line) and line.subject == "Death":
                deaths[state.fighters[line.fighter].team] += 1
        was_between = not state.turn or isinstance(command, commands.EndTurn)
        state = played
        assert tuple(deaths) == state.deaths
        assert deaths == [sum(f.deaths for f in state.team(team)) for team in (0, 1)]
        if not (state.question or state.result):
            assert len(state.taken()) == len(state.on_stage)
            # The start of the new turn may itself have thrown its fighter into the air.
            hanging = [f for f in state.on_stage if f.square not in state.land.solid]
            assert not was_between or all(_was_just_pushed(state, f) for f in hanging)
        if not state.result:
            is_whim = dice.random() < whimsy
            command = (
                random_action(state, dice) if is_whim else computer.choose(state, state.awaited[0])
            )
    stored = json.loads(json.dumps(log))
    replay = (event for entry in stored for event in formats.EVENTS.unpack(entry))
    assert reduce(engine.apply, replay, first) == formats.STATE.unpack(formats.STATE.pack(state))


def _was_just_pushed(state, fighter):
    last = [trail for trail in state.trails if trail.fighter == fighter.id][-1:]
    is_in_the_way = state.land.whirlwind or any(Item.HAMMER in f.items for f in state.on_stage)
    return is_in_the_way and [trail.kind for trail in last] == ["push"]


def simulated(capsys, count):
    call_command("simulate", "arena", count=count, seed=1)
    return json.loads(capsys.readouterr().out)


def test_a_simulation_is_the_same_for_the_same_seed(capsys):
    summary = simulated(capsys, 2)
    assert (summary["played"], summary["finished"]) == (2, 2)
    assert summary == simulated(capsys, 2)


@pytest.mark.slow
def test_two_hundred_matches_finish_and_show_everything(capsys):
    summary = simulated(capsys, 200)
    assert summary["finished"] == 200
    assert {*Terrain, *Item, *(power.name for power in POKEMON)} <= set(summary["seen"])
