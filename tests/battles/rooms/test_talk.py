import re
from uuid import uuid4

import pytest
from hypothesis import given
from hypothesis import strategies as st

from battles.rooms import reading
from battles.rooms.models import Room
from ssq_site.home.services import remove_member
from tests.battles.rooms.night import Night, png, someone
from tests.battles.rooms.strategies import LINES
from tests.cast import text
from tests.factories import AWKWARD_NAMES, QuesterFactory, fresh
from tests.races import race


def said(post):
    return post.kind, post.speaker, post.text


def test_each_speaks_as_their_usual_self_or_as_they_choose(cast, night):
    toad = someone(cast)
    for person, line, speaker, wanted in [
        (cast.owner, "Hi", "", ("say", "Brick", "Hi")),
        (cast.owner, "Hi", "ooc", ("ooc", "Owner", "Hi")),
        (cast.owner, "(brb)", "", ("ooc", "Owner", "brb")),
        (cast.owner, "/em waves", "", ("emote", "Brick", "waves")),
        (cast.gm, "Night falls.", "", ("narration", "The GM", "Night falls.")),
        (cast.gm, "Help!", f"cast-{toad.pk}", ("say", "Toad", "Help!")),
        (cast.gm, "/as toad /me bows", "", ("emote", "Toad", "bows")),
    ]:
        assert night.say(person, line, speaker=speaker) == ""
        assert said(night.last) == wanted


def test_a_player_cannot_speak_as_anyone_else(cast, night):
    assert "no longer speak" in night.say(cast.owner, "Hi", speaker=f"quester-{night.vega.pk}")
    assert "no longer speak" in night.say(cast.owner, "Hi", speaker="gm")
    assert "Only a GM" in night.say(cast.owner, "/as Vega hi")
    assert not night.last


@pytest.mark.parametrize(
    ("line", "name", "words"),
    [
        ("/as Guard Halt!", "Guard", "Halt!"),
        ("/as The Baker Buns!", "The Baker", "Buns!"),
        ("/as Old Toad: hello", "Old Toad", "hello"),
        ("/as Toad Guard: halt", "Toad Guard", "halt"),
        ("/as Toad, hello", "Toad", "hello"),
        ("/as Toad: run: now", "Toad", "run: now"),
    ],
)
def test_the_gm_makes_someone_up_on_the_spot(cast, night, line, name, words):
    someone(cast)
    night.say(cast.gm, line)
    assert said(night.last) == ("say", name, words)
    assert {each.name for each in cast.campaign.cast.all()} == {"Toad", name}
    assert name in text(cast.owner.get("rooms:cast", cast.campaign.pk))


def test_a_name_alone_switches_the_speaker_and_a_refused_line_makes_up_nobody(cast, night):
    assert re.search(r'value="cast-\d+" checked>Toad', night.say(cast.gm, "/as Toad"))
    assert "at most 100 dice" in night.say(cast.gm, "/as Yoshi q101")
    assert [each.name for each in cast.campaign.cast.all()] == ["Toad"]
    assert "Did you mean Toad?" in night.say(cast.gm, "/as Toadd hello")
    assert "checked>Old Man" in night.say(cast.gm, "/as Old Man")
    assert not night.last


def test_markdown_is_light_and_typed_html_stays_text(cast, night):
    night.say(
        cast.owner, "**Look**\n# 1 <script>x</script> https://example.org/map [x](javascript:1)"
    )
    page = cast.fellow.get("missions:room", night.mission.pk).content.decode()
    assert "<strong>Look</strong><br />\n# 1 &lt;script&gt;" in page
    assert '<a href="https://example.org/map" rel="nofollow noreferrer">' in page
    assert 'href="javascript' not in page


def test_rolls_show_in_place_with_the_sheets_pool_and_a_verdict(cast, night, dice):
    dice.will_score((8, 3))
    night.say(cast.owner, "I leap [[q athletics double jump vs 2]] across")
    page = night.page(cast.spectator)
    assert "I leap <mark>Athletics: 3 successes</mark> across" in page
    assert "+2 Double Jump specialty" in page
    assert "Against 2: Passed, margin 1" in page
    assert "Only a Quester has Will" in night.say(cast.gm, "q will")


@pytest.mark.parametrize("name", AWKWARD_NAMES)
def test_any_name_can_be_whispered_to(cast, night, name):
    QuesterFactory(member=cast.fellow.member, name=name)
    assert night.say(cast.owner, f"/w {name} psst") == ""
    assert (night.last.told_to, night.last.text) == (name, "psst")


@pytest.mark.parametrize(
    "line",
    [
        "/w Vgea psst",
        "/w",
        "/w Vega",
        "/whisper nobody hi",
        "/ww Vega hi",
        "/w@gm psst",
        "/w:Vega psst",
        "(/w gm psst)",
        "/me /w gm psst",
        "\\w gm psst",
    ],
)
def test_a_whisper_that_goes_wrong_is_never_sent_to_all(cast, night, line):
    assert "error" in night.say(cast.owner, line)
    assert not night.last


def test_a_name_that_two_people_go_by_is_refused(cast, night):
    QuesterFactory(member=cast.gm.member, name="Vega")
    assert "Nothing was sent" in night.say(cast.owner, "/w Vega psst")


def test_a_post_that_is_sent_twice_appears_once_and_rolls_once(cast, night, dice):
    key = uuid4()
    for speaker in ("", "ooc"):
        assert night.say(cast.owner, "Hup! q3", key=key, speaker=speaker) == ""
    assert (night.room.posts.count(), dice.rolled) == (1, 3)


@pytest.mark.django_db(transaction=True)
def test_posts_sent_at_once_each_get_a_place(cast):
    night, key = Night(cast), uuid4()
    people = (cast.owner, cast.owner, cast.gm, cast.fellow)
    race(*(lambda p=person: night.say(p, f"I am {p.user}", key=key) for person in people))
    assert sorted(night.room.posts.values_list("number", flat=True)) == [1, 2, 3]


def test_too_long_a_post_names_the_limit_and_is_kept_without_scripts(cast, night):
    response = cast.owner.post("rooms:say", night.room.pk, text="x" * 4001)
    assert "Keep this to 4000 characters: it has 4001." in text(response)
    assert "x" * 4001 + "</textarea>" in text(response)


def test_words_change_and_go_but_a_roll_stays(cast, night, dice):
    dice.will_roll(1, 2, 3)
    night.say(cast.owner, "I fumble q3")
    rolls, seen = night.last.rolls, night.version
    night.do(cast.owner, "options", 1, text="I triumph q9")
    assert (night.last.text, night.last.rolls) == ("I triumph q9", rolls)
    assert "I triumph q9" in text(night.get(cast.fellow, "poll", version=seen))
    night.do(cast.gm, "options", 1, text="I triumph, a little")
    assert "edited by the GM" in night.page(cast.fellow)
    for _ in range(2):
        night.do(cast.owner, "delete", 1)
    page = night.page(cast.fellow)
    assert "triumph" not in page
    assert "words deleted" in page
    assert "0 successes" in page
    assert "has been deleted" in night.do(cast.owner, "options", 1, text="Back")


def test_an_open_page_is_told_of_a_deleted_post(cast, night):
    night.say(cast.owner, "Oops")
    night.do(cast.gm, "delete", 1)
    update = text(night.get(cast.fellow, "poll", version=1))
    assert 'data-number="1" hidden>' in update
    assert "Oops" not in update
    assert "post-1" not in night.page(cast.fellow)


def numbers(page):
    return [int(number) for number in re.findall(r'data-number="(\d+)"', page)]


def test_paging_back_reaches_every_post_and_a_link_any(cast, night, monkeypatch):
    monkeypatch.setattr(reading, "PAGE", 4)
    for number in range(11):
        night.say(cast.owner, f"Line {number}")
    page = night.page(cast.fellow)
    found = numbers(page)
    while earlier := re.search(r'hx-get="(\S+before=\d+)"', page):
        page = text(cast.fellow.client.get(earlier[1], headers={"HX-Request": "true"}))
        found += numbers(page)
    assert found == list(range(11, 0, -1))
    linked = text(night.get(cast.spectator, "post", 3))
    assert numbers(linked) == [5, 4, 3, 2]
    assert "posts/6/#post-6" in linked
    assert numbers(text(night.get(cast.fellow, "poll", version=1))) == [11, 10, 9, 8]


def test_search_finds_words_and_names_however_they_are_typed(cast, night):
    for person, line in [(cast.owner, "L’ÉCLAIR is 100% mine"), (cast.fellow, "Mine (too")]:
        night.say(person, line)
    for search, wanted in [("l'éclair", [1]), ("mine", [2, 1]), ("vega MINE", [2]), ("(", [2])]:
        assert numbers(text(night.get(cast.gm, "posts", search=search))) == wanted
    assert "broken character" in text(night.get(cast.gm, "posts", search="\x00"))


def test_posts_outlast_a_rename_a_removal_and_a_deleted_speaker(cast, night):
    cast.gm.post("rooms:add_to_cast", cast.campaign.pk, name="Toad", colour="red", picture=png())
    toad = cast.campaign.cast.get()
    night.say(cast.gm, "/as Toad Hello")
    night.say(cast.fellow, "Hello")
    assert toad.portrait_url in night.page(cast.owner)
    cast.gm.post("rooms:delete_from_cast", cast.campaign.pk, toad.pk)
    cast.campaign.questers.filter(name="Vega").update(name="Altair")
    remove_member(cast.fellow.member)
    assert [post.speaker for post in night.room.posts.all()] == ["Vega", "Toad"]
    assert not cast.campaign.portraits.exists()
    assert night.get(cast.fellow, "poll").status_code == 404


def test_a_portrait_of_the_cast_is_kept_when_others_are_swept(cast, night):
    where = cast.campaign.pk
    cast.gm.post("rooms:add_to_cast", where, name="Toad", colour="red", picture=png())
    cast.gm.post("rooms:add_to_cast", where, name="Yoshi", colour="red", picture=png())
    toad, yoshi = cast.campaign.cast.all()
    edit = {"name": "Yoshi", "colour": "red", "version": 1, "drops_picture": "on"}
    cast.gm.post("rooms:edit_cast", where, yoshi.pk, **edit)
    assert [portrait.pk for portrait in cast.campaign.portraits.all()] == [toad.portrait_id]
    refused = cast.gm.post("rooms:edit_cast", where, yoshi.pk, **edit | {"name": "TOAD"})
    assert "The cast already has TOAD" in text(refused)


def test_the_room_in_play_is_the_last_open_mission_to_be_played(cast, night):
    def in_play():
        return cast.owner.get("rooms:in_play", cast.campaign.pk).url

    assert in_play() == f"/campaigns/{cast.campaign.pk}/stadium/"
    night.say(cast.gm, "/w Brick Ready?")
    night.say(cast.gm, "(Is Friday good?)")
    night.say(cast.owner, "I am ready.")
    assert "stadium" in in_play()
    night.say(cast.gm, "We begin.")
    assert in_play() == f"/missions/{night.mission.pk}/room/"
    home = text(cast.owner.get("home:campaign", cast.campaign.pk))
    assert home.index("In play") < home.index("The party")
    assert "/tests/" not in home
    assert "/dice/" not in home


def test_a_tap_on_the_sheet_rolls_into_the_room_that_it_is_in(cast, night):
    stadium = Room.objects.of(cast.campaign.pk)
    night.say(cast.gm, "We begin.")
    night.post(cast.owner, "rooms:roll", night.brick.pk, roll="will", room=stadium.pk)
    assert "Rolled in" in night.post(cast.owner, "rooms:roll", night.brick.pk, roll="hide")
    assert stadium.posts.get().rolls[0].gist == "Will: 0 successes"
    assert night.last.rolls[0].gist == "Hide: 0 successes"


def test_the_shop_leads_back(cast, night):
    shop = cast.owner.client.get(night.get(cast.owner, "shop").url, follow=True)
    assert f'href="{night.room.get_absolute_url()}">← Back to Hall of Mirrors' in text(shop)


def test_a_replaced_link_stops_working(cast, night):
    cast.gm.post("rooms:replace_link", night.room.pk, night.room.spectator_token)
    assert night.get(cast.spectator, "poll").status_code == 404
    assert cast.spectator.client.get(fresh(night.room).spectator_url).status_code == 200


def test_those_who_wait_in_the_stadium_are_shown_the_way_to_a_mission_that_begins(
    cast, night, django_capture_on_commit_callbacks
):
    stadium = Room.objects.of(cast.campaign.pk)
    with django_capture_on_commit_callbacks(execute=True):
        night.say(cast.gm, "It was a dark night.")

    update = text(cast.owner.get("rooms:poll", stadium.pk, version=stadium.version))
    assert f'href="{night.room.get_absolute_url()}">Go to the mission' in update
    assert night.mission.name not in text(cast.spectator.client.get(stadium.spectator_url))


@given(st.lists(st.sampled_from(["/w ", "/as ", "/secret ", "gm ", "Vega ", "Toad: "])), LINES)
def test_any_line_is_posted_or_refused(cast, night, commands, rest):
    last = night.last
    feedback = night.say(cast.gm, "".join(commands) + rest)
    assert feedback or night.last != last
    assert night.get(cast.gm, "poll", version=night.version - 1).status_code == 200
