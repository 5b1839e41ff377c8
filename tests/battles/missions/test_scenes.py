import re
from io import BytesIO
from uuid import uuid4

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from battles.rooms import limits
from battles.rooms.models import Handout
from tests.battles.rooms.night import Night, png, someone
from tests.battles.ticks.table import Table
from tests.cast import text
from tests.factories import fresh
from tests.shop.shopper import gear


@pytest.fixture
def night(cast, dice):
    return Night(cast)


def posted(night):
    return [(post.kind, post.text) for post in night.room.posts.standing().reverse()]


def link(page, words):
    return re.search(f'href="([^"]*)" ?>{words}', text(page))[1]


def test_one_tap_plays_each_kind_of_part_under_its_scenes_title(cast, night):
    gate, hall, toad = night.scene(), night.scene("The hall"), someone(cast, known="Short.")
    coins = night.brick.holdings.coins
    for part in [
        night.part(gate, "picture", picture=png(), text="A gate"),
        night.part(gate, "words", text="It is *shut*."),
        night.part(gate, "cast", cast_member=toad.pk),
        night.part(hall, "test", ability="will", target=2, purpose="Stay calm"),
        night.part(hall, "trap", text="Spikes!", damage=9),
        night.part(hall, "loot", coins=3, gear=gear(cast, "Mushroom").pk),
    ]:
        key = uuid4()
        assert night.reveal(part, key=key) == night.reveal(part, key=key) == ""
    kinds = ["scene", "picture", "narration", "cast", "scene", "test", "health", "gift"]
    assert [kind for kind, _ in posted(night)] == kinds
    assert (night.health(night.vega), fresh(night.brick).holdings.coins) == ((9, 3), coins + 3)
    assert fresh(toad).is_met
    panel = text(cast.gm.get("missions:scenes_in_play", night.mission.pk, htmx=True))
    assert (panel.count("Shown to everyone"), panel.count("Done")) == (3, 3)
    assert f'id="scene-{hall.pk}" class="fold" open' in panel


def test_scenes_opens_at_what_follows_the_last_part_played(cast, night):
    gate, hall = night.scene(), night.scene("The hall")
    first, second = (night.part(gate, "words", text=words) for words in ("Shut.", "Open."))
    battle = Table(cast, mission=night.mission, start=False).battle
    fight, notes = (
        night.part(hall, "battle", battle=battle.pk),
        night.part(hall, "notes", text="Go"),
    )

    def place():
        panel = text(cast.gm.get("missions:scenes_in_play", night.mission.pk))
        found = re.search(r'id="scene-(\d+)" class="fold" open.*"part-(\d+)"[^>]*data-place', panel)
        return found and tuple(map(int, found.groups()))

    assert not place()
    night.reveal(first)
    assert place() == (gate.pk, second.pk)
    night.reveal(second)
    assert place() == (hall.pk, fight.pk)
    night.post(cast.gm, "battles:do", battle.pk, "start")
    assert place() == (hall.pk, notes.pk)


def test_notes_are_never_revealed_and_stay_at_hand_in_a_battle(cast, night):
    notes = night.part(night.scene(), "notes", text="The gate is a mimic.")
    assert "for GMs only" in night.reveal(notes)
    assert posted(night) == []
    table = Table(cast, mission=night.mission)
    link = f"/missions/{night.mission.pk}/scenes/notes/"
    assert link in text(table.get(cast.gm))
    assert link not in text(table.get(cast.owner))
    assert "The gate is a mimic." in text(cast.gm.client.get(link))


def test_for_some_means_some(cast, night):
    trap = night.part(night.scene(), "trap", text="Spikes!", damage=9)
    assert "at least one Quester" in night.reveal(trap, is_for_some="true")
    assert "Choose whose players" in night.reveal(trap, is_private="true")
    night.reveal(trap, night.vega, is_for_some="true")
    assert (night.health(), night.health(night.vega)) == ((0, 3), (9, 3))
    assert not night.last.is_private


def test_a_prepared_battle_starts_from_the_run_sheet(cast, night):
    battle = Table(cast, mission=night.mission, start=False).battle
    night.part(night.scene(), "battle", battle=battle.pk)
    panel = text(cast.gm.get("missions:scenes_in_play", night.mission.pk))
    assert panel.count(f'hx-post="/battles/{battle.pk}/do/start/"') == 1
    night.post(cast.gm, "battles:do", battle.pk, "start")
    assert f'href="{battle.spectator_url}"' in night.page(cast.spectator)


def test_a_battle_that_is_prepared_from_a_scene_takes_its_place_there_once(cast, night):
    scene = night.scene()
    page = cast.gm.get("missions:add_part", night.mission.pk, scene.pk, "battle")
    chosen = {"name": "Ambush", "party": [night.brick.pk], "mode": "hp", "lives": 3, "key": uuid4()}
    for _ in range(2):
        cast.gm.client.post(link(page, "Prepare a new battle"), chosen)
    assert scene.parts.get().battle.name == "Ambush"


def test_adding_to_the_cast_from_a_scene_leads_back_to_it(cast, night):
    page = cast.gm.get("missions:add_part", night.mission.pk, night.scene().pk, "cast")
    toad = {"name": "Toad", "colour": "red", "key": uuid4()}
    assert cast.gm.client.post(link(page, "Add someone"), toad).url == page.wsgi_request.path


def test_moving_twice_moves_once(cast, night):
    first, second, third = (night.scene(title) for title in "ABC")
    for _ in range(2):
        cast.gm.post("missions:arrange_scene", night.mission.pk, third.pk, place=2)
    assert list(night.mission.scenes.all()) == [first, third, second]


def test_an_edit_changes_the_part_but_not_what_was_shown_and_respects_a_co_gm(cast, night):
    part = night.part(night.scene(), "words", text="One")
    night.reveal(part)
    where = ("missions:edit_part", night.mission.pk, part.pk)
    cast.gm.post(*where, text="Two", version=1)
    assert "Someone changed this" in text(cast.gm.post(*where, text="Three", version=1))
    assert (fresh(part).text, night.last.text) == ("Two", "One")


def test_a_picture_is_encoded_again_whole_upright_and_without_its_metadata(cast, night):
    photo, exif = BytesIO(), Image.Exif()
    exif[0x0112], exif[0x010F] = 6, "A camera"
    Image.new("RGB", (4000, 1000), "teal").save(photo, "JPEG", exif=exif)
    upload = SimpleUploadedFile("map.jpg", photo.getvalue())
    night.reveal(night.part(night.scene(), "picture", picture=upload))
    served = night.get(cast.spectator, "picture", night.last.number)
    picture = Image.open(BytesIO(served.content))
    assert (picture.format, picture.size, dict(picture.getexif())) == ("WEBP", (400, 1600), {})
    assert "private" in served["Cache-Control"]


def test_a_bad_picture_and_one_past_the_quota_are_refused(cast, night, monkeypatch):
    where = ("missions:add_part", night.mission.pk, night.scene().pk, "picture")
    assert "not a picture" in text(cast.gm.post(*where, picture=SimpleUploadedFile("a.png", b"x")))
    monkeypatch.setattr(limits, "PICTURES_BYTES", 10)
    assert "this one is full" in text(cast.gm.post(*where, picture=png()))
    assert not Handout.objects.exists()


def test_a_picture_is_kept_until_neither_a_scene_nor_a_post_shows_it(cast, night):
    scene = night.scene()
    night.reveal(night.part(scene, "picture", picture=png()))
    number = night.last.number
    cast.gm.post("missions:arrange_scene", night.mission.pk, scene.pk, delete="")
    assert night.get(cast.owner, "picture", number).status_code == 200
    night.do(cast.gm, "delete", number)
    assert night.get(cast.owner, "picture", number).status_code == 404
    assert not Handout.objects.exists()

    night.reveal(night.part(night.scene(), "picture", picture=png()))
    cast.gm.post("missions:call_off", cast.campaign.pk, night.mission.pk)
    assert not Handout.objects.exists()


def test_a_contest_is_settled_once_all_have_rolled_and_a_tie_goes_to_the_quester(cast, night, dice):
    dice.will_score((4, 2), (6, 2), (6, 1))
    test = night.call(night.brick, night.vega, manner="contest", rival="Bowser", rival_dice=4)
    night.roll(cast.owner, test, night.brick)
    assert "Bowser: Dice 4" in night.page(cast.gm)
    assert "Bowser: Dice 4" not in night.page(cast.fellow)
    night.roll(cast.fellow, test, night.vega)
    page = night.page(cast.spectator)
    assert page.index("Bowser: Dice 4") < page.index("Wins") < page.index("Loses")


def test_a_test_can_be_deleted_until_someone_has_rolled(cast, night):
    mistake, rolled = night.call(night.brick), night.call(night.brick)
    night.roll(cast.owner, rolled, night.brick)
    assert cast.gm.post("rooms:delete", night.room.pk, rolled.post.number).status_code == 403
    night.do(cast.gm, "delete", mistake.post.number)
    assert cast.owner.post("missions:roll", mistake.pk, night.brick.pk).status_code == 404
    assert night.page(cast.owner).count("Athletics test") == 1


def test_questers_can_vie_with_each_other(cast, night, dice):
    alone = {"ability": "will", "target": 1, "manner": "contest", "questers": night.brick.pk}
    assert "needs a rival" in night.post(cast.gm, "missions:call", night.room.pk, **alone)
    dice.will_score((6, 1), (6, 3))
    test = night.call(night.brick, night.vega, manner="contest")
    night.post(cast.gm, "missions:roll_for_the_rest", test.pk)
    page = night.page(cast.spectator)
    assert page.index("Loses") < page.index("Wins")
