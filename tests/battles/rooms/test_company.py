"""Who is here, and what waits for those who are not."""

from datetime import timedelta

import pytest
from django.db.models import F

from battles.rooms.unread import unread
from ssq_site.campaigns.models import Webhook
from ssq_site.jobs.models import Job
from ssq_site.live import versions
from ssq_site.live.models import Presence
from tests.battles.ticks.table import Table
from tests.cast import text
from tests.factories import MemberFactory, fresh


@pytest.fixture(autouse=True)
def _no_remembered_versions(monkeypatch):
    monkeypatch.setattr(versions, "FRESH_SECONDS", 0)


def company(night, person):
    return text(night.get(person, "poll", version=night.version, company=-1))


def test_here_away_typing_and_gone(cast, night):
    for person, state in [(cast.gm, "here"), (cast.owner, "typing"), (cast.fellow, "away")]:
        night.do(person, "here", state=state, tab=1)
    assert "Owner is typing…" in company(night, cast.gm)
    assert "Away: Fellow" in company(night, cast.gm)
    night.do(cast.fellow, "here", state="here", tab=2)
    assert "Here: The GM, Fellow" in company(night, cast.owner)
    assert company(night, cast.spectator) == ""

    Presence.objects.update(until=F("until") - timedelta(minutes=2))
    night.do(cast.gm, "here", state="here", tab=1)
    assert "Nobody else is here" in company(night, cast.gm)


def test_the_quiet_poll_costs_the_same_and_wakes_only_for_a_change(
    cast, night, monkeypatch, django_assert_num_queries
):
    night.do(cast.owner, "here", state="here")
    sent = {"version": night.version, "company": fresh(night.room).company}
    sent["ticket"] = night.get(cast.gm, "poll", **sent)["Room-Ticket"]
    night.do(cast.owner, "here", state="here")
    for name, value in {"FRESH_SECONDS": 60, "_asked_at": {}, "_last_read": (0.0, {})}.items():
        monkeypatch.setattr(versions, name, value)
    with django_assert_num_queries(1):
        assert night.get(cast.gm, "poll", **sent).status_code == 204
    night.do(cast.owner, "here", state="typing")
    monkeypatch.setattr(versions, "FRESH_SECONDS", 0)
    assert "typing" in text(night.get(cast.gm, "poll", **sent))


def test_a_battle_shows_who_is_here_and_offers_only_the_gm_a_stand_in(cast, dice):
    table = Table(cast)
    cast.fellow.post("battles:here", table.battle.pk, state="here")
    update = table.get(cast.gm, "poll", version=table.battle.version, company=-1)
    assert "Here: Fellow" in text(update)
    assert f'data-if-gone="{cast.owner.user.pk}"' in text(table.get(cast.gm))
    assert "stand in" not in text(table.get(cast.owner)) + text(table.get(cast.fellow))


def counts(person):
    return [(each.posts, each.mentions) for each in unread([person.member])]


def test_unread_posts_and_mentions_wait_on_the_front_page_until_read(cast, night):
    night.say(cast.gm, "Night falls.")
    night.say(cast.gm, "@brick, what now? Write to me@Vega.example")
    night.say(cast.gm, "/w Brick Hush.")
    assert (counts(cast.owner), counts(cast.fellow), counts(cast.gm)) == ([(3, 2)], [(2, 0)], [])
    front = text(cast.owner.get("home:front"))
    assert "<title>(3) Your campaigns" in front.replace("<title> ", "<title>")
    assert "2 for you" in front

    for read in (2, 1):
        night.do(cast.owner, "here", read=read)
    assert counts(cast.owner) == [(1, 1)]
    page = night.page(cast.owner)
    assert page.index("Hush.") < page.index('id="stopped"') < page.index("what now")
    night.do(cast.owner, "here", read=999)
    night.say(cast.fellow, "@all Ready? And you, @GM?")
    assert counts(cast.owner) == counts(cast.gm) == [(1, 1)]
    assert unread([MemberFactory(campaign=cast.campaign)]) == []


def notices():
    return [job.arguments["content"] for job in Job.objects.order_by("pk")]


def test_discord_hears_of_a_post_after_a_lull_and_of_a_mention_of_someone_absent(cast, night):
    Webhook.objects.create(campaign=cast.campaign, topics=["posts", "mentions"], site="http://x")
    night.do(cast.fellow, "here", state="here")
    for line in ("Night falls.", "@Vega Look out!", "@Brick Look out!"):
        night.say(cast.gm, line)
    night.room.posts.update(created_at=F("created_at") - timedelta(hours=1))
    night.say(cast.owner, "I duck.")
    assert [notice.splitlines()[0].partition(": ")[2] for notice in notices()] == [
        "The GM has posted.",
        "The GM is waiting for an answer. Over to Owner.",
        "Brick has posted.",
    ]


def test_discord_hears_nothing_of_rooms_unless_it_is_wanted(cast, night):
    Webhook.objects.create(campaign=cast.campaign, topics=["turns", "results"], site="http://x")
    night.say(cast.gm, "@Brick Look out!")
    assert notices() == []


def test_someone_far_behind_is_told_roughly_how_far_and_from_where(cast, night, monkeypatch):
    monkeypatch.setattr("battles.rooms.unread.MOST_POSTS", 2)
    for number in range(5):
        night.say(cast.gm, f"Word {number}")
    (news,) = unread([cast.owner.member])
    assert (news.how_many, news.first) == ("2+", night.room.posts.get(text="Word 0").number)
    assert "(2+) Your campaigns" in text(cast.owner.get("home:front"))
