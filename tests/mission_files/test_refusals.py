import json
from contextlib import suppress
from io import BytesIO
from random import Random
from zipfile import ZIP_BZIP2

import pytest
from PIL import Image

from characters.rules.refusal import Refusal
from ssq_site.mission_files import files, limits
from tests.cast import text
from tests.mission_files.parcels import Importer, changed, first_night, rows, zip_of

BARON, DRUM = "enemies.baron-argyle", "stages.the-drum"
SPIN, SOCK = f"{DRUM}.hazards.0", "gear.sock-of-pennies.design"


def with_entry(name, content):
    return zip_of(first_night() | {name: content})


def without(name):
    return zip_of({each: content for each, content in first_night().items() if each != name})


def one_bit_png(side):
    picture = BytesIO()
    Image.new("1", (side, side)).save(picture, "PNG")
    return picture.getvalue()


def many_vast_pictures():
    vast = one_bit_png(7900)
    return zip_of({n: c if n == "mission.json" else vast for n, c in first_night().items()})


def a_boss_with_a_crowd():
    crowd = {f"{BARON}.phases.0.brings": ["baron-argyle"] * 27}
    return changed(crowd | {"battles.finale.fighters": [{"enemy": "baron-argyle"}] * 60})


FILES = {
    "That file is empty": lambda: b"",
    "That is not a mission file, or it is damaged": lambda: b"Once upon a time",
    "cut short": lambda: changed({})[:5000],
    "it has no mission.json": lambda: zip_of({"word/document.xml": "<p/>"}),
    "several missions": lambda: with_entry("other/mission.json", "{}"),
    "needs portraits/mr-peg.webp, which is not": lambda: without("portraits/mr-peg.webp"),
    "pictures/the-note.webp: That file is not a picture": lambda: with_entry(
        "pictures/the-note.webp", "<svg/>"
    ),
    "not packed as an ordinary zip": lambda: zip_of(first_night(), ZIP_BZIP2),
    "unpacks to over 50 MB": lambda: with_entry("zeros", bytes(limits.FILE_BYTES)),
    "at most 4 MB of text": lambda: with_entry("mission.json", b" " * (limits.TEXT_BYTES + 1)),
    "over 64 megapixels": lambda: with_entry("pictures/the-note.webp", one_bit_png(8100)),
    "over 500 megapixels": many_vast_pictures,
    "come to over 1 MB": a_boss_with_a_crowd,
    "Line 2: this JSON is damaged": lambda: with_entry("mission.json", '{"format":\n,'),
    "nested too deeply": lambda: with_entry("mission.json", "[" * 100_000),
    "is not “ssq-mission”": lambda: with_entry("mission.json", "[]"),
}
VALUES = [
    ("format", "ssq-quester", "That is not a mission file"),
    ("version", 2, "ask your host to upgrade"),
    ("name", "", "The mission’s name is empty"),
    ("name", "x" * 81, "Keep this to 80 characters"),
    ("briefing", "a\x00", "briefing: This holds a broken character"),
    ("secret_notes", "x" * 50_001, "Keep this to 50000 characters"),
    ("breifing", "Hello", '"breifing" is not understood'),
    ("scenes", [{"title": "Again"}] * 101, "“scenes” has 101 entries, and must have at most 100"),
    ("scenes.0.parts.1.text", "x" * 4001, "Scene 1, part 2: The text: Keep this to 4000"),
    ("scenes.0.parts.1.kind", "song", "part 2: “kind” is “song”, which is none of its choices"),
    ("scenes.0.parts.2.picture", "../mission.json", "which is not in the file"),
    ("scenes.0.parts.3.person", "toad", "There is no “toad” in the file’s cast"),
    ("scenes.0.parts.7.terms.target", 0, "The target can be from 1 to 200"),
    ("scenes.0.parts.7.terms.rival", "Toad", "Only a contest has a rival"),
    ("scenes.0.parts.0", {"kind": "loot"}, "Give it some coins, EXP or gear"),
    ("scenes.0.parts.0", {"kind": "loot", "exp": 0.3}, "multiple of 0.5"),
    ("cast.mr-peg.known", "\ud83d", "broken character (U+D83D)"),
    ("cast.mr-peg.colour", '" onload="', "The colour can be one of"),
    (f"{BARON}.hp", 0, "(Baron Argyle): “hp” is 0, and must be at least 1."),
    (
        "enemies.dust-bunny.hp",
        10_000,
        "In enemy “dust-bunny” (Dust Bunny): “hp” is 10,000, and must be at most 9,999.",
    ),
    (f"{BARON}.levels.melee", 101, "(Baron Argyle): level “melee” is 101, and must be at most 100"),
    (f"{BARON}.levels.luck", 1, "“levels” cannot have the key “luck”"),
    (f"{BARON}.phases.0.at_health", 100, "“at_health” is 100, and must be at most 99"),
    (f"{BARON}.is_boss", "yes", "“is_boss” is “yes”, and must be true or false"),
    (BARON, {"name": "Baron"}, "Enemy “baron-argyle” (Baron) needs the field “hp”."),
    (f"{BARON}.portrait_url", "https://example.com/a.webp", "is not understood"),
    (f"{BARON}.quester_id", 1, "is not understood"),
    (f"{BARON}.figure", "../x", "no drawing called"),
    (f"{BARON}.moves.0.attack.speed", 0, "The Speed of Heel Turn can be from 1"),
    (f"{BARON}.moves.0.attack.name", "Ring the Bell", "already an attack called"),
    (f"{BARON}.phases.0.brings", ["moth"], "There is no “moth” in the file’s enemies"),
    (f"{SPIN}.first", 0, "The first tick of Spin Cycle"),
    (f"{SPIN}.move.attack.delivery.aim", "self", "The aim of Spin Cycle"),
    (f"{SPIN}.move.effects", [{"does": "explode"}], "no effect called 'explode'"),
    (f"{SOCK}.attack", None, "a weapon with no attack"),
    (f"{SOCK}.description", "x" * 4001, "Keep this to 4000"),
    ("battles.finale.stage", "moon", "There is no “moon” in the file’s stages"),
]


def refusal_of(cast, content):
    importer = Importer(cast.gm)
    before = rows()
    page = importer.send(content)
    assert page.status_code == 200
    assert {table for table, count in rows().items() if count != before[table]} <= {
        "accounts.Tally"
    }
    return text(page)


@pytest.mark.parametrize("message", FILES)
def test_a_bad_file_is_refused_and_changes_nothing(cast, message):
    assert message in refusal_of(cast, FILES[message]())


@pytest.mark.parametrize(("path", "value", "message"), VALUES, ids=[row[2] for row in VALUES])
def test_what_no_form_would_take_is_refused(cast, path, value, message):
    assert message in refusal_of(cast, changed({path: value}))


def test_a_campaigns_file_is_pointed_to_the_right_page(cast):
    campaign = zip_of({"manifest.json": json.dumps({"format": 1, "kind": "campaign"})})

    assert "use Import a campaign" in refusal_of(cast, campaign)


def test_no_damage_to_the_zip_is_more_than_a_refusal():
    least = json.dumps({"format": "ssq-mission", "version": 1, "name": "Tiny"})
    whole, dice = zip_of({"mission.json": least}), Random(0)
    names = set()
    for place in range(len(whole)):
        for byte in (0, 255, dice.randrange(256)):
            with suppress(Refusal):
                damaged = whole[:place] + bytes([byte]) + whole[place + 1 :]
                names.add(files.read(BytesIO(damaged)).contents.name)
    assert names == {"Tiny"}


def test_a_file_that_is_too_long_only_once_it_is_laid_out_is_refused_at_once(cast, monkeypatch):
    compact = json.dumps(json.loads(first_night()["mission.json"]), separators=(",", ":"))
    monkeypatch.setattr(limits, "TEXT_BYTES", len(compact))
    assert "MB of text" in text(Importer(cast.gm).send(with_entry("mission.json", compact)))
