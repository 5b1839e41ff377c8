"""A data directory keeps to its database, and a restore has its PostgreSQL database to itself."""

from contextlib import contextmanager
from io import StringIO

import pytest
from django.core.management import CommandError
from django.core.management.base import OutputWrapper
from django.db import OperationalError, connection

from ssq_site.campaigns.models import Campaign
from ssq_site.hosting import database_lock, database_record
from ssq_site.hosting.backups.startup import prepare_database, require_prepared_database
from tests.factories import CampaignFactory
from tests.hosting.sites import POSTGRES, Site, ssq

needs_postgres = pytest.mark.skipif(not POSTGRES, reason="runs in scripts/test-postgres")


@pytest.fixture
def postgres_site(tmp_path, db):
    site = Site(tmp_path / "site", postgres=True)
    yield site
    site.remove()


@contextmanager
def without_database_url(site):
    url, site.url = site.url, ""
    try:
        with site.here():
            yield
    finally:
        site.url = url


def start_site():
    prepare_database(OutputWrapper(StringIO()))


def test_no_command_opens_sqlite_in_place_of_the_recorded_database(db, tmp_path):
    site = Site(tmp_path / "site")
    (site.folder / "database.txt").write_text("the PostgreSQL database ssq at localhost:5432\n")
    message = "is in the PostgreSQL database ssq at localhost:5432, but DATABASE_URL is not set"
    with site.here():
        for arguments in (["backup", tmp_path], ["verify"], ["reset_link"]):
            with pytest.raises(CommandError, match=message):
                ssq(*arguments)
        for start in (start_site, require_prepared_database):
            with pytest.raises(CommandError, match=message):
                start()
        assert f"uses the SQLite database {site.file}." in ssq("use_database")
        database_record.check_database()


@needs_postgres
@pytest.mark.slow
def test_a_site_moves_to_postgres_and_back_and_its_stale_copy_is_refused(postgres_site, backup):
    site = postgres_site
    with without_database_url(site):
        ssq("restore", backup)
    with site.here():
        with pytest.raises(CommandError, match="is in the SQLite database"):
            start_site()
        assert "has moved from the SQLite database" in ssq("restore", backup)
        CampaignFactory(name="Since the move")
        assert f"Backing up the PostgreSQL database {site.name} at" in ssq("backup", backup)
    with without_database_url(site):
        with pytest.raises(CommandError, match=f"is in the PostgreSQL database {site.name}"):
            ssq("backup", backup)
        assert "has moved from the PostgreSQL database" in ssq("restore", backup)
        start_site()
        assert Campaign.objects.filter(name="Since the move").exists()


@needs_postgres
@pytest.mark.slow
def test_a_directory_with_no_record_adopts_postgres_only_if_the_site_is_there(
    postgres_site, backup
):
    site = postgres_site
    with without_database_url(site):
        ssq("restore", backup)
    (site.folder / "database.txt").unlink()
    with site.here():
        with pytest.raises(CommandError, match="is in the SQLite database"):
            start_site()
        ssq("restore", backup)
        (site.folder / "database.txt").unlink()
        start_site()
    with without_database_url(site), pytest.raises(CommandError, match="DATABASE_URL is not set"):
        start_site()


@needs_postgres
def test_an_unused_sqlite_database_does_not_prevent_postgres_and_no_password_shows(postgres_site):
    site = postgres_site
    with without_database_url(site):
        ssq("use_database")
    site.url = site.url.replace("@", ":hush@")
    with site.here():
        database_record.check_database()
        assert "hush" not in ssq("use_database") + (site.folder / "database.txt").read_text()


@needs_postgres
@pytest.mark.slow
def test_a_restore_from_another_directory_is_refused_while_a_server_runs(
    postgres_site, backup, tmp_path
):
    other = Site(tmp_path / "other")
    other.url = postgres_site.url
    with postgres_site.serving():
        refused = other.run("restore", backup)
    assert refused.returncode == 1
    assert "A server or another ssq command is using the PostgreSQL database" in refused.stderr
    assert other.run("restore", backup).returncode == 0


@needs_postgres
def test_no_connection_opens_during_a_restore(postgres_site):
    with postgres_site.here():
        with (
            database_lock.hold_exclusive_lock(),
            postgres_site.here(),
            pytest.raises(OperationalError, match="A backup is being restored"),
        ):
            connection.ensure_connection()
        with postgres_site.here():
            connection.ensure_connection()
