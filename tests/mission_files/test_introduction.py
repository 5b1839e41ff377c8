from io import BytesIO
from random import Random
from uuid import uuid4

import pytest

from battles.live.onlookers import Onlooker
from battles.missions.models import Part
from battles.ticks.engine import forecast
from characters.rules.starters import STARTERS
from ssq_site.mission_files import files, introduction
from tests.battles.missions.scenes import close_form
from tests.battles.rooms.night import Night, someone
from tests.battles.waiting import time_passes
from tests.cast import text
from tests.factories import QuesterFactory, fresh
from tests.mission_files.parcels import introduced

OFFER = "Your first night, ready to play"


def party_of(cast, size):
    return [
        QuesterFactory(member=cast.owner.member, name=starter.name, starter=starter, approved=True)
        for starter in list(STARTERS.values())[:size]
    ]


def test_it_is_offered_to_the_gm_of_a_campaign_with_no_missions(cast):
    assert OFFER in text(cast.gm.get("missions:missions", cast.campaign.pk))
    assert "introduction" not in text(cast.owner.get("missions:missions", cast.campaign.pk))

    introduced(cast.gm)

    page = text(cast.gm.get("missions:missions", cast.campaign.pk))
    assert OFFER not in page
    assert "Add the introductory mission" in page


def test_a_second_tap_adds_it_once(cast):
    key = uuid4()
    first, second = (
        cast.gm.post("mission_files:introduce", cast.campaign.pk, key=key) for _ in range(2)
    )

    assert first.url == second.url == cast.campaign.missions.get().get_absolute_url()


def test_a_namesake_leads_to_the_preview(cast):
    someone(cast, "Mr Peg")

    page = cast.gm.post("mission_files:introduce", cast.campaign.pk, follow=True)

    assert "You have a different Mr Peg" in text(page)
    assert not cast.campaign.missions.exists()


def test_its_folder_is_a_whole_mission_file_and_no_more():
    package = introduction.package()
    kept = {path.name for path in introduction.FOLDER.rglob("*.*")}

    assert files.read(BytesIO(files.write(package))).contents == package.contents
    assert kept == {"mission.json", *package.pictures, *package.portraits}


@pytest.mark.parametrize("size", [2, 5])
def test_new_questers_win_its_battles(cast, size):
    party_of(cast, size)
    for battle in introduced(cast.gm).battles.all():
        state = Onlooker(battle, None).state
        trials = [forecast.trial(forecast.Setup(state, {}), Random(seed)) for seed in range(5)]
        assert {trial.winner for trial in trials} == {"Questers"}


def test_it_runs_from_a_new_campaign_to_its_chapter(cast, monkeypatch):
    monkeypatch.setattr("ssq_site.core.dice._dice", Random(0))
    mission = introduced(cast.gm)
    party = [cast.quester, *party_of(cast, 1)]
    night = Night(cast, mission)
    party.append(night.vega)
    cast.gm.post("ticks:take_along", mission.pk, questers=[quester.pk for quester in party])

    parts = Part.objects.filter(scene__mission=mission).order_by("scene__position", "position")
    for part in parts.exclude(kind="notes"):
        if part.battle:
            assert "Questers" in fight(night, part.battle).result
            continue
        assert night.reveal(part) == ""
        if part.terms:
            assert night.post(cast.gm, "missions:roll_for_the_rest", night.last.test.pk) == ""
    closed = cast.gm.post("missions:close", mission.pk, follow=True, **close_form(mission))

    assert "Maureen" in text(closed)
    assert "Inside Out" in cast.owner.get("battles:download", mission.battles.first().pk).text
    assert not cast.campaign.cast.filter(is_met=False).exists()
    for quester in party:
        assert "Sock of Pennies" in text(cast.gm.get("characters:sheet", quester.pk))


def fight(night, battle):
    """The computer has the enemies already, and stands in for the players."""
    gm, fighters = night.cast.gm, Onlooker(battle, None).state.fighters.values()
    questers = [fighter.id for fighter in fighters if fighter.profile.quester_id]
    assert len(questers) == 3
    assert night.post(gm, "battles:do", battle.pk, "start") == ""
    assert night.post(gm, "battles:hand_over", battle.pk, fighters=questers, is_computer=True) == ""
    for _ in range(1000):
        if not time_passes():
            break
    return fresh(battle)
