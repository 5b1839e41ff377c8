"""Archiving a campaign, and bringing it back. test_closed_routes.py tries every address."""

from http import HTTPStatus

import pytest

from battles.log import writer
from battles.rooms.unread import unread
from battles.ticks.engine import commands
from characters.rules.refusal import Refusal
from ssq_site.campaigns import notices
from ssq_site.campaigns import services as campaigns
from ssq_site.campaigns.models import Webhook
from ssq_site.home import archiving
from ssq_site.hosting import demo
from ssq_site.jobs.models import Job
from tests.battles.arena.matches import Match
from tests.battles.rooms.night import Night
from tests.battles.ticks.table import Table
from tests.battles.waiting import is_awaited, time_passes
from tests.cast import Person, text
from tests.factories import CampaignFactory, fresh, sender
from tests.races import race
from tests.transfer.files import exported, imported

BANNER = "You can read this campaign, but not change it."


def archive(cast):
    return text(cast.gm.post("home:archive", cast.campaign.pk, follow=True))


def bring_back(cast, by=None):
    return text((by or cast.gm).post("home:bring_back", cast.campaign.pk, follow=True))


def test_its_pages_say_so_and_offer_only_a_gm_the_way_back(cast):
    table, night = Table(cast), Night(cast)
    assert "Bring it back" in archive(cast)
    home = text(cast.fellow.get("home:campaign", cast.campaign.pk))
    assert "Read the journal" in home
    for page in (home, text(table.get(cast.owner)), night.page(cast.owner)):
        assert BANNER in page
        assert "Bring it back" not in page


def test_it_is_folded_away_and_counts_no_turns_or_posts(cast):
    Table(cast)
    Night(cast).say(cast.gm, "Anyone there?")
    assert is_awaited(cast.owner)
    assert unread([cast.owner.member])
    archive(cast)
    in_play, _, folded = text(cast.owner.get("home:front")).partition("Archived (1)")
    assert "Subspace" in folded
    assert "Subspace" not in in_play
    assert not unread([cast.owner.member])
    bring_back(cast)
    front = text(cast.owner.get("home:front"))
    assert ("Waiting for you" in front, "Unread" in front, "Archived" in front) == (
        True,
        True,
        False,
    )


def test_a_refused_form_keeps_its_text_and_can_be_sent_again(cast):
    archive(cast)
    typed = {"name": "Subspace", "pitch": "A <b>long</b> story", "version": 1}
    refused = cast.gm.post("campaigns:edit", cast.campaign.pk, **typed)
    assert refused.status_code == HTTPStatus.LOCKED
    assert "Subspace is archived, so nothing was changed." in text(refused)
    assert "A &lt;b&gt;long&lt;/b&gt; story</textarea>" in refused.content.decode()
    bring_back(cast)
    again = {field.name: field.value() for field in refused.context["form"]}
    cast.gm.post("campaigns:edit", cast.campaign.pk, **again)
    assert fresh(cast.campaign).pitch == typed["pitch"]


def test_a_live_page_is_told_why(cast):
    night = Night(cast)
    archive(cast)
    refused = cast.owner.post("rooms:say", night.room.pk, htmx=True, text="Hello")
    assert (refused.status_code, text(refused)) == (
        HTTPStatus.LOCKED,
        "Subspace is archived, so nothing was changed. A GM can bring it back.",
    )


def test_the_computer_stops_and_goes_on_when_any_gm_brings_it_back(cast):
    table = Table(cast, first="Goomba")
    table.post(cast.gm, "hand_over", fighters=table["Goomba"].id, is_computer="on")
    campaigns.set_role(cast.fellow.member, is_gm=True)
    archive(cast)
    version = fresh(table.battle).version
    time_passes()
    assert (fresh(table.battle).version, Job.objects.count()) == (version, 0)
    assert "Subspace is back in play." in bring_back(cast, by=cast.fellow)
    time_passes()
    assert table.battle.entries.last().author == "The computer"


def test_a_timer_stops_and_waits_for_the_gm_afterwards(cast):
    table = Table(cast)
    table.post(cast.gm, "set_timer", seconds=30)
    archive(cast)
    assert (fresh(table.battle).deadline, time_passes()) == (None, 0)
    assert "stays paused until you resume it: Duel." in bring_back(cast)
    assert fresh(table.battle).is_paused


def test_only_the_battles_that_it_paused_are_resumed(cast):
    paused, prepared, match = Table(cast), Table(cast, start=False), Match(cast)
    archive(cast)
    bring_back(cast)
    paused.post(cast.gm, "pause", is_paused="true")
    archive(cast)
    battles = paused.battle, prepared.battle, match.battle
    assert [fresh(battle).is_paused for battle in battles] == [True, False, True]
    bring_back(cast)
    assert [fresh(battle).is_paused for battle in battles] == [True, False, False]


def test_a_second_tap_changes_nothing(cast):
    table = Table(cast)
    for step in (archive, archive, bring_back, bring_back):
        step(cast)
    assert [str(news) for news in cast.campaign.news.all()[:2]] == [
        "The GM brought the campaign back.",
        "The GM archived the campaign.",
    ]
    assert table.log(cast.gm).count("resumes the battle") == 1


@pytest.mark.parametrize("route", ["home:archive", "home:delete"])
def test_no_notice_goes_out_not_even_one_that_was_waiting(cast, monkeypatch, route):
    posts = []
    monkeypatch.setattr(notices.discord, "post", lambda url, content, site: posts.append(content))
    Webhook.objects.create(campaign=cast.campaign, url="hook", site="http://table")
    notices.send(cast.campaign, None, "Heard", "/")
    time_passes()
    notices.send(cast.campaign, None, "Waiting", "/")
    cast.gm.post(route, cast.campaign.pk)
    notices.send(cast.campaign, None, "Late", "/")
    time_passes()
    assert [post.split()[0] for post in posts] == ["Heard"]


def test_the_invitation_waits_until_it_is_back(cast):
    link = "campaigns:join", cast.campaign.invitation
    member = cast.owner
    archive(cast)
    assert "takes no new members" in text(cast.outsider.post(*link))
    assert member.get(*link).url == cast.campaign.get_absolute_url()
    bring_back(cast)
    cast.outsider.post(*link)
    assert cast.campaign.members.filter(user=cast.outsider.user).exists()


def test_a_player_can_still_leave(cast):
    member = cast.owner.member
    archive(cast)
    cast.owner.post("home:remove_member", cast.campaign.pk, member.pk)
    assert not cast.owner.user.memberships.exists()


def test_a_quester_can_be_copied_out_of_it_but_not_into_it(cast):
    quester, sequel = cast.quester, CampaignFactory(gm=cast.owner.user)
    archive(cast)
    refused = cast.owner.post("characters:copy", quester.pk, member=cast.owner.member.pk)
    assert "An archived one takes no new Quester." in text(refused)
    cast.owner.post("characters:copy", quester.pk, member=sequel.members.get().pk)
    assert (cast.campaign.questers.count(), sequel.questers.count()) == (1, 1)


def test_its_download_is_imported_in_play(cast):
    archive(cast)
    assert imported(cast.outsider, exported(cast)).is_in_play


def test_the_demo_is_back_for_its_next_visitor(db, settings):
    settings.DEMO = True
    campaign = demo.set_up()
    gm = Person(campaign.founder.user)
    gm.post("home:archive", campaign.pk)
    gm.post("home:delete", campaign.pk)
    assert fresh(campaign).deleted_at
    Person().get("hosting:demo")
    assert fresh(campaign).is_in_play


def test_a_start_that_passed_its_access_check_before_archiving_is_paused(cast):
    table = Table(cast, start=False)
    archive(cast)

    table.send(commands.CallInitiative())

    assert table.battle.is_paused
    assert not table.battle.awaited.exists()
    bring_back(cast)
    assert not fresh(table.battle).is_paused


def test_a_resume_that_passed_its_access_check_before_archiving_is_refused(cast):
    table = Table(cast)
    archive(cast)

    with pytest.raises(Refusal, match="stays paused"):
        writer.set_paused(table.battle, sender(), is_paused=False)

    assert fresh(table.battle).is_paused


@pytest.mark.django_db(transaction=True)
def test_a_battle_that_starts_concurrently_with_archiving_is_paused(cast):
    table = Table(cast, start=False)

    race(lambda: archiving.archive(cast.gm.member), lambda: table.send(commands.CallInitiative()))

    assert fresh(table.battle).is_paused
