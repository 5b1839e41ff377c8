"""The host sees each campaign's size, and makes and downloads backups."""

import os
import time
from io import BytesIO
from uuid import uuid4

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from battles.rooms.models import Handout, Post, Room
from ssq_site.accounts.services import hand_over
from ssq_site.campaigns.models import Campaign
from ssq_site.hosting import host_views, sizes
from ssq_site.hosting.backups import shelf
from ssq_site.hosting.backups.shelf import Occasion
from ssq_site.transfer.archives.files import Archive, Kind
from tests.accounts.people import make_host
from tests.cast import Person, text
from tests.factories import PASSWORD, CampaignFactory


@pytest.fixture
def host(cast, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    return make_host(cast.fellow)


@pytest.fixture
def daily(host):
    return shelf.keep(Occasion.DAILY)


def size_of(campaign):
    return next(size for size in sizes.of_every_campaign() if size.campaign == campaign)


def chatter(campaign, count, words):
    room = Room.objects.of(campaign.pk, None)
    posts = (
        Post(room=room, number=n, position=n, version=n, text=words, key=uuid4())
        for n in range(count)
    )
    Post.objects.bulk_create(posts)


def is_given(person, path):
    return person.get("hosting:backup_file", path.stem).status_code == 200


def test_only_the_host_is_shown_the_way(cast, host):
    link = f'href="{reverse("hosting:overview")}"'
    for route in ("home:front", "accounts:account"):
        assert (link in text(host.get(route)), link in text(cast.gm.get(route))) == (True, False)


def test_each_campaign_has_its_own_counts(cast, table):
    size, other = size_of(cast.campaign), size_of(CampaignFactory())
    assert (size.members, size.questers, size.battles) == (cast.campaign.members.count(), 2, 1)
    assert size.posts == Post.objects.count() > 0
    assert size.pictures == cast.campaign.portraits.count() + cast.campaign.handouts.count() > 0
    assert (other.members, other.questers, other.battles, other.posts) == (1, 0, 0, 0)


def test_a_picture_adds_its_bytes(cast):
    before = size_of(cast.campaign).bytes
    Handout.objects.create(campaign=cast.campaign, webp=bytes(50_000))
    assert size_of(cast.campaign).bytes - before == pytest.approx(50_000, abs=100)


def test_a_sample_of_a_long_table_tells_a_wordy_campaign_from_a_terse_one(cast, monkeypatch):
    wordy = CampaignFactory()
    chatter(cast.campaign, 620, "Hi")
    chatter(wordy, 620, "word " * 400)
    whole = [size_of(campaign).bytes for campaign in (cast.campaign, wordy)]
    monkeypatch.setattr(sizes, "SAMPLED_PAST", 1000)
    sampled = [size_of(campaign).bytes for campaign in (cast.campaign, wordy)]
    assert sampled == pytest.approx(whole, rel=0.02)
    assert sizes.of_every_campaign()[0].campaign == wordy


def test_more_campaigns_take_no_more_queries(host, django_assert_num_queries):
    with CaptureQueriesContext(connection) as few:
        host.get("hosting:overview")
    queries = len(few)
    CampaignFactory.create_batch(5)
    with django_assert_num_queries(queries):
        host.get("hosting:overview")


@pytest.mark.parametrize(("field", "tag"), [("archived_at", "Archived"), ("deleted_at", "Deleted")])
def test_a_campaign_that_was_put_away_is_listed_as_such(host, field, tag):
    assert tag not in text(host.get("hosting:overview"))
    Campaign._base_manager.update(**{field: timezone.now()})
    page = text(host.get("hosting:overview"))
    assert ("Subspace" in page, f">{tag}<" in page) == (True, True)


def test_the_first_backup_is_made_from_the_page(host):
    assert "There is no backup yet" in text(host.get("hosting:overview"))
    page = text(host.post("hosting:back_up", follow=True))
    assert ("Just now" in page, "By hand" in page) == (True, True)


def test_a_second_tap_makes_no_second_backup(host):
    for _ in range(2):
        host.post("hosting:back_up", after="")
    assert len(shelf.everything()) == 1


def test_three_are_kept_and_push_out_no_daily_one(host, daily):
    for _ in range(4):
        host.post("hosting:back_up", after=host.get("hosting:overview").context["last_by_hand"])
    assert [each.occasion for each in shelf.everything()] == [*["by-hand"] * 3, "daily"]
    assert "3 earlier backups" in text(host.get("hosting:overview"))


def test_a_last_backup_that_is_days_old_is_pointed_out(host, daily):
    assert "There should be one each day" not in text(host.get("hosting:overview"))
    os.utime(daily, (time.time() - 3 * 86400,) * 2)
    assert "There should be one each day" in text(host.get("hosting:overview"))


def test_the_password_gets_the_file_in_a_stream(host, daily):
    file = host.post("hosting:backup", daily.stem, password=PASSWORD, follow=True)
    assert file.streaming
    assert file["Content-Disposition"] == f'attachment; filename="{daily.name}"'
    assert "no-store" in file["Cache-Control"]
    assert Archive(BytesIO(file.getvalue()), Kind.BACKUP).manifest.rows["campaigns.campaign"] == 1


def test_being_signed_in_is_not_enough(host, daily):
    wrong = host.post("hosting:backup", daily.stem, password="guess")
    assert "That is not your password." in text(wrong)
    assert host.get("hosting:backup_file", daily.stem).url == wrong.request["PATH_INFO"]


def test_the_password_opens_one_file_in_one_browser_for_a_while(host, daily, monkeypatch):
    host.post("hosting:backup", daily.stem, password=PASSWORD)
    assert not is_given(host, shelf.keep(Occasion.BY_HAND))
    assert not is_given(Person(host.user), daily)
    monkeypatch.setattr(host_views, "UNLOCKED_SECONDS", -1)
    host.post("hosting:backup", daily.stem, password=PASSWORD)
    assert not is_given(host, daily)


def test_a_former_host_gets_nothing(cast, host, daily):
    host.post("hosting:backup", daily.stem, password=PASSWORD)
    hand_over(host.user, cast.gm.user)
    assert not is_given(host, daily)


def test_a_backup_that_has_been_pushed_out_leads_back_to_the_list(host, daily):
    daily.unlink()
    for route in ("hosting:backup", "hosting:backup_file"):
        page = host.client.get(reverse(route, args=[daily.stem]), follow=True)
        assert "That backup is no longer kept" in text(page)


def test_the_demo_has_no_such_page(host, daily, settings):
    settings.DEMO = True
    assert host.get("hosting:overview").status_code == 404
    assert host.post("hosting:back_up").status_code == 404
    assert host.post("hosting:backup", daily.stem, password=PASSWORD).status_code == 404


def test_a_campaign_that_is_half_imported_is_not_listed(host):
    Campaign.objects.create(name="Half here", key=uuid4())
    assert "Half here" not in text(host.get("hosting:overview"))


def test_a_backup_that_cannot_be_written_names_the_cause(host):
    shelf.folder().write_text("In the way")
    page = text(host.post("hosting:back_up", follow=True))
    assert "A backup failed." in page
    assert f"Cannot use {shelf.folder()}" in page
