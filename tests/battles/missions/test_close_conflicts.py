"""Closing a mission with a running battle, and loot that cannot be given."""

from contextlib import suppress

import pytest

from battles.missions.services import closing
from battles.ticks.engine import commands
from characters.rules.refusal import Refusal
from ssq_site.transfer import verify
from tests.battles.arena.matches import Match
from tests.battles.missions.scenes import close_form, loot
from tests.battles.rooms.night import Night
from tests.battles.ticks.table import Table
from tests.cast import text
from tests.factories import fresh, sender
from tests.races import race
from tests.shop.shopper import gear, grant


@pytest.fixture
def night(cast, dice):
    return Night(cast)


def close_mission(night, **data):
    form = close_form(night.mission, **data)
    return text(night.cast.gm.post("missions:close", night.mission.pk, **form))


def test_closing_asks_to_end_a_running_battle(cast, night):
    table = Table(cast, mission=night.mission)
    assert "End Duel now" in text(cast.gm.get("missions:close", night.mission.pk))

    assert "Duel is still being fought, so nothing was paid" in close_mission(night)
    assert fresh(table.battle).is_running
    assert not fresh(night.mission).is_closed


def test_closing_ends_the_confirmed_battles_of_both_games(cast, night):
    match = Match(cast).battle
    cast.gm.post("missions:attach", cast.campaign.pk, night.mission.pk, battle=match.pk)
    battles = [match, Table(cast, mission=night.mission).battle]

    close_mission(night, **{f"end_battle-{battle.pk}": "on" for battle in battles})

    assert fresh(night.mission).is_closed
    assert all(fresh(battle).result for battle in battles)
    assert not cast.owner.user.awaited_in.exists()
    assert list(verify.faults()) == []


def test_a_closed_mission_starts_no_battle(cast, night):
    table = Table(cast, mission=night.mission, start=False)
    assert "Start the battle" in text(cast.gm.get("missions:scenes_in_play", night.mission.pk))
    close_mission(night)

    assert "Start the battle" not in text(cast.gm.get("missions:scenes_in_play", night.mission.pk))
    assert "Hall of Mirrors is closed" in table.do(cast.gm, "start")
    assert table.battle.is_in_setup


@pytest.mark.django_db(transaction=True)
def test_closing_and_starting_concurrently_never_both_succeed(cast):
    mission = Night(cast).mission
    table = Table(cast, mission=mission, start=False)
    rewards = {quester.pk: closing.Reward(1) for quester in mission.party.all()}

    def start_battle():
        with suppress(Refusal):
            table.send(commands.CallInitiative())

    def pay_party():
        with suppress(Refusal):
            closing.close(mission, rewards, sender())

    race(start_battle, pay_party)

    assert fresh(mission).is_closed != fresh(table.battle).is_running


def test_one_refusal_names_every_owner_of_a_badge(cast, night):
    badge = grant(cast, "Wall Jumper")
    grant(cast, "Wall Jumper", to=night.vega)
    expected = "Brick and Vega already own Wall Jumper"

    assert expected in close_mission(night, **loot(0, badge, night.brick, night.vega))
    assert expected in night.give(night.brick, night.vega, gear=badge.pk)
    assert expected in night.reveal(night.part(night.scene(), "loot", gear=badge.pk))


def test_two_pieces_of_a_badge_are_refused_for_that_reason(cast, night):
    error = night.give(gear=gear(cast, "Wall Jumper").pk, pieces=2)
    assert "Wall Jumper is a badge, so a Quester can get only 1." in error


def test_a_single_piece_of_loot_has_a_count(cast, night):
    night.give(night.brick, night.vega, gear=gear(cast, "Mushroom").pk)
    assert night.last.text == "Brick and Vega each get 1 × Mushroom."
