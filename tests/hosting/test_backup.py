import errno
import os
import stat
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from io import BytesIO
from unittest.mock import Mock

import pytest
from django.core.management import CommandError
from django.db import connection

from characters.services import gifts
from ssq_site.accounts.services import sign_up
from ssq_site.hosting.backups import identity, retention, saving
from ssq_site.transfer.archives import schema
from ssq_site.transfer.archives.progress import Progress
from tests.factories import sender
from tests.hosting.sites import Site, become_another_site, ssq
from tests.shop.shopper import friend
from tests.transfer.files import unzipped


def test_a_backup_has_every_table_and_its_migrations(backup):
    parts = unzipped(backup.read_bytes())
    tables = {
        schema.models_at(schema.latest())[label]._meta.db_table
        for label in parts["manifest"]["rows"]
    }
    assert tables == set(connection.introspection.table_names()) - {"django_migrations"}
    assert set(parts["manifest"]["migrations"]) == schema.applied()
    if os.name == "posix":  # Windows goes by the folder's access list
        assert stat.S_IMODE(backup.stat().st_mode) == 0o600


def test_it_shows_its_progress_and_names_the_file(cast, tmp_path):
    printed = ssq("backup", tmp_path)
    (file,) = tmp_path.iterdir()
    assert "(100%)" in printed
    assert f"Saved {file}" in printed


@pytest.mark.django_db(transaction=True)
def test_play_goes_on_during_a_backup_and_is_not_half_in_it(cast):
    pair = cast.quester, friend(cast)

    def give():
        gifts.give(*pair, sender(), coins=3)
        connection.close()

    class Meddler(Progress):
        def start(self, what, total):
            with ThreadPoolExecutor() as other_thread:
                other_thread.submit(give).result()

    before, during = BytesIO(), BytesIO()
    saving.dump(before)
    saving.dump(during, Meddler())
    assert cast.quester.rows.filter(cause="gift").exists()
    for label in ("characters.ledgerrow", "campaigns.news"):
        assert unzipped(during.getvalue())[label] == unzipped(before.getvalue())[label]


def test_it_replaces_only_another_backup(cast, tmp_path):
    file = tmp_path / "notes"
    file.write_text("My novel")
    with pytest.raises(CommandError, match="is not a backup"):
        ssq("backup", file)
    assert file.read_text() == "My novel"
    file.unlink()
    for _ in range(2):
        assert "Saved" in ssq("backup", file)


def test_a_full_disk_leaves_the_last_backup_whole(cast, tmp_path, monkeypatch):
    def no_room(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    file = tmp_path / "backup.zip"
    ssq("backup", file)
    before = file.read_bytes()
    monkeypatch.setattr("os.fsync", no_room)
    with pytest.raises(CommandError, match="No space left on device"):
        ssq("backup", file)
    assert (list(tmp_path.iterdir()), file.read_bytes()) == ([file], before)


def test_a_backup_to_another_disk_needs_no_space_in_the_data_directory(cast, tmp_path, monkeypatch):
    create_temporary_file = Mock(wraps=saving.TemporaryFile)
    monkeypatch.setattr(saving, "TemporaryFile", create_temporary_file)
    ssq("backup", tmp_path / "backup.zip")
    create_temporary_file.assert_called_once_with(dir=tmp_path)


def test_a_missing_folder_or_site_is_named(site, tmp_path):
    with site.here():
        with pytest.raises(CommandError, match="There is no folder"):
            ssq("backup", tmp_path / "nowhere" / "backup.zip")
        with pytest.raises(CommandError, match="There is no site here yet"):
            ssq("backup", tmp_path / "backup.zip")


@pytest.mark.slow
def test_with_demo_each_command_leaves_the_real_database_alone(backup, tmp_path):
    site = Site(tmp_path / "site")
    for arguments in (["restore", backup], ["verify"], ["backup", tmp_path / "again.zip"]):
        assert site.run(*arguments, "--demo").returncode == 0
    assert (site.folder / "demo" / "ssq.sqlite3").exists()
    assert not site.file.exists()


def test_it_does_not_replace_another_sites_backup(cast, tmp_path):
    file = tmp_path / "site.zip"
    ssq("backup", file)
    before = file.read_bytes()
    become_another_site()
    with pytest.raises(CommandError, match="is a backup of another site"):
        ssq("backup", file)
    assert file.read_bytes() == before


def test_it_replaces_a_backup_made_before_the_first_account(db, tmp_path):
    file = tmp_path / "site.zip"
    ssq("backup", file)
    sign_up("Host", None)
    ssq("backup", file)
    assert identity.read_header(file).site_id is not None


@pytest.mark.skipif(
    sys.platform == "win32", reason="Windows lists the file until its handle closes"
)
def test_a_kill_while_rows_are_written_would_leave_no_file(cast, tmp_path):
    class DirectoryListing(Progress):
        def start(self, what, total):
            listings.append(list(tmp_path.iterdir()))

    listings = []
    saving.save(tmp_path / "site.zip", DirectoryListing())
    assert listings == [[]]


def test_the_next_backup_deletes_what_a_kill_during_the_last_step_left(cast, tmp_path, monkeypatch):
    with monkeypatch.context() as killed:
        for method in ("replace", "unlink"):
            killed.setattr(f"pathlib.Path.{method}", lambda *args, **kwargs: None)
        saving.save(tmp_path / "first.zip")
    assert [path.suffix for path in tmp_path.iterdir()] == [".unfinished"]
    (tmp_path / ".another-site.unfinished").touch()
    saving.save(tmp_path / "second.zip")
    assert {path.name for path in tmp_path.iterdir()} == {".another-site.unfinished", "second.zip"}


def test_two_years_of_daily_backups_leave_seven_days_five_weeks_and_twelve_months():
    backups = {}
    for day in range(730):
        created_at = datetime(2025, 1, 1, tzinfo=UTC) + timedelta(days=day)
        backups[f"{created_at:%F}"] = created_at
        backups = {name: backups[name] for name in retention.select_retained(backups)}
    assert backups.keys() == {
        *(f"2026-{month:02}-01" for month in range(1, 13)),
        *("2026-11-30", "2026-12-07", "2026-12-14", "2026-12-21"),
        *(f"2026-12-{day}" for day in range(25, 32)),
    }
