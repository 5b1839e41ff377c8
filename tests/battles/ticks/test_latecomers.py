from uuid import uuid4

from battles.ticks import latecomers
from tests.battles.missions.scenes import close_form, fellow_quester, planned
from tests.battles.ticks.table import Table
from tests.cast import text
from tests.factories import fresh

OFFER = "<b>Vega</b> is not coming yet."


def test_a_new_quester_is_taken_into_the_party_and_the_prepared_battles(cast):
    mission = planned(cast)
    begun, prepared = Table(cast, mission=mission), Table(cast, start=False, mission=mission)
    vega, key = fellow_quester(cast), uuid4()
    assert OFFER in text(cast.gm.get("missions:mission", mission.pk))
    assert OFFER in text(cast.gm.get("missions:scenes_in_play", mission.pk))
    assert OFFER not in text(cast.owner.get("missions:mission", mission.pk))

    for each in (key, key, uuid4()):
        cast.gm.post("ticks:take_along", mission.pk, questers=[vega.pk], key=each)

    assert set(mission.party.all()) == {cast.quester, vega}
    assert [f.name for f in prepared.state.fighters.values()] == ["Brick", "Goomba", "Vega"]
    assert [f.name for f in begun.state.fighters.values()] == ["Brick", "Goomba"]
    assert latecomers.of(mission) == []


def test_one_that_joined_the_party_after_its_battles_were_prepared_is_offered_too(cast):
    vega = fellow_quester(cast)
    mission = planned(cast, vega)
    assert latecomers.of(mission) == []

    Table(cast, start=False, mission=mission)

    assert latecomers.of(mission) == [vega]


def test_one_that_has_been_on_another_mission_was_left_out_on_purpose(cast):
    planned(cast, fellow_quester(cast))

    assert latecomers.of(planned(cast)) == []


def test_a_closed_mission_takes_nobody(cast):
    mission = planned(cast)
    cast.gm.post("missions:close", mission.pk, **close_form(mission))
    vega = fellow_quester(cast)

    page = cast.gm.post("ticks:take_along", mission.pk, questers=[vega.pk], follow=True)

    assert "This mission is closed" in text(page)
    assert list(mission.party.all()) == [cast.quester]
    assert latecomers.of(fresh(mission)) == []


def test_a_latecomer_fights_on_the_same_terms_as_the_rest(cast):
    mission = planned(cast)
    table = Table(cast, start=False, mission=mission, lives=1, free_for_all=True)
    cast.gm.post("ticks:take_along", mission.pk, questers=[fellow_quester(cast).pk])
    assert (table["Vega"].lives, table["Vega"].side) == (1, "Vega")
