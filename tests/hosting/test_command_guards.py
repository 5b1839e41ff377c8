"""What the `ssq` command and the WSGI entry refuse, and the modes of the files that they make."""

import lzma
import os
import stat
from io import StringIO

import pytest
from django.core.management.base import OutputWrapper
from django.test import RequestFactory

from ssq_site import wsgi
from ssq_site.hosting import folder_lock
from ssq_site.hosting.backups import shelf
from ssq_site.hosting.backups.startup import prepare_database
from ssq_site.hosting.management.commands import serve
from ssq_site.hosting.management.utility import SiteManagementUtility
from ssq_site.transfer.archives import schema
from tests.hosting.releases import RELEASES
from tests.hosting.sites import Site, next_release


def run_command(*arguments):
    SiteManagementUtility(["ssq", *arguments], {"sheet": "Read a sheet."}).execute()


@pytest.fixture
def old_site(db, tmp_path):
    site = Site(tmp_path / "site")
    site.file.write_bytes(lzma.decompress((RELEASES / "0.2.0" / "ssq.sqlite3.xz").read_bytes()))
    return site


@pytest.mark.parametrize(
    "arguments",
    [
        ["backup", "site.zip", "--dem"],
        ["restore", "site.zip", "--de"],
        ["verify", "--d"],
        ["serve", "--tun"],
        ["reset_link", "--dem"],
        ["migrate", "--dem"],
        ["migrate", "--fake"],
        ["migrate", "accounts", "zero"],
        ["check", "--dep"],
    ],
    ids=" ".join,
)
def test_an_abbreviated_or_destructive_argument_is_refused(arguments, capsys):
    with pytest.raises(SystemExit):
        run_command(*arguments)
    assert "unrecognized arguments" in capsys.readouterr().err


@pytest.mark.parametrize("command", ["flush", "loaddata", "createsuperuser"])
def test_a_command_that_bypasses_the_sites_rules_is_disabled(command):
    with pytest.raises(SystemExit, match=f"ssq {command} is disabled"):
        run_command(command, "--noinput")


def test_help_leads_with_the_sites_commands(capsys):
    run_command("--help")
    lines = capsys.readouterr().out.splitlines()
    names = [line.split()[0] for line in lines if line.startswith("  ")]
    assert names[:3] == ["serve", "backup", "restore"]
    assert {"sheet", "simulate", "use_database"} <= set(names)


def test_djangos_commands_refuse_a_switched_database(old_site):
    (old_site.folder / "database.txt").write_text("the PostgreSQL database ssq at localhost:5432")
    with old_site.here(), pytest.raises(SystemExit, match="DATABASE_URL is not set"):
        run_command("dumpdata")


@pytest.mark.slow
def test_migrate_backs_up_an_older_database_and_refuses_a_newer(old_site, capsys, monkeypatch):
    monkeypatch.setattr("ssq_site.hosting.starting.collect_static", lambda: None)
    monkeypatch.setattr("django.db.connections.close_all", lambda: None)
    with old_site.here():
        with next_release():
            run_command("migrate")
            assert schema.applied() == schema.latest()
        assert len(shelf.listed(shelf.Occasion.UPGRADE)) == 1
        with pytest.raises(SystemExit):
            run_command("migrate")
    assert "last used by a newer release" in capsys.readouterr().err


@pytest.mark.slow
def test_wsgi_serves_neither_an_older_nor_a_newer_database(old_site, caplog):
    def get_status():
        statuses = []
        environ = RequestFactory().get("/healthz").environ
        wsgi.application(environ, lambda status, headers: statuses.append(status))
        return statuses[0]

    with old_site.here():
        assert get_status() == "503 Service Unavailable"
        assert "Run ssq migrate" in caplog.text
        with next_release():
            prepare_database(OutputWrapper(StringIO()))
        assert get_status() == "503 Service Unavailable"
        assert "last used by a newer release" in caplog.text
        with folder_lock.restoring():  # refused if the server kept its lock
            pass


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="Windows goes by the directory's access list")
@pytest.mark.parametrize("is_new", [True, False])
def test_data_is_private_in_a_directory_that_others_can_list(old_site, is_new):
    directory = old_site.folder
    (directory / "backups").mkdir()
    (directory / "backups" / "mine.zip").touch()
    for path in (directory, *directory.rglob("*")):
        path.chmod(0o755 if path.is_dir() else 0o644)
    if is_new:
        old_site.file.unlink()
    program = (
        "from django.db import connection as c; c.cursor().execute('CREATE TABLE t (n)'); "
        "import os; os._exit(0)"  # which leaves the WAL
    )
    assert old_site.run("shell", "--no-imports", "--command", program).returncode == 0
    modes = {path.name: stat.S_IMODE(path.stat().st_mode) for path in directory.rglob("*")}
    files = ("ssq.sqlite3", "ssq.sqlite3-wal", "ssq.sqlite3-shm", "secret_key", "mine.zip")
    assert modes == dict.fromkeys(files, 0o600) | {"backups": 0o700}


@pytest.mark.parametrize(
    ("host", "is_tunnelled", "is_warned"),
    [("127.0.0.1", False, False), ("127.0.0.1", True, True), ("0.0.0.0", False, True)],
)
def test_a_demo_that_others_can_reach_says_that_anyone_can_be_gm(
    settings, monkeypatch, host, is_tunnelled, is_warned
):
    monkeypatch.setattr("ssq_site.core.addresses.lan_addresses", list)
    settings.DEMO, settings.TUNNEL = True, is_tunnelled
    serve.Command(stdout=(output := StringIO()))._greet(host, 8000)
    assert ("can be its GM, with no password" in output.getvalue()) == is_warned
