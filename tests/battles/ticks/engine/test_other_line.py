"""An attack's Other line is for the GM to rule by hand, so the log gives it at each use."""

from dataclasses import replace

from battles.log.lines import SPECTATOR
from battles.ticks.engine import commands
from battles.ticks.engine.fighters import Way
from characters.rules.effects import Effect
from characters.rules.gear import Design, Kind
from characters.rules.moves import Move
from tests.battles.ticks.fights import Fight, fighter, move

OTHER = "Sets the floor alight."
FLARE = replace(move("Flare").attack, other=OTHER)
BADGE = Design(Kind.BADGE, "Ember", (Effect("grant_attack", attack=FLARE),))


def test_a_badge_tells_the_other_line_of_the_attack_that_it_grants():
    assert OTHER in BADGE.sentences[0]


def test_it_is_logged_when_a_granted_attack_is_used():
    fight = Fight(fighter("Mario", badges=[BADGE]), fighter("Bowser"))
    fight.act("granted:Flare", (5, 1), (5, 2))
    assert f"Mario uses Flare on Bowser. | {OTHER}" in fight.log(SPECTATOR)


def test_it_is_logged_when_a_move_opposes():
    fight = Fight(fighter("Mario"), fighter("Bowser", moves=(Move(FLARE),))).asks("Bowser").act()
    fight.answer(commands.Defend, Way.OPPOSE, "move:Flare", rolls=[(5, 1), (5, 2)])
    assert f"with Flare! | {OTHER}" in fight.log()


def test_an_unscanned_enemy_keeps_its_own_from_the_players():
    fight = Fight(fighter("Mario"), fighter("Bowser", enemy=True, moves=(Move(FLARE),)))
    if fight.active == "Mario":
        fight.rest()
    fight.act("move:Flare", (5, 1), (5, 2))
    assert (OTHER in fight.log(), OTHER in fight.log(SPECTATOR)) == (True, False)
