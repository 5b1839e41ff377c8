"""Bosses that change, and fighters that the GM renames."""

import pytest

from battles.log.lines import SPECTATOR
from battles.ticks.engine import commands
from battles.ticks.engine.enemies import ENEMIES
from battles.ticks.engine.events import Scanned
from battles.ticks.engine.fighters import BossPhase
from battles.ticks.engine.picture import picture
from characters.rules import Refusal
from tests.battles.ticks.fights import Fight, fighter, move

ANGRY = BossPhase("Fury", 50, line="Enough!", moves=(move("Roar"),), brings=(ENEMIES[0],) * 2)
BONES = BossPhase("Bones", hp=30, figure="bones")


def against(*phases):
    return Fight(fighter("Bowser", "Foes", enemy=True, lives=1, phases=phases), fighter("Mario"))


def test_at_its_mark_a_boss_changes_and_brings_others():
    fight = against(ANGRY).on("Bowser", commands.Hurt, 49)
    assert "Fury" not in fight.log()
    fight.on("Bowser", commands.Hurt, 1)
    assert (fight["Fury"].hp, fight["Fury"].profile.moves) == (50, ANGRY.moves)
    assert fight["Dust Bunny 2"].side == "Foes"


def test_no_victory_comes_between_phases():
    fight = against(ANGRY, BONES).on("Bowser", commands.Hurt, 500)
    assert (fight["Bones"].hp, fight["Bones"].lives, fight.state.result) == (30, 1, "")
    assert "knocked out" not in fight.log()


def test_one_blow_cannot_skip_a_phase():
    assert against(ANGRY).on("Bowser", commands.Hurt, 500)["Fury"].hp == 50


def test_a_scan_and_the_picture_tell_nothing_of_what_is_to_come():
    plain, phased = (
        fight.end(3).turn(commands.Scan, fight["Bowser"].id)
        for fight in (against(), against(BONES))
    )
    assert picture(plain.state, SPECTATOR) == picture(phased.state, SPECTATOR)
    assert Scanned(plain["Bowser"].profile) in phased.events


def test_a_new_name_survives_initiative_and_cannot_be_another_fighters():
    fight = Fight(fighter("Mario"), *[fighter("Imp", "Foes", enemy=True)] * 2, start=False)
    with pytest.raises(Refusal, match="is taken"):
        fight.on("Imp 1", commands.Rename, "mario")
    fight.on("Imp 1", commands.Rename, "Pip", "1234567").on("Mario", commands.Rename, "Mo")
    cards = picture(fight.do(commands.CallInitiative(), faces=[1, 1]).state, SPECTATOR).cards
    assert [(card.name, card.side, card.figure) for card in cards.values()] == [
        ("Mo", "Mo", ""),
        ("Pip", "Foes", "1234567"),
        ("Imp", "Foes", ""),
    ]
