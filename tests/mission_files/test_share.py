from uuid import uuid4

from battles.log.models import Battle
from battles.ticks import copying
from battles.ticks.engine.enemies import ENEMIES
from battles.ticks.engine.stage_book import STAGES
from characters.rules.conditions import POISONED
from ssq_site.mission_files import introduction
from tests.battles.missions.scenes import planned
from tests.battles.rooms.night import Night, someone
from tests.battles.ticks.table import Table
from tests.cast import text
from tests.mission_files.parcels import Importer, contents_in, entries_of, introduced, shared


def test_a_mission_comes_out_of_another_campaign_as_it_went_in(cast):
    first = shared(cast.gm, introduced(cast.gm))

    arrived = Importer(cast.outsider).bring_in(first)

    contents, original = contents_in(first), introduction.package().contents
    assert contents_in(shared(cast.outsider, arrived)) == contents
    assert list(map(type, contents.parts)) == list(map(type, original.parts))
    assert contents.cast == original.cast
    assert contents.gear == original.gear
    assert contents.enemies["stray-mitten"] == original.enemies["stray-mitten"]
    assert contents.enemies["baron-argyle"].phases == original.enemies["baron-argyle"].phases
    assert (len(contents.pictures), len(contents.portraits)) == (4, 5)


def test_the_file_holds_nothing_of_the_players_or_of_this_site(cast):
    brick = cast.quester
    night = Night(cast, introduced(cast.gm))
    before = entries_of(shared(cast.gm, night.mission))
    night.say(cast.owner, "I kick the teapot.")
    night.reveal(night.mission.scenes.first().parts.get(position=2))
    fought = night.mission.battles.last()
    for command in ("start", "roll-for-all", "call-off"):
        cast.gm.post("battles:do", fought.pk, command)
    someone(cast, "A stranger")

    after = entries_of(shared(cast.gm, night.mission))

    assert night.mission.battles.last().result
    assert after == before
    for word in (brick.name, "Vega", "Owner", "The GM", "Subspace", "/portraits/", "_url", "_id"):
        assert word not in after["mission.json"].decode()


def test_all_that_a_campaign_starts_with_can_be_shared_and_is_known_again(cast):
    night = Night(cast)
    foes = tuple(copying.Foe(profile) for profile in ENEMIES)
    for stage in STAGES.values():
        line_up = copying.LineUp(stage.name, stage=stage, enemies=foes)
        copying.prepare(cast.gm.member, line_up, uuid4(), night.mission)
    scene = night.scene()
    for gear in cast.campaign.gear.all():
        scene.parts.create(kind="loot", position=1, gear=gear, key=uuid4())

    preview = Importer(cast.outsider).preview(shared(cast.gm, night.mission))

    known = len(ENEMIES) + len(STAGES) - 1 + cast.campaign.gear.count()
    assert preview.count("Already here") == known
    assert "tag-good" not in preview


def test_how_the_gm_placed_each_enemy_goes_with_it(cast):
    mission = planned(cast)
    foe = copying.Foe(ENEMIES[0], "Fluff", 2, 3, True, "Gerald", "dust-bunny", is_computers=True)
    line_up = copying.LineUp("Ambush", shock=150, waits_for_style=True, enemies=(foe,))
    copying.prepare(cast.gm.member, line_up, uuid4(), mission)

    arrived = Importer(cast.outsider).bring_in(shared(cast.gm, mission))

    assert copying.line_up(arrived.battles.get()) == line_up


def test_the_page_says_what_stays_behind(cast):
    night = Night(cast)
    table = Table(cast, start=False, mission=night.mission)
    table.do(cast.gm, "condition", fighter=table["Goomba"].id, condition=POISONED.name, turns=2)
    match = Table(cast, start=False, mission=night.mission).battle
    night.part(night.scene(), "battle", battle=match.pk)
    Battle.objects.filter(pk=match.pk).update(game="arena", name="Deathmatch")

    page = text(cast.gm.get("mission_files:share", night.mission.pk))

    assert "The enemies of Duel go without their conditions." in page
    assert "Deathmatch is an arena match, which stays behind." in page
    assert contents_in(shared(cast.gm, night.mission)).scenes[0].parts == ()


def test_the_page_warns_of_a_mission_too_large_to_import(cast, monkeypatch):
    mission = introduced(cast.gm)
    assert "would refuse" not in text(cast.gm.get("mission_files:share", mission.pk))

    monkeypatch.setattr("ssq_site.mission_files.limits.PICTURES", 3)

    assert "at most 3 pictures" in text(cast.gm.get("mission_files:share", mission.pk))
    assert cast.gm.get("mission_files:export", mission.pk).url.endswith("/share/")
