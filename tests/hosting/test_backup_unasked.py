"""Before an upgrade, and every day."""

import os
import time
from datetime import UTC, datetime
from io import StringIO

import pytest
from django.core.management import CommandError
from django.core.management.base import OutputWrapper
from django.utils import timezone

from ssq_site.campaigns.models import Campaign
from ssq_site.hosting import jobs
from ssq_site.hosting.backups import shelf
from ssq_site.hosting.backups.shelf import Occasion
from ssq_site.hosting.backups.startup import prepare_database
from ssq_site.jobs.models import Job
from ssq_site.jobs.queue import run_due
from ssq_site.transfer.archives import schema
from tests.accounts.people import make_host
from tests.cast import text
from tests.hosting.sites import become_another_site, every_row, free_port, next_release, ssq
from tests.transfer.files import unzipped

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def own_data_folder(settings, tmp_path):
    settings.DATA_DIR = tmp_path


def start():
    out = StringIO()
    prepare_database(OutputWrapper(out))
    return out.getvalue()


def age(folder):
    """Two days pass."""
    for path in folder.iterdir():
        os.utime(path, (time.time() - 2 * 86400,) * 2)


def an_hour_passes():
    Job.objects.update(due_at=timezone.now())
    assert run_due() == 1


def test_a_first_start_and_a_plain_restart_need_no_backup(site):
    with site.here():
        assert start() == start() == ""
        assert schema.applied() == schema.latest()
        assert Job.objects.get().kind == jobs.BACK_UP
        assert not shelf.folder().exists()


def test_an_upgrade_is_backed_up_first(site, backup):
    with site.here():
        ssq("restore", backup)
        with next_release():
            printed = start()
        (kept,) = shelf.listed(Occasion.UPGRADE)
        assert str(kept) in printed
        assert unzipped(kept.read_bytes())["campaigns.campaign"][0]["name"] == "Subspace"
        assert Campaign.objects.get().name == "SUBSPACE"


def test_without_its_backup_an_upgrade_does_not_begin(site, backup):
    with site.here():
        ssq("restore", backup)
        shelf.folder().write_text("In the way")
        with next_release(), pytest.raises(CommandError, match=r"Cannot use .*backups"):
            start()
        assert Campaign.objects.get().name == "Subspace"


def test_a_database_from_a_newer_release_is_refused_untouched(site):
    with site.here():
        with next_release():
            start()
        before = every_row()
        refused = site.run("serve", "--port", free_port())
        assert every_row() == before
    assert refused.returncode == 1
    assert "last used by a newer release" in refused.stderr
    assert "Traceback" not in refused.stderr


def test_an_empty_database_beside_backups_is_pointed_out(site, backup):
    with site.here():
        backup.rename(lost := shelf.new_path(Occasion.DAILY))
        assert f'ssq restore "{lost}"' in start()
        age(shelf.folder())
        an_hour_passes()
        assert shelf.listed(Occasion.DAILY) == [lost]


def test_an_upgrade_that_keeps_failing_keeps_one_backup(cast):
    kept = [shelf.keep(Occasion.UPGRADE) for _ in range(3)]
    assert shelf.listed(Occasion.UPGRADE) == kept[-1:]


def test_there_is_one_backup_a_day_and_the_first_of_each_week_outlasts_the_seven(cast, monkeypatch):
    jobs.schedule_backup(after=0)
    made = []
    for day in range(5, 21):  # from a Monday
        now = datetime(2026, 1, day, tzinfo=UTC)
        monkeypatch.setattr(timezone, "now", lambda now=now: now)
        for _ in range(2):
            an_hour_passes()
            made.append(shelf.listed(Occasion.DAILY)[-1])
            os.utime(made[-1], (now.timestamp(),) * 2)
    assert len(set(made)) == 16
    retained_days = [int(path.name[12:14]) for path in sorted(shelf.folder().iterdir())]
    assert retained_days == [5, 12, *range(14, 21)]


def test_a_new_site_deletes_no_backup_of_the_site_that_was_lost(cast):
    lost = [shelf.keep(occasion) for occasion in (Occasion.DAILY, Occasion.BY_HAND)]
    become_another_site()
    assert shelf.is_daily_due()
    for _ in range(4):
        shelf.keep(Occasion.BY_HAND)
    for _ in range(9):
        shelf.keep(Occasion.DAILY)
    assert [each.path for each in shelf.everything() if each.is_of_another_site] == lost[::-1]
    assert len(shelf.listed(Occasion.BY_HAND)) == 1 + 3


def test_backups_are_copied_to_the_secondary_directory_and_expire_there(cast, settings, tmp_path):
    settings.SECONDARY_BACKUP_DIR = drive = tmp_path / "drive"
    drive.mkdir()
    (drive / "by-hand-1.zip").write_text("Not a backup")
    jobs.schedule_backup(after=0)
    for _ in range(4):
        shelf.keep(Occasion.BY_HAND)
        an_hour_passes()
    expected = {path.name: path.read_bytes() for path in shelf.folder().iterdir()}
    assert len(expected) == 3 + 1
    expected["by-hand-1.zip"] = b"Not a backup"
    assert {path.name: path.read_bytes() for path in drive.iterdir()} == expected


def test_the_host_sees_a_failed_backup_until_one_succeeds(cast, settings, tmp_path):
    def is_warned(person, route):
        return "but there is no such directory" in text(person.get(route))

    settings.SECONDARY_BACKUP_DIR = drive = tmp_path / "unplugged"
    host = make_host(cast.fellow)
    jobs.schedule_backup(after=0)
    an_hour_passes()
    assert is_warned(host, "home:front")
    assert is_warned(host, "hosting:overview")
    assert not is_warned(cast.gm, "home:front")
    drive.mkdir()
    an_hour_passes()
    assert not is_warned(host, "home:front")
    assert len(list(drive.iterdir())) == 1


def test_a_failed_backup_is_tried_again(cast, caplog):
    jobs.schedule_backup(after=0)
    shelf.folder().write_text("In the way")
    an_hour_passes()
    assert f"A backup failed. Cannot use {shelf.folder()}" in caplog.text
    shelf.folder().unlink()
    an_hour_passes()
    assert len(shelf.listed(Occasion.DAILY)) == 1


def test_what_a_killed_process_left_is_swept_up_after_a_day(tmp_path):
    for name in ("backups", "scratch-old", "static"):
        (tmp_path / name).mkdir()
    for name in (".old.unfinished", "mine.zip"):
        (shelf.folder() / name).touch()
    age(shelf.folder())
    age(tmp_path)
    (tmp_path / "scratch-new").mkdir()
    shelf.sweep()
    left = {path.name for path in tmp_path.rglob("*")}
    assert left == {"backups", "mine.zip", "scratch-new", "static"}
