"""Deleting a campaign, and restoring it. test_closed_routes.py tries every address."""

import time
from datetime import timedelta

import pytest
from django.db.models import F

from ssq_site.campaigns import services as campaigns
from ssq_site.campaigns.models import Campaign
from ssq_site.jobs.models import Job
from ssq_site.jobs.queue import run_due
from ssq_site.live import tickets, versions
from tests.accounts.people import PASSWORD
from tests.battles.rooms.night import Night
from tests.battles.ticks.table import Table
from tests.battles.waiting import is_awaited, time_passes
from tests.cast import text
from tests.factories import fresh
from tests.transfer.files import live_in


def delete(cast, by=None):
    return text((by or cast.gm).post("home:delete", cast.campaign.pk, follow=True))


def restore(cast, by=None):
    return text((by or cast.gm).post("home:restore", cast.campaign.pk, follow=True))


def days_pass(days):
    Campaign.objects.update(deleted_at=F("deleted_at") - timedelta(days))
    Job.objects.update(due_at=F("due_at") - timedelta(days))


def exists(cast):
    return Campaign.objects.filter(pk=cast.campaign.pk).exists()


def test_the_question_names_what_goes_and_offers_the_download(cast):
    Table(cast)
    Night(cast).say(cast.gm, "Hello")
    page = text(cast.gm.get("home:delete", cast.campaign.pk))
    for words in (
        "2 Questers",
        "1 mission",
        "1 battle",
        "you, Owner, Fellow",
        "30 days",
    ):
        assert words in page
    assert "Download the campaign" in page
    assert fresh(cast.campaign).is_in_play


def test_only_its_founder_sees_it_and_can_restore_it(cast):
    Table(cast)
    campaigns.set_role(cast.fellow.member, is_gm=True)
    assert "Only this campaign’s founder" in delete(cast, by=cast.fellow)
    front = delete(cast)
    erased_at = fresh(cast.campaign).deleted_at + timedelta(days=30)
    assert f"{erased_at:%d %b %Y}" in front
    assert "Restore Subspace" in front
    for other in (cast.owner, cast.fellow):
        assert "Subspace" not in text(other.get("home:front"))
    assert cast.fellow.post("home:restore", cast.campaign.pk).status_code == 404
    assert "Subspace is restored." in restore(cast)
    assert is_awaited(cast.owner)


def test_a_second_tap_changes_nothing(cast):
    delete(cast)
    when = fresh(cast.campaign).deleted_at
    assert "Subspace is deleted." in delete(cast)
    assert (fresh(cast.campaign).deleted_at, Job.objects.count()) == (when, 1)
    restore(cast)
    assert "Subspace is restored." in restore(cast)
    assert (cast.campaign.news.count(), Job.objects.count()) == (1, 0)


def test_it_is_erased_after_thirty_days_and_no_other_is(cast):
    live_in(cast)
    other = cast.outsider.member.campaign
    delete(cast)
    days_pass(29)
    run_due()
    assert exists(cast)
    days_pass(1)
    run_due()
    assert list(Campaign.objects.all()) == [other]


def test_deleting_it_again_starts_the_thirty_days_afresh(cast):
    delete(cast)
    days_pass(20)
    restore(cast)
    delete(cast)
    days_pass(20)
    run_due()
    assert exists(cast)
    days_pass(10)
    run_due()
    assert not exists(cast)


def test_a_job_that_runs_early_erases_nothing(cast):
    delete(cast)
    assert time_passes() == 1
    assert "Subspace is restored." in restore(cast)


def test_it_cannot_be_restored_while_the_job_is_late_or_half_done(cast):
    delete(cast)
    days_pass(30)
    assert "Subspace" not in text(cast.gm.get("home:front")).partition("Your campaigns</h1>")[2]
    assert "It is too late" in restore(cast)
    assert fresh(cast.campaign).deleted_at


def test_an_archived_one_is_restored_as_archived(cast):
    table = Table(cast)
    cast.gm.post("home:archive", cast.campaign.pk)
    assert "Archived (1)" not in delete(cast)
    assert "Bring it back" in restore(cast)
    assert fresh(table.battle).is_paused
    cast.gm.post("home:bring_back", cast.campaign.pk)
    assert not fresh(table.battle).is_paused


def test_with_no_founder_the_longest_standing_gm_stands_in(cast):
    campaigns.set_role(cast.fellow.member, is_gm=True)
    cast.campaign.members.update(is_founder=False)
    assert "Only this campaign’s founder" in delete(cast, by=cast.fellow)
    assert "Restore Subspace" in delete(cast)
    assert "Subspace is restored." in restore(cast)


def test_a_ticket_from_before_gets_nothing_more(cast, monkeypatch):
    monkeypatch.setattr(versions, "FRESH_SECONDS", 0)
    table, night = Table(cast), Night(cast)
    in_battle = {"version": table.battle.version, "ticket": tickets.issue(table.battle)}
    in_room = {"version": night.version, "ticket": tickets.issue(night.room)}
    delete(cast)
    assert table.get(cast.spectator, "poll", **in_battle).status_code == 404
    assert not night.get(cast.spectator, "poll", **in_room).get("Room-Ticket")
    expired = time.time() + tickets.SECONDS
    monkeypatch.setattr(time, "time", lambda: expired)
    assert night.get(cast.spectator, "poll", **in_room).status_code == 404


class TestDeletingAnAccountMeanwhile:
    @pytest.fixture(autouse=True)
    def _deleted(self, cast):
        assert cast.quester
        delete(cast)

    def test_its_founder_is_told_that_it_is_erased_with_them(self, cast):
        assert "only you can restore it" in text(cast.gm.get("home:delete_account"))
        cast.gm.post("home:delete_account", password=PASSWORD)
        assert exists(cast)
        cast.gm.post("home:delete_account", password=PASSWORD, ending=cast.campaign.pk)
        run_due()
        assert not exists(cast)
        assert fresh(cast.owner.user).is_active

    def test_a_player_has_left_when_it_is_restored(self, cast):
        assert "Subspace" not in text(cast.owner.get("home:delete_account"))
        cast.owner.post("home:delete_account", password=PASSWORD)
        restore(cast)
        assert (cast.campaign.members.get(), fresh(cast.quester).retired) == (cast.gm.member, True)
