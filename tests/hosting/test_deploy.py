"""Behind an HTTPS proxy, and the headers that guard every page."""

import os
import re
from concurrent.futures import ThreadPoolExecutor
from ipaddress import ip_network
from pathlib import Path

import pytest
from django.conf import settings as site_settings
from django.http import HttpResponse

from ssq_site import environment
from ssq_site.hosting.proxies import proxy_middleware
from tests.accounts.people import sign_up_form
from tests.hosting.servers import Server, run

SITE = "https://ssq.example.org"
HTTPS = {"SSQ_URL": SITE, "SSQ_PROXIES": "127.0.0.1"}
PROXIED = {"Host": "ssq.example.org", "X-Forwarded-Proto": "https", "Origin": SITE}

pytestmark = pytest.mark.slow


def test_djangos_deployment_check_is_clean(tmp_path):
    result = run(tmp_path, "check", "--deploy", "--fail-level", "WARNING", **HTTPS)
    assert (result.returncode, result.stderr) == (0, "")


def test_behind_a_proxy_everything_is_https(tmp_path):
    with Server(tmp_path / "data", **HTTPS) as server:
        browser = server.browser(follow_redirects=False)
        assert browser.get("/rules/").headers["Location"] == f"{SITE}/rules/"
        assert browser.get("/", headers=PROXIED | {"Host": "other.example"}).status_code == 400

        path = re.search(rf"{SITE}(/first-run/\S+)", server.output)[1]
        token = browser.get(path, headers=PROXIED).cookies["csrftoken"]
        sent = {"csrfmiddlewaretoken": token, **sign_up_form("Host")}
        answer = browser.post(path, data=sent, headers=PROXIED | {"Cookie": f"csrftoken={token}"})
    assert answer.status_code == 302
    assert "max-age" in answer.headers["Strict-Transport-Security"]
    secure = {cookie.name for cookie in answer.cookies.jar if cookie.secure}
    assert secure == {"csrftoken", "ssq_session", "ssq_session_known"}


@pytest.mark.parametrize(
    ("trusted", "peer", "forwarded", "seen"),
    [
        ([], "127.0.0.1", "203.0.113.9", ("127.0.0.1", "http")),
        (["10.0.0.0/8"], "198.51.100.7", "203.0.113.9", ("198.51.100.7", "http")),
        (["10.0.0.0/8"], "10.0.0.2", "203.0.113.9", ("203.0.113.9", "https")),
        (["10.0.0.0/8"], "::ffff:10.0.0.2", "203.0.113.9", ("203.0.113.9", "https")),
        (["10.0.0.0/8"], "10.0.0.2", "192.0.2.1, 203.0.113.9, 10.0.0.3", ("203.0.113.9", "https")),
        (["10.0.0.0/8"], "10.0.0.2", "nonsense", ("10.0.0.2", "https")),
    ],
)
def test_only_a_named_proxy_is_believed(rf, settings, trusted, peer, forwarded, seen):
    settings.TRUSTED_PROXIES = [ip_network(network) for network in trusted]
    headers = {"X-Forwarded-For": forwarded, "X-Forwarded-Proto": "https"}
    request = rf.get("/", REMOTE_ADDR=peer, headers=headers)
    proxy_middleware(lambda _: HttpResponse())(request)
    assert (request.META["REMOTE_ADDR"], request.scheme) == seen


def test_an_unnamed_proxy_is_told_so_instead_of_looping(client, settings):
    settings.SECURE_SSL_REDIRECT = True
    response = client.get("/", REMOTE_ADDR="172.18.0.1", headers=PROXIED)
    assert response.status_code == 400
    assert b"172.18.0.1, which is not in SSQ_PROXIES" in response.content


@pytest.mark.parametrize(
    ("given", "read"),
    [("HTTPS://SSQ.example.org:443/", SITE), ("http://[fd00::2]:8000", "http://[fd00::2]:8000")],
)
def test_the_sites_address_is_read_as_a_browser_would_send_it(monkeypatch, given, read):
    monkeypatch.setenv("SSQ_URL", given)
    assert environment.site_url() == read


def test_starts_at_the_same_moment_agree_on_one_private_key(tmp_path):
    with ThreadPoolExecutor(16) as pool:
        for attempt in range(20):
            (folder := tmp_path / str(attempt)).mkdir()
            keys = set(pool.map(environment.secret_key, [folder] * 16))
            assert keys == {(folder / "secret_key").read_text()}
    if os.name == "posix":  # Windows goes by the folder's access list
        assert (folder / "secret_key").stat().st_mode & 0o077 == 0


@pytest.mark.parametrize("path", ["/", "/sign-in/", "/no-such-page/"])
def test_the_content_security_policy_is_enforced(client, db, path):
    policy = client.get(path)["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert "frame-ancestors 'none'" in policy
    assert "unsafe" not in policy


def test_no_template_needs_an_inline_script_or_style():
    inline = re.compile(r"<script(?![^>]*\ssrc=)|<style|\s(style|on[a-z]+|hx-on[\w:-]*)=")
    templates = list(Path(site_settings.TEMPLATES[0]["DIRS"][0]).rglob("*.html"))
    assert templates
    for path in templates:
        assert not inline.search(re.sub(r"{%.*?%}", "", path.read_text("utf-8"))), path
