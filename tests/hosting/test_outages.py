import errno
import sqlite3
import sys
from uuid import uuid4

import pytest
from django.db import OperationalError, connection
from django.urls import reverse
from psycopg.errors import DiskFull

from ssq_site.campaigns.models import Campaign
from ssq_site.hosting import outages
from tests.cast import text
from tests.hosting.sites import administer, ssq


@pytest.fixture
def owner(cast):
    """Gets the page that a browser would, not the exception behind it."""
    cast.owner.client.raise_request_exception = False
    return cast.owner


def failing(error):
    def fail(*args, **kwargs):
        raise error

    return fail


def from_the_database(*, sqlite, postgres):
    error = OperationalError("Trouble")
    if connection.vendor == "sqlite":
        error.__cause__ = sqlite3.OperationalError()
        error.__cause__.sqlite_errorcode = sqlite
    else:
        error.__cause__ = postgres
    return error


@pytest.mark.skipif(connection.vendor != "sqlite", reason="only SQLite can be told that it is full")
@pytest.mark.django_db(transaction=True)
def test_a_full_database_saves_nothing_says_so_and_recovers(cast, owner):
    def start(**more):
        return owner.post("home:start", name="Overflow", pitch="", key=key, **more)

    key = uuid4()
    with connection.cursor() as cursor:
        cursor.execute("VACUUM")
        cursor.execute("PRAGMA max_page_count = 1")  # which means: no more than it has
        try:
            page, fragment = start(), start(htmx=True)
            reading = owner.get("home:campaign", cast.campaign.pk)
        finally:
            cursor.execute("PRAGMA max_page_count = 1073741823")
    assert (page.status_code, fragment.status_code, reading.status_code) == (503, 503, 200)
    assert "disk is full" in text(page)
    assert "Reloading it sends what you typed again" in text(page)
    assert fragment.content.decode() == outages.Outage.FULL.value
    assert Campaign.objects.count() == 1
    assert start().status_code == 302
    assert Campaign.objects.count() == 2


def test_a_full_disk_is_known_wherever_it_shows(owner, monkeypatch):
    errors = [
        OSError(errno.ENOSPC, "No space left on device"),
        from_the_database(sqlite=sqlite3.SQLITE_IOERR_WRITE, postgres=DiskFull()),
    ]
    for error in errors:
        monkeypatch.setattr("ssq_site.home.views.battles_awaiting", failing(error))
        assert "disk is full" in text(owner.get("home:front"))


def test_an_ordinary_bug_is_no_outage(owner, monkeypatch):
    monkeypatch.setattr("ssq_site.home.views.battles_awaiting", failing(KeyError()))
    assert owner.get("home:front").status_code == 500


def test_a_database_that_is_away_is_left_alone_for_a_moment(
    owner, monkeypatch, django_assert_num_queries
):
    clock = [100.0]
    monkeypatch.setattr(outages, "monotonic", lambda: clock[0])
    away = from_the_database(sqlite=sqlite3.SQLITE_CANTOPEN, postgres=None)
    with connection.execute_wrapper(failing(away)):
        page = owner.get("home:start")
    assert (page.status_code, page["Retry-After"]) == (503, "3")
    assert "The database is not answering" in text(page)
    with django_assert_num_queries(0):
        assert owner.get("home:start").status_code == 503
    clock[0] += outages.REST_SECONDS
    assert owner.get("home:start").status_code == 200


@pytest.mark.slow
def test_a_real_server_outlives_its_database(cast, site, backup):
    if sys.platform == "win32" and not site.url:
        pytest.skip("Windows lets nobody move a file that is open")

    def take_away():
        if not site.url:
            return site.file.rename(site.folder / "elsewhere")
        administer(f"ALTER DATABASE {site.name} ALLOW_CONNECTIONS false")
        return administer(
            f"SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = '{site.name}'"
        )

    def bring_back():
        if not site.url:
            return (site.folder / "elsewhere").rename(site.file)
        return administer(f"ALTER DATABASE {site.name} ALLOW_CONNECTIONS true")

    def start(name):
        return browser.post(reverse("home:start"), data={"name": name, "key": str(uuid4())})

    with site.here():
        ssq("restore", backup)
    with site.serving() as server, server.browser(cast.gm) as browser:
        assert start("Before").status_code == 302
        take_away()
        page = start("During")
        assert page.status_code == browser.get("/healthz").status_code == 503
        assert ("not answering" if site.url else "database file is missing") in page.text
        stylesheet = page.text.split('rel="stylesheet" href="')[1].split('"')[0]
        assert browser.get(stylesheet).status_code == 200
        bring_back()
        server.wait_until_healthy()
        assert start("After").status_code == 302
    with site.here():
        names = Campaign.objects.order_by("pk").values_list("name", flat=True)
        assert list(names) == ["Subspace", "Before", "After"]
