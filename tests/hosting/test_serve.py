"""A real `ssq serve`. scripts/test-install runs this file against an installed copy too."""

import multiprocessing
import re
import socket

import httpx
import pytest

from tests.accounts.people import sign_up_form
from tests.hosting.servers import Server, eventually, family_of, free_port, kill, run, started_by


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("serve") / "data"


@pytest.fixture(scope="module")
def demo(folder):
    with Server(folder, "--demo", "--workers", "2") as server:
        yield server


def test_the_demo_is_healthy_at_the_address_that_it_prints(demo):
    browser = demo.browser()
    assert browser.get("/healthz").text == "ok\n"
    assert "Play as the GM" in browser.get(re.search(r"demo is at (\S+)", demo.output)[1]).text


def test_static_files_are_hashed_compressed_and_kept(demo):
    browser = demo.browser()
    paths = re.findall(r'"(/static/[^"]+\.(?:css|js))"', browser.get("/demo/").text)
    assert any("htmx" in path for path in paths)
    for headers in (browser.get(path).raise_for_status().headers for path in paths):
        assert "immutable" in headers["Cache-Control"]
        assert headers["Content-Encoding"] == "gzip"


def test_debug_is_off(demo):
    page = demo.browser().get("/no-such-page/")
    assert (page.status_code, "Off the stage!" in page.text) == (404, True)


@pytest.mark.parametrize(
    ("role", "sees"),
    [
        ("gm", "Narrator"),
        ("player", "Brick Tamarind"),
        ("new", "Newcomer 1"),
    ],
)
def test_each_demo_button_gives_its_seat(demo, role, sees):
    page = demo.browser().submit("/demo/", role=role).raise_for_status()
    assert sees in page.text
    assert ("Narrator" in page.text) == (role == "gm")
    assert page.url.path.endswith("/questers/new/") == (role == "new")
    assert page.url.path.endswith("/room/") == (role != "new")


@pytest.mark.parametrize(("method", "workers"), [("spawn", "1"), ("forkserver", "2")])
@pytest.mark.slow
def test_it_serves_however_python_starts_its_workers(demo, folder, method, workers):
    if method not in multiprocessing.get_all_start_methods():
        pytest.skip(f"this system has no {method}")
    demo.browser()
    with Server(folder, "--demo", "--workers", workers, command=started_by(method)) as server:
        assert "Brick Tamarind" in server.browser().submit("/demo/", role="player").text
        assert "Traceback" not in server.output


@pytest.mark.slow
def test_a_first_start_beside_the_demo_is_empty_and_its_link_makes_the_host(demo, folder):
    demo.browser()
    with Server(folder) as server:
        browser = server.browser()
        assert browser.get("/demo/").status_code == 404
        assert browser.submit("/demo/", role="gm").status_code == 404
        link = re.search(r"http\S+/first-run/\S+", server.output)[0]
        assert "You are in no campaign yet" in browser.submit(link, **sign_up_form("Host")).text
        assert browser.get(link).status_code == 404
        assert browser.get("/accounts/").text.count("<li ") == 1
        cookies = browser.cookies
    with Server(folder, "--workers", "2") as server:
        assert "<h1>Host</h1>" in server.browser(cookies=cookies).get("/account/").text
        assert f"The site is at {server.url}/" in server.output
        family = family_of(server.process)
        server.process.kill()
        has_stopped = eventually(lambda: is_refusing(server))
        kill(family)
        assert has_stopped, "its workers outlived it, and hold the port"
    assert "no host yet" in run(folder, "reset_link", "--demo").stderr


def is_refusing(server):
    try:
        httpx.get(f"{server.url}/healthz", trust_env=False)
    except httpx.TransportError as error:
        return isinstance(error, httpx.ConnectError)
    return False


def complaint(folder, *flags, **settings):
    result = run(folder, "serve", "--port", str(free_port()), *flags, **settings)
    assert result.returncode == 1
    (line,) = result.stderr.splitlines()
    return line


def test_a_port_in_use_gets_one_line(tmp_path):
    with socket.create_server(
        ("127.0.0.1", 0), reuse_port=hasattr(socket, "SO_REUSEPORT")
    ) as other:
        port = str(other.getsockname()[1])
        assert f"Port {port} is in use." in complaint(tmp_path, "--port", port)


@pytest.mark.parametrize(
    ("flags", "settings", "why"),
    [
        (["--port", "70000"], {}, "There is no port 70000."),
        (["--workers", "0"], {}, "Pick from 1 to 32 workers."),
        ([], {"SSQ_DEBUG": "maybe"}, "SSQ_DEBUG is 'maybe'."),
        ([], {"SSQ_URL": "ssq.example.org"}, "It should look like https://"),
        ([], {"SSQ_URL": "https://ssq.example.org"}, "needs SSQ_PROXIES"),
        (["--tunnel"], {"SSQ_URL": "http://192.168.1.20"}, "links would miss the tunnel"),
        ([], {"SSQ_PROXIES": "nginx"}, "SSQ_PROXIES is 'nginx'."),
        ([], {"SSQ_SECRET_KEY": "hush"}, "SSQ_SECRET_KEY is too short."),
        ([], {"DATABASE_URL": "ssq.db"}, "DATABASE_URL should look like"),
    ],
)
def test_a_bad_setting_gets_one_line(tmp_path, flags, settings, why):
    assert why in complaint(tmp_path, *flags, **settings)


@pytest.mark.parametrize(
    ("in_the_way", "why"),
    [
        ("", "Set SSQ_DATA_DIR to a folder"),
        ("static", "Set SSQ_DATA_DIR to a folder"),
        ("ssq.sqlite3", "Cannot use the database: file is not a database"),
        ("ssq.sqlite3", "ssq.sqlite3 is damaged: see `ssq restore`"),
    ],
)
@pytest.mark.slow
def test_an_unusable_folder_gets_one_line(tmp_path, in_the_way, why):
    # A file in the way stops root too, as permissions would not.
    path = tmp_path / "data" / in_the_way
    path.parent.mkdir(exist_ok=True)
    path.write_text("A shopping list.\n" * 100)
    assert why in complaint(tmp_path / "data")


def test_a_database_that_does_not_answer_gets_one_line(tmp_path):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        url = f"postgres://ssq:hush@127.0.0.1:{deaf.getsockname()[1]}/ssq"
        line = complaint(tmp_path, DATABASE_URL=url)
    assert ("Connection refused" in line, "hush" in line) == (True, False)
