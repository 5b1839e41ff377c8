from uuid import uuid4

from battles.missions.models import Part
from battles.ticks import copying
from tests.battles.missions.scenes import close_form, news
from tests.battles.rooms.night import Night
from tests.mission_files.parcels import contents_in, introduced, rows, shared


def copied(cast, mission, *party, **data):
    data |= {"name": mission.name, "party": [quester.pk for quester in party]}
    assert cast.gm.post("mission_files:copy", mission.pk, **data).status_code == 302
    return cast.campaign.missions.latest("pk")


def test_a_mission_that_was_played_is_copied_as_it_was_prepared(cast):
    brick = cast.quester
    night = Night(cast, introduced(cast.gm))
    mission, fought = night.mission, night.mission.battles.last()
    prepared = copying.line_up(fought)
    night.reveal(mission.scenes.first().parts.get(position=3))
    for command in ("start", "roll-for-all", "call-off"):
        cast.gm.post("battles:do", fought.pk, command)
    cast.gm.post("missions:close", mission.pk, **close_form(mission))
    assert cast.campaign.missions.closed().get() == mission

    twin = copied(cast, mission, night.vega)

    parts = Part.objects.filter(scene__mission=twin)
    assert contents_in(shared(cast.gm, twin)) == contents_in(shared(cast.gm, mission))
    assert not twin.is_closed
    assert not any(part.shown_to for part in parts)
    assert {part.battle for part in parts if part.battle} == set(
        twin.battles.filter(is_in_setup=True)
    )
    assert copying.line_up(twin.battles.last()) == prepared
    assert list(twin.party.all()) == [night.vega]
    assert brick.name not in str(twin.battles.last().state_data)
    assert news(cast)[0] == "New mission: Lost Property."


def test_the_cast_and_pictures_are_shared_and_outlast_the_original(cast):
    mission = introduced(cast.gm)
    before = rows()

    twin = copied(cast, mission)
    cast.gm.post("missions:call_off", cast.campaign.pk, mission.pk)

    for table in ("rooms.Handout", "rooms.CastMember", "characters.Portrait", "missions.Part"):
        assert rows()[table] == before[table]
    assert len(contents_in(shared(cast.gm, twin)).pictures) == 4


def test_a_second_tap_copies_once(cast):
    mission, key = introduced(cast.gm), uuid4()

    assert copied(cast, mission, key=key) == copied(cast, mission, key=key) != mission
    assert cast.campaign.battles.count() == 4
