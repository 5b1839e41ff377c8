from datetime import timedelta
from functools import partial
from io import BytesIO
from unicodedata import normalize

import pytest
from django.db.models import F
from django.urls import reverse
from PIL import Image

from battles.live.onlookers import Onlooker
from battles.missions.models import Mission, Part
from battles.ticks import copying
from battles.ticks.forms.gm.arrivals import AddQuestersForm
from characters.rules.refusal import Refusal
from ssq_site.mission_files import files
from ssq_site.mission_files.models import Upload
from tests.battles.missions.scenes import news
from tests.battles.rooms.night import Night, png, someone
from tests.cast import text
from tests.factories import fresh
from tests.mission_files.parcels import (
    Importer,
    changed,
    contents_in,
    entries_of,
    first_night,
    rows,
    shared,
    zip_of,
)

SECRETS = ("Argyle", "Sock of Pennies", "Stray Mitten", "Mr Peg", "The Drum", "Final Rinse", "cosy")
A_DIFFERENT_FEW = {
    "enemies.dust-bunny.hp": 16,
    "gear.mushroom.design.description": "Damp.",
    "stages.the-drum.name": "big top",
}


@pytest.fixture
def importer(cast):
    return Importer(cast.gm)


def added_since(before):
    return {table: n - before[table] for table, n in rows().items() if n != before[table]}


def test_the_preview_says_what_is_new_and_changes_nothing(importer):
    before = rows()

    page = importer.preview(changed({}))

    assert '<b>Baron Argyle</b> <span class="tag tag-good">New</span>' in page
    assert '<b>Dust Bunny</b> <span class="tag">Already here</span>' in page
    assert '<b>Mushroom</b> <span class="tag">Already here</span>' in page
    assert added_since(before) == {"mission_files.Upload": 1}


def test_a_second_tap_imports_once(importer):
    importer.preview(changed({}))
    first, before = importer.accept(), rows()

    assert importer.accept().url == first.url == importer.campaign.missions.get().get_absolute_url()
    assert rows() == before
    assert not Upload.objects.exists()


def test_the_same_file_again_doubles_only_the_mission(importer):
    importer.bring_in(changed({}))
    before = rows()

    importer.bring_in(changed({}))

    assert {table.split(".")[1] for table in added_since(before)} == {
        *("Mission", "Scene", "Part", "Battle", "Entry", "News")
    }


def test_players_learn_only_its_name_and_briefing(cast, importer):
    brick, before = cast.quester, news(cast)

    mission = importer.bring_in(changed({}))

    assert news(cast) == ["New mission: Lost Property.", *before]
    assert list(mission.party.all()) == [brick]
    pages = [cast.owner.get(route, mission.pk) for route in ("missions:mission", "missions:room")]
    for route in ("home:campaign", "shop:counter", "rooms:cast", "battles:list", "ticks:dex"):
        pages.append(cast.owner.client.get(reverse(route, args=[cast.campaign.pk]), follow=True))
    assert {page.status_code for page in pages} == {200}
    assert [secret for secret in SECRETS for page in pages if secret in text(page)] == []
    assert cast.owner.get("battles:live", mission.battles.first().pk).status_code == 404


def test_a_different_namesake_is_added_beside_the_campaigns_own(cast, importer):
    own = someone(cast, "MR PEG", known="Ours.")
    bunny = cast.campaign.enemies.first()

    page = importer.preview(changed(A_DIFFERENT_FEW))
    importer.accept()

    assert "They differ in: HP. Yours stays as it is." in page
    assert cast.campaign.cast.get(pk=own.pk).known == "Ours."
    assert cast.campaign.enemies.first().profile == bunny.profile
    assert cast.campaign.cast.filter(name="Mr Peg (2)").exists()
    assert "Dust Bunny (2)" in map(str, cast.campaign.enemies.all())
    assert "big top (2)" in map(str, cast.campaign.own_stages.all())
    assert "Mushroom (2)" in map(str, cast.campaign.gear.filter(hidden=True))
    fights = copying.line_up(cast.campaign.battles.last()).enemies[-1].profile
    assert (fights.name, fights.hp) == ("Dust Bunny", 16)
    again = importer.preview(changed(A_DIFFERENT_FEW))
    assert "Already here, as Dust Bunny (2)" in again
    assert "Differs from yours" not in again


def test_the_gm_may_use_their_own_instead(cast, importer):
    own = someone(cast, "Mr Peg")
    importer.preview(changed(A_DIFFERENT_FEW))

    importer.accept(**{name: "own" for name, value in importer.shown.items() if value == "both"})

    mission = cast.campaign.missions.get()
    peg, mushroom = mission.scenes.get(position=3).parts.filter(kind__in=["cast", "loot"])
    finale = copying.line_up(mission.battles.first())
    assert peg.cast_member == own
    assert mushroom.gear.origin == "Mushroom"
    assert finale.stage.hazards[0].name == "Circus Cannon"
    assert [brought.hp for brought in finale.enemies[0].profile.phases[0].brings] == [15, 15]
    assert list(map(str, cast.campaign.own_stages.all())) == ["The Heaps"]  # it had no namesake


def test_retired_gear_stays_retired_and_is_not_the_loot(cast, importer):
    cast.campaign.gear.filter(origin="Mushroom").update(retired=True)

    mission = importer.bring_in(changed({}))

    assert str(mission.scenes.get(position=3).parts.get(kind="loot").gear) == "Mushroom (2)"
    assert cast.campaign.gear.get(origin="Mushroom").retired


def test_two_of_one_name_in_a_file_are_told_apart(cast, importer):
    importer.bring_in(changed({"cast.mr-peg.name": "Ms Docket"}))

    assert list(map(str, cast.campaign.cast.all()))[1:] == ["Ms Docket", "Ms Docket (2)"]


def test_a_preview_that_is_out_of_date_is_shown_again(cast, importer):
    importer.preview(changed({}))
    someone(cast, "Mr Peg")

    again = importer.accept(name="Laundry Day")

    assert "The campaign has changed since that preview." in text(again)
    assert "You have a different Mr Peg" in text(again)
    assert not cast.campaign.missions.exists()
    importer.accept(name="Laundry Day", version=again.context["form"]["version"].value())
    assert cast.campaign.missions.get().name == "Laundry Day"


def test_pictures_are_encoded_afresh(cast, importer):
    wide = png((3200, 100)).read() + b"stowaway"

    importer.bring_in(zip_of(first_night() | {"pictures/the-office.webp": wide}))

    stored = bytes(cast.campaign.missions.get().scenes.first().parts.get(position=3).handout.webp)
    with Image.open(BytesIO(stored)) as picture:
        assert (picture.format, picture.size) == ("WEBP", (1600, 50))
    assert b"stowaway" not in stored


def test_with_no_room_for_its_pictures_nothing_is_imported(importer, monkeypatch):
    importer.preview(changed({}))
    monkeypatch.setattr("battles.rooms.limits.PICTURES_BYTES", 60_000)
    before = rows()

    assert "MB of pictures, and this one is full" in text(importer.accept())
    assert rows() == before


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_that_was_unpacked_edited_and_zipped_again_is_read(importer, encoding):
    entries = first_night()
    entries["mission.json"] = (
        entries["mission.json"].decode().replace("\n", "\r\n").encode(encoding)
    )
    again = {f"Lost Property/{name}": content for name, content in entries.items()}

    mission = importer.bring_in(zip_of(again | {"__MACOSX/._mission.json": b"\0"}))

    assert "the Stadium’s Starting Bell" in mission.secret_notes


def test_only_a_few_recent_previews_are_kept(cast, importer):
    for _ in range(4):
        importer.preview(changed({}))
    assert Upload.objects.count() == 3
    Upload.objects.update(created_at=F("created_at") - timedelta(days=2))

    Importer(cast.outsider).preview(changed({}))

    assert Upload.objects.get().campaign != cast.campaign
    assert "no longer kept" in text(cast.gm.client.get(importer.accept().url))


def test_the_preview_names_the_encoding(importer):
    entries = first_night()
    entries["mission.json"] = entries["mission.json"].decode().encode("utf-16")

    assert "mission.json was read as UTF-16." in importer.preview(zip_of(entries))


def test_lives_and_free_for_all_are_kept_until_the_first_quester_joins(cast, importer):
    content = changed({"battles.finale.quester_lives": 7, "battles.finale.free_for_all": True})
    mission = importer.bring_in(content)
    finale = mission.battles.latest("pk")

    *_, exported = contents_in(shared(cast.gm, mission)).battles.values()
    assert (exported.quester_lives, exported.free_for_all) == (7, True)
    form = AddQuestersForm(Onlooker(finale, cast.gm.member))
    assert (form["lives"].value(), form["side"].value()) == (7, "")

    cast.gm.post("ticks:take_along", mission.pk, questers=[cast.quester.pk])
    *_, fighter = Onlooker(fresh(finale), None).state.fighters.values()
    assert (fighter.name, fighter.lives, fighter.side) == ("Brick", 7, "Brick")


def zip_without_utf8_flag(entries):
    """Write non-ASCII entry names as the Archive Utility of macOS does."""
    content = zip_of({name.replace("e\u0301", "e@@"): data for name, data in entries.items()})
    return content.replace(b"cafe@@", "cafe\u0301".encode())


@pytest.mark.parametrize(
    ("rename_entry", "write_zip"),
    [
        (lambda name: "Lost Property\\" + name.replace("/", "\\"), zip_of),
        (str.upper, zip_of),
        (partial(normalize, "NFD"), zip_of),
        (partial(normalize, "NFD"), zip_without_utf8_flag),
    ],
    ids=["backslashes", "upper case", "decomposed", "decomposed with no UTF-8 flag"],
)
def test_entry_names_match_however_a_system_writes_them(rename_entry, write_zip):
    entries = entries_of(changed({"cast.mr-peg.portrait": "café.webp"}))
    portrait = entries["portraits/café.webp"] = entries.pop("portraits/mr-peg.webp")

    content = write_zip({rename_entry(name): data for name, data in entries.items()})

    assert files.read_own(content).portraits["café.webp"] == portrait


def test_of_two_entries_that_differ_in_case_only_the_exact_one_is_used():
    entries = first_night() | {"portraits/Mr-Peg.webp": b"other"}
    package = files.read_own(zip_of(entries))
    assert package.portraits["mr-peg.webp"] == entries["portraits/mr-peg.webp"]

    entries["portraits/MR-PEG.webp"] = entries.pop("portraits/mr-peg.webp")
    with pytest.raises(Refusal, match=r"has both portraits/Mr-Peg\.webp and"):
        files.read_own(zip_of(entries))


def test_no_break_spaces_and_tabs_in_a_name_are_spaces():
    assert contents_in(changed({"name": " Lost\xa0Property\t2"})).name == "Lost Property 2"


def test_stored_text_past_the_markdown_limits_exports_and_imports(cast, importer):
    night = Night(cast)
    deep_quote, scene = ">" * 11 + " deep", night.scene()
    Mission.objects.update(briefing=deep_quote, secret_notes=deep_quote)
    night.part(scene, "cast", cast_member=someone(cast, known=deep_quote).pk)
    for kind in ("words", "notes"):
        Part.objects.filter(pk=night.part(scene, kind, text="Flat").pk).update(text=deep_quote)
    imported = importer.bring_in(shared(cast.gm, night.mission))
    texts = [part.text or part.cast_member.known for part in imported.scenes.get().parts.all()]
    assert [imported.briefing, imported.secret_notes, *texts] == [deep_quote] * 5
    assert text(cast.gm.get("missions:run_sheet", imported.pk)).count(deep_quote) == 2
