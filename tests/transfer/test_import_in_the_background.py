"""What is seen while an import runs, and what a kill in the middle leaves."""

import shutil
from contextlib import contextmanager
from datetime import timedelta
from io import BytesIO
from uuid import uuid4

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from django.utils import timezone

from ssq_site.accounts import services as accounts
from ssq_site.accounts.models import User
from ssq_site.campaigns.models import Campaign, Member
from ssq_site.hosting.backups import saving
from ssq_site.jobs import queue
from ssq_site.jobs.models import Job
from ssq_site.transfer import erasing, importing, inspection, moving_in, verify
from ssq_site.transfer.archives import scratch, tables
from ssq_site.transfer.archives.files import Archive, Kind
from ssq_site.transfer.models import Import
from tests.cast import text
from tests.factories import CampaignFactory, UserFactory
from tests.races import race
from tests.transfer.files import (
    Killed,
    altered,
    exported,
    imported,
    live_in,
    outcome,
    row_counts,
    scratch_folders,
    send,
    setting,
)

pytestmark = pytest.mark.slow


@pytest.fixture
def between_steps(monkeypatch):
    """`between_steps(call)` has it called after each transaction of the moving_in."""
    real = moving_in.short_transaction

    def arrange(call):
        @contextmanager
        def step():
            with real():
                yield
            call()

        monkeypatch.setattr(moving_in, "short_transaction", step)

    return arrange


def kill_once_there_is_a_log():
    if Campaign.objects.exclude(members__is_gm=True).filter(battles__entries__isnull=False):
        raise Killed


def run_until_killed():
    with pytest.raises(Killed):
        queue.run_due(long=True)
    Job.objects.update(leased_until=timezone.now() - timedelta(seconds=1))


def test_the_page_waits_and_then_leads_to_the_campaign(cast):
    url = send(cast.outsider, exported(cast)).url
    page = text(cast.outsider.client.get(url))
    assert all(seen in page for seen in ("Waiting for its turn", "every 1s", "Look again"))
    assert url in text(cast.outsider.get("transfer:import"))
    assert queue.run_due(long=False) == 0  # the threads that play relies on leave it alone
    assert queue.run_due(long=True) == 1
    members = reverse("campaigns:members", args=[Campaign.objects.latest("pk").pk])
    assert cast.outsider.client.get(url, headers={"HX-Request": "true"})["HX-Redirect"] == members
    assert "Subspace is here" in text(cast.outsider.client.get(url, follow=True))
    assert scratch_folders() == []


def test_an_upload_that_django_put_on_disk_is_taken_from_there(cast, settings):
    settings.FILE_UPLOAD_MAX_MEMORY_SIZE = 0
    assert imported(cast.outsider, exported(cast)).name == "Subspace"


def test_a_refused_file_stops_the_polling_and_can_be_sent_again(cast, monkeypatch):
    content, key = exported(cast), uuid4()
    with monkeypatch.context() as patch:
        patch.setattr(inspection, "_unfit_pictures", lambda: ["Not today."])
        page = text(outcome(cast.outsider, content, key=key))
    assert "Not today." in page
    assert "every 1s" not in page
    assert "Your last file was refused" in text(cast.outsider.get("transfer:import"))
    assert outcome(cast.outsider, content, key=key).status_code == 302


@pytest.mark.django_db(transaction=True)
def test_between_any_two_steps_it_is_unseen_and_others_can_write(cast, between_steps, monkeypatch):
    table, gm, percents = live_in(cast), cast.outsider, []

    def look():
        half = Import.objects.get().campaign
        assert gm.get("home:campaign", half.pk).status_code == 404
        assert "Subspace" not in text(gm.get("home:front"))
        race(lambda: cast.campaign.news.create(text="Meanwhile"))
        percents.append(Import.objects.get().percent)

    monkeypatch.setattr("ssq_site.transfer.reporting.REPORT_SECONDS", 0)
    between_steps(look)
    moved = imported(gm, exported(cast))
    assert moved.battles.get().entries.count() == table.battle.entries.count() + 1
    assert percents == sorted(percents)
    assert 87 <= percents[0] < percents[-1] <= 100
    assert list(verify.faults()) == []


@pytest.mark.django_db(transaction=True)
def test_after_a_kill_the_site_is_sound_and_the_import_starts_over(
    cast, between_steps, monkeypatch, tmp_path
):
    live_in(cast)
    content, gm = exported(cast), cast.outsider
    before = row_counts()
    whole = imported(gm, content)
    wanted = row_counts()
    erasing.erase(whole.pk)
    assert row_counts() == before

    monkeypatch.setattr(tables, "BATCH", 10)  # so that the log is cut short
    between_steps(kill_once_there_is_a_log)
    url = send(gm, content).url
    run_until_killed()
    assert list(verify.faults()) == []
    saving.dump(backup := BytesIO())
    with scratch.unpacked(Archive(backup, Kind.BACKUP), tmp_path / "restored.sqlite3"):
        assert list(verify.faults()) == []

    between_steps(lambda: None)
    queue.run_due(long=True)
    assert gm.client.get(url).status_code == 302
    assert row_counts() == wanted
    assert User.objects.filter(name="Owner (unclaimed)").exists()
    assert scratch_folders() == []


def test_one_that_is_killed_every_time_is_given_up(cast, between_steps):
    live_in(cast)
    gm = cast.outsider
    before, url = row_counts(), send(gm, exported(cast)).url
    between_steps(kill_once_there_is_a_log)
    for _ in range(importing.MOST_TRIES):
        run_until_killed()
    queue.run_due(long=True)
    assert "broke off 3 times" in text(gm.client.get(url))
    assert (row_counts(), scratch_folders()) == (before, [])


def test_a_restored_site_that_lacks_the_file_erases_the_half_copy(cast, between_steps):
    live_in(cast)
    gm = cast.outsider
    before, url = row_counts(), send(gm, exported(cast)).url
    between_steps(kill_once_there_is_a_log)
    run_until_killed()
    shutil.rmtree(Import.objects.get().folder)
    queue.run_due(long=True)
    assert Import.objects.get().is_under_way  # another server may have it
    while Job.objects.filter(kind=importing.JOB).update(due_at=timezone.now()):
        queue.run_due(long=True)
    assert "no longer has the file" in text(gm.client.get(url))
    assert row_counts() == before


def test_a_job_that_runs_twice_imports_once(cast):
    moved = imported(cast.gm, exported(cast))
    importing.carry_out(Import.objects.get().pk)
    assert list(Campaign.objects.order_by("pk")) == [cast.campaign, moved]


def test_erasing_another_campaign_meanwhile_spares_its_stand_ins(cast, between_steps):
    assert cast.quester
    other = CampaignFactory()
    between_steps(lambda: erasing.erase(other.pk))
    moved = imported(cast.outsider, exported(cast))
    assert moved.questers.get().owner.name == "Owner (unclaimed)"


def test_an_account_that_is_deleted_meanwhile_gets_no_campaign(cast):
    user = UserFactory()
    importing.begin(user, SimpleUploadedFile("c.zip", exported(cast)), uuid4())
    accounts.erase(user)
    queue.run_due(long=True)
    assert not Member.objects.filter(user=user).exists()
    assert list(Campaign.objects.all()) == [cast.campaign]


def test_a_campaign_that_was_archived_arrives_ready_to_play(cast):
    content = altered(
        exported(cast),
        setting(
            "campaigns.campaign",
            archived_at="2020-01-01T00:00:00Z",
            deleted_at="2020-01-01T00:00:00Z",
        ),
    )
    moved = imported(cast.gm, content)
    assert (moved.archived_at, moved.deleted_at) == (None, None)
