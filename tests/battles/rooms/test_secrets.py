"""Secrets are planted, and then sought everywhere that another player or a spectator can look."""

import gzip
import re

import pytest

from battles.missions import chapters
from battles.rooms.models import Handout
from battles.rooms.unread import unread
from ssq_site.campaigns.models import Webhook
from ssq_site.jobs.models import Job
from tests.battles.rooms.night import png, someone
from tests.battles.ticks.table import Table
from tests.cast import Person, text
from tests.factories import MemberFactory

TARGET = 137


@pytest.fixture
def planted(cast, night):
    """Every secret has "hush" in it. Those that the owner may read have "hush-brick"."""
    Webhook.objects.create(campaign=cast.campaign, topics=Webhook.Topic.values, site="http://x")
    night.say(cast.gm, "Night falls.")
    night.say(cast.gm, "/w Brick hush-brick-1 @Vega q5")
    night.say(cast.owner, "/w gm hush-brick-2")
    night.say(cast.gm, "/secret hush-1")
    night.say(cast.gm, "/as Hush-brick-3 /w Brick hello")
    someone(cast, "Toad", known="Short.", secret_notes="hush-2", is_met=True)
    spy = someone(cast, "Hush-3", known="hush-4")
    scene = night.scene("hush-5")
    for kind, data in [
        ("words", {"text": "hush-6"}),
        ("notes", {"text": "hush-7"}),
        ("picture", {"picture": png(), "text": "hush-8"}),
        ("cast", {"cast_member": spy.pk}),
    ]:
        night.part(scene, kind, **data)
    for kind, data in [
        ("picture", {"picture": png(), "text": "hush-brick-4"}),
        ("test", {"ability": "will", "target": 1, "purpose": "hush-brick-5"}),
        ("trap", {"text": "hush-brick-6", "damage": 1}),
        ("loot", {"text": "hush-brick-7", "coins": 1}),
    ]:
        assert night.reveal(night.part(scene, kind, **data), night.brick, is_private="true") == ""
    for manner in ("hidden", "secret"):
        test = night.call(night.brick, night.vega, target=TARGET, manner=manner)
        night.roll(cast.owner, test, night.brick)
    return night


def everything_seen_by(night, person):
    cast, where = night.cast, night.cast.campaign.pk
    pages = [night.get(person, "poll", version=v) for v in range(night.version)]
    pages += [night.get(person, "posts", search=word) for word in ("", "hus", "brick")]
    for number in night.room.posts.values_list("number", flat=True):
        pages += [night.get(person, page, number) for page in ("post", "picture")]
        if person.user:
            pages.append(night.get(person, "options", number))
    if person.user:
        pages += [night.get(person, page) for page in ("sheet", "cast_in_room")]
        pages += [person.get("home:front"), person.get("missions:mission", night.mission.pk)]
        pages += [person.get("rooms:handout", where, each.pk) for each in Handout.objects.all()]
        pages.append(person.get("characters:history", cast.quester.pk))
        for name in ("tests", "results", "asked", "feed"):
            pages.append(person.get(f"missions:{name}", where))
        pages += [person.get(name, where) for name in ("home:campaign", "rooms:cast")]
    else:
        pages.append(night.get(person, "screen"))
    pictures = sum(page.get("Content-Type") == "image/webp" for page in pages)
    words = [text(page) for page in pages if page.get("Content-Type") != "image/webp"]
    return " ".join([night.page(person), *words]), pictures


def secrets_in(words):
    found = set(re.findall(r"hush[-a-z]*-\d", words.lower()))
    return found | set(re.findall(rf"Needs {TARGET}|{TARGET} short", words))


@pytest.mark.parametrize("role", ["fellow", "spectator"])
def test_no_other_player_and_no_spectator_finds_any(cast, planted, role):
    words, pictures = everything_seen_by(planted, getattr(cast, role))
    assert "Night falls." in words
    assert (secrets_in(words), pictures) == (set(), 0)
    assert "to pass" not in words


def test_a_player_finds_their_own_and_the_gm_all(cast, planted):
    words, pictures = everything_seen_by(planted, cast.owner)
    assert (secrets_in(words), pictures) == ({f"hush-brick-{n}" for n in range(1, 8)}, 1)
    words, _ = everything_seen_by(planted, cast.gm)
    words += text(cast.gm.get("missions:run_sheet", planted.mission.pk))
    assert {f"Needs {TARGET}", *(f"hush-{n}" for n in range(1, 9))} <= secrets_in(words)


def test_no_count_chapter_or_webhook_has_any(cast, planted):
    assert [(each.posts, each.mentions) for each in unread([cast.fellow.member])] == [(3, 2)]
    _, chapter, is_last = chapters.draft(planted.mission)
    assert is_last
    assert chapter == "Night falls.\n\n*Athletics test. Brick failed.*"
    notices = " ".join(job.arguments["content"] for job in Job.objects.all())
    assert "has posted" in notices
    assert not secrets_in(notices)


def test_a_secret_result_shows_no_dice_until_the_gm_shows_it(cast, night, dice):
    test = night.call(night.brick, manner="secret")
    dice.will_score((6, 5))
    night.roll(cast.owner, test, night.brick)
    assert "Rolled" in night.page(cast.owner)
    assert not re.search(r"5 successes|Passed|passed|worth-", night.page(cast.owner))
    assert "Passed, margin 3" in night.page(cast.gm)
    seen = night.version
    night.post(cast.gm, "missions:open_test", test.pk)
    assert "Passed, margin 3" in text(night.get(cast.owner, "poll", version=seen))


@pytest.mark.parametrize("encoding", ["", "gzip"])
def test_a_whisper_in_a_battle_reaches_its_hearer_and_the_gm(cast, night, encoding):
    table = Table(cast, party=[night.brick, night.vega], first="Goomba")
    seen, bystander = table.battle.version, MemberFactory(campaign=cast.campaign)
    assert table.say(cast.owner, "/w Vega hush-1 q2") == table.say(cast.owner, "/w gm hush-2") == ""

    def heard(person):
        person.client.defaults["HTTP_ACCEPT_ENCODING"] = encoding
        update = table.get(person, "poll", version=seen)
        content = gzip.decompress(update.content) if encoding else update.content
        person.client.defaults.clear()
        pages = [text(table.get(person, page, at=99)) for page in ("live", "replay", "download")]
        assert all(secrets_in(page) == secrets_in(content.decode()) for page in pages)
        return secrets_in(content.decode())

    assert heard(cast.fellow) == {"hush-1"}
    assert heard(cast.owner) == heard(cast.gm) == {"hush-1", "hush-2"}
    assert heard(cast.spectator) == heard(Person(bystander.user, bystander)) == set()


MISPLACED_WHISPERS = [
    "I nod. /w gm hush-1",
    "I nod.\n/w gm hush-1",
    "I nod./w gm hush-1",
    "I nod/w gm hush-1",
    "I nod. " * 60 + "/W Nobody hush-1",
    "/wVega: hush-1",
    "/wvega: hush-1",
    "I nod. /wvega hush-1",
    "I nod. /wveag hush-1",
    "I nod. /wMoth hush-1",
    "I nod. /whipser gm hush-1",
    "I nod. / w gm hush-1",
    "I nod. \\w gm hush-1",
    "I nod. /\u200bw gm hush-1",
    "うなずく／ｗ gm hush-1",
    "I nod. /msg Vega hush-1",
    "It opens. /secret hush-1",
    "!w gm hush-1",
    ".w Vega hush-1",
    "?w gm hush-1",
    "w/ gm hush-1",
    "w gm hush-1",
    "whisper DM: hush-1",
    "q5 /w gm hush-1",
    "/me nods (/w gm hush-1)",
    "/as Brick I nod. /w gm hush-1",
    "/w Vega Hello. /w gm hush-1",
    "/idle /w gm hush-1",
    "See https://example.org/map /w gm hush-1",
]


def test_a_misplaced_whisper_is_refused_in_a_room_in_an_edit_and_in_a_battle(cast, night):
    table = Table(cast, party=[night.brick, night.vega])
    night.say(cast.owner, "Night falls.")
    number = night.last.number
    for line in MISPLACED_WHISPERS:
        assert "looks like a whisper" in night.say(cast.owner, line), line
        assert "looks like a whisper" in table.say(cast.owner, line), line
        editor = night.do(cast.owner, "options", number, text=line)
        assert "looks like a whisper" in editor, line
        assert "hush-1</textarea>" in editor.replace(")", "")
    for person in (cast.fellow, cast.spectator):
        words, _ = everything_seen_by(night, person)
        assert "Night falls." in words
        assert secrets_in(words + text(table.get(person))) == set()


def test_a_scenes_narration_with_a_whisper_is_not_revealed(cast, night):
    part = night.part(night.scene(), "words", text="It opens.\n/w Brick hush-1")
    assert "looks like a whisper" in night.reveal(part)
    assert not secrets_in(night.page(cast.fellow))


@pytest.mark.parametrize(
    "line",
    [
        "Fight and/or flee, w/ Vega or w/o",
        "It is b/w Vega and me",
        "win/win, he/she/we, win / lose, GM/DM",
        "https://en.wikipedia.org/w/index.php?a=/w",
        "example.org/w/vega",
        "Type `/w gm psst` to whisper",
        "Good luck /wave",
        "Sure /s",
        "Run! We lost Vega",
    ],
)
def test_ordinary_talk_is_not_taken_for_a_whisper(cast, night, line):
    assert night.say(cast.owner, line) == ""
    assert (night.last.text, night.last.is_private) == (line, False)
