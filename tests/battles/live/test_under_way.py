"""Battles that are prepared ahead, and the call to those that have started."""

import re

from battles.ticks.engine import commands
from tests.battles.missions.scenes import planned
from tests.battles.ticks.fights import fighter
from tests.battles.ticks.table import Table
from tests.cast import text


def test_a_prepared_battle_is_on_the_gms_pages_and_reaches_the_players_when_it_starts(cast):
    mission = planned(cast)
    table = Table(cast, start=False, mission=mission)
    pages = [
        ("home:campaign", cast.campaign.pk),
        ("battles:list", cast.campaign.pk),
        ("missions:mission", mission.pk),
    ]
    for page in pages:
        assert "Duel" not in text(cast.owner.get(*page))
    # The home page leads to a mission's battles through the mission.
    assert ["Not started" in text(cast.gm.get(*page)) for page in pages] == [False, True, True]
    table.send(commands.CallInitiative())
    assert all("Duel" in text(cast.owner.get(*page)) for page in pages)
    table.undo()
    assert "Duel" not in text(cast.owner.get(*pages[0]))


def test_the_banner_comes_without_a_reload_and_only_when_something_changed(cast):
    table = Table(cast, start=False)
    home = text(cast.owner.get("home:campaign", cast.campaign.pk))
    seen = re.search(r'id="under-way-seen"[^>]* value="(\w+)"', home)[1]

    def poll(person):
        return person.get("battles:under_way", cast.campaign.pk, seen=seen)

    assert poll(cast.owner).status_code == 204
    table.send(commands.CallInitiative())
    assert "Waiting for you" in text(poll(cast.owner))
    assert "Live battle" in text(poll(cast.fellow))


def test_damage_cannot_be_carried_over_from_a_battle_that_has_not_started(cast):
    mission = planned(cast, keeps_health=False)
    table = Table(cast, start=False, mission=mission)

    def form():
        return text(cast.gm.get("ticks:new", cast.campaign.pk, mission=mission.pk))

    assert "Carry damage over" not in form()
    table.send(commands.CallInitiative())
    assert "Carry damage over from Duel" in form()


def test_with_only_a_hidden_enemy_left_the_gm_is_prompted_and_the_player_learns_nothing(cast):
    table = Table(cast, fighter("Zzyzx", "Enemies", enemy=True, hidden=True))
    assert "Zzyzx is hidden, so Brick has nobody to fight" in text(table.get(cast.gm))
    page = text(table.get(cast.owner))
    assert "Nobody to attack, for now" in page
    assert "Zzyzx" not in page


def test_a_hidden_enemy_can_stay_hidden_on_its_turn(cast):
    table = Table(cast, fighter("Zzyzx", "Enemies", enemy=True, hidden=True), first="Zzyzx")
    rest = re.search(r'value="(\w+)">Stay hidden', text(table.get(cast.gm)))[1]
    assert not table.turn(cast.gm, "rest", rest=rest)
    assert (table["Zzyzx"].is_hidden, table.state.active.name) == (True, "Brick")
