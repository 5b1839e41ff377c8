"""Hazards and dropped items."""

from random import Random

import pytest
from msgspec.structs import replace

from battles.log.lines import GM, SPECTATOR, Line, LineKind
from battles.ticks.engine import commands
from battles.ticks.engine.arsenal import arsenal
from battles.ticks.engine.decisions import perform
from battles.ticks.engine.enemies import ENEMIES
from battles.ticks.engine.events import ItemUsed
from battles.ticks.engine.forecast import Setup, trial
from battles.ticks.engine.picture import picture
from battles.ticks.engine.stage_book import STAGES
from battles.ticks.engine.stages import Stage
from characters.rules.health import Mode
from tests.battles.ticks.fights import GEAR, Fight, fighter

ACID = replace(STAGES["acid-works"].hazards[0], first=6, notice=2)


def on_acid(*entrants, **settings):
    """Everyone has passed to tick 4, so it has warned."""
    fight = Fight(*entrants, **settings).do(commands.SetStage(Stage("Vats", hazards=(ACID,))))
    assert picture(fight.state, SPECTATOR).hazards[0].warning == ""
    return fight.end(4).end(4)


def test_a_hazard_warns_from_the_track_and_then_fires_with_nobody_asked():
    fight = on_acid().asks("Mario")
    (stop,) = [stop for stop in picture(fight.state, SPECTATOR).track if stop.hazards]
    assert (stop.tick, stop.hazards[0].warning) == (6, ACID.warning)
    fight.end(4).turn(commands.EndTurn, 4, rolls=[(5, 2), (4, 0), (4, 3)])
    assert (fight["Mario"].damage, fight["Bowser"].damage, fight.state.prompts) == (12, 0, ())
    lines = [event for event in fight.events if isinstance(event, Line)]
    assert [x.subject for x in lines if x.kind is LineKind.TERRAIN] == ["Warning", "Rising Acid"]
    hits = [(x.fighter, x.target, x.damage) for x in lines if x.kind is LineKind.HIT]
    assert hits == [(None, fight["Mario"].id, 12)]
    assert picture(fight.state, GM).hazards[0].tick == 20


def test_it_holds_up_no_victory():
    fight = on_acid(fighter("Mario"), fighter("Bowser", lives=1))
    assert fight.on("Bowser", commands.Hurt, 100).state.result == "Victory to Mario!"


def test_an_enemy_that_it_launches_rolls_to_recover_without_the_gm():
    bowser = fighter("Bowser", enemy=True, damage=45)
    fight = on_acid(fighter("Mario"), bowser, mode=Mode.PERCENT).end(4)
    fight.on("Bowser", commands.Override, health=fight["Bowser"].threshold)
    fight.turn(commands.EndTurn, 4, rolls=[(5, 1), (4, 2), (4, 1), (1, 1)])
    assert "Bowser cannot reach the edge." in fight.log()
    assert not fight.state.prompts


def test_the_stage_of_a_lobby_is_a_secret():
    state = Fight(start=False).do(commands.SetStage(STAGES["big-top"])).state
    assert picture(state, GM).stage.backdrop == "big-top"
    assert picture(state, SPECTATOR).stage.backdrop == "training-ground"


def test_whoever_first_uses_a_dropped_item_keeps_the_rest_and_no_ledger_hears():
    fight = Fight().do(commands.SetStage(Stage("Shed", drops=(GEAR["Fire Flower"],))))
    fight.end(5)
    turn = fight.state.turn
    fight.do(commands.EndTurn(5, fighter=turn.fighter, turn=turn.id), faces=[1])
    assert picture(fight.state, SPECTATOR).drops == ("Fire Flower",)
    key = f"drop:{fight.state.drops[0].id}"
    fight.act(key, (5, 1), (4, 1))
    assert fight["Bowser"].damage == 7
    assert arsenal(fight.state, fight["Mario"], {})[key].uses == 2
    assert key not in arsenal(fight.state, fight["Bowser"], {})
    assert not any(isinstance(event, ItemUsed) for event in fight.events)


@pytest.mark.parametrize("mode", Mode)
@pytest.mark.parametrize("slug", STAGES)
def test_the_computer_finishes_a_boss_battle_on_every_stage(slug, mode):
    boss = commands.Entrant(replace(ENEMIES[-2], hp=60), "Enemies", 1)
    state = Fight(fighter("Mario", lives=2), boss, start=False, mode=mode).state
    if slug != "training-ground":
        state = perform(state, commands.SetStage(STAGES[slug]), Random(0)).state
    assert trial(Setup(state, {}), Random(1)).is_finished
