"""`ssq serve --tunnel`, and the advice that a site without it gives."""

from ipaddress import ip_network

import pytest
from django.test import Client
from django.urls import reverse
from django.utils.html import strip_tags

from ssq_site.accounts.rates import address_of
from ssq_site.accounts.services import first_run_token
from ssq_site.core import addresses
from ssq_site.core.templatetags.links import qr_code
from ssq_site.hosting.proxies import tell_the_host
from tests.accounts.people import make_host, sign_up_form
from tests.cast import text

NAME = "otter.tunnel.test"
PUBLIC = f"https://{NAME}"
CLOUDFLARE = {"Host": NAME, "X-Forwarded-For": "203.0.113.9", "X-Forwarded-Proto": "https"}
TUNNELS = {
    "cloudflared": CLOUDFLARE,
    "ngrok or Tailscale": CLOUDFLARE | {"X-Forwarded-Host": NAME},
    "one that rewrites Host": CLOUDFLARE | {"X-Forwarded-Host": NAME, "Host": "localhost:8000"},
    "a visitor who makes headers up": CLOUDFLARE
    | {"X-Forwarded-Host": "other.test", "X-Forwarded-For": "192.0.2.1, 203.0.113.9"},
}
LOOPBACK = [ip_network("127.0.0.1")]

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _a_fresh_console():
    tell_the_host.cache_clear()


@pytest.fixture
def tunnel(settings, tmp_path):
    settings.TUNNEL, settings.TRUSTED_PROXIES, settings.DATA_DIR = True, LOOPBACK, tmp_path


def send_a_form(headers, **meta):
    client, url = Client(enforce_csrf_checks=True), reverse("accounts:sign_in")
    token = client.get(url, headers=headers, **meta).cookies["csrftoken"].value
    sent = {"csrfmiddlewaretoken": token, "username": "Nobody", "password": "wrong"}
    return client.post(url, sent, headers={"Origin": PUBLIC} | headers, **meta)


@pytest.mark.parametrize("headers", TUNNELS.values(), ids=TUNNELS)
def test_forms_work_links_are_public_and_limits_see_the_visitor(cast, tunnel, headers):
    answer = send_a_form(headers)
    assert (answer.status_code, address_of(answer.wsgi_request)) == (200, "203.0.113.9")
    make_host(cast.gm).client.get("/", headers=headers)
    members = reverse("campaigns:members", args=[cast.campaign.pk])
    at_home = cast.gm.client.get(members, headers={"Host": "127.0.0.1:8000"})
    link = PUBLIC + cast.campaign.invitation_url
    assert f'value="{link}"' in text(at_home)
    assert qr_code(link) in text(at_home)
    assert addresses.present_url("https://yesterday.tunnel.test") == PUBLIC


def test_cookies_are_secure_only_through_the_tunnel(client, tunnel):
    url = reverse("accounts:sign_in")
    assert client.get(url, headers=CLOUDFLARE).cookies["csrftoken"]["secure"]
    assert not Client().get(url).cookies["csrftoken"]["secure"]


def test_plain_http_through_the_tunnel_is_sent_on_to_https(client, tunnel):
    answer = client.get("/rules/?q=dv", headers=CLOUDFLARE | {"X-Forwarded-Proto": "http"})
    assert answer["Location"] == f"{PUBLIC}/rules/?q=dv"


def test_only_the_signed_in_host_sets_or_moves_the_address(cast, client, tunnel, caplog):
    moved = CLOUDFLARE | {"Host": "heron.tunnel.test"}
    host = make_host(cast.gm).client
    host.get("/", headers=moved, REMOTE_ADDR="192.168.1.7")
    for expected_url in ("", PUBLIC):
        for visitor in (client, cast.owner.client):
            visitor.get("/", headers=moved)
        assert addresses.tunnel_url() == expected_url
        host.get("/", headers=CLOUDFLARE)
    assert "sign in there as the host" in caplog.text
    host.get("/", headers=moved)
    assert addresses.tunnel_url() == "https://heron.tunnel.test"


def test_the_first_run_through_the_tunnel_sets_the_address(client, tunnel):
    url = reverse("accounts:first_run", args=[first_run_token()])
    assert client.get(url, headers=CLOUDFLARE).status_code == 200
    assert addresses.tunnel_url() == ""
    client.post(url, sign_up_form("Master Hand"), headers=CLOUDFLARE, follow=True)
    assert addresses.tunnel_url() == PUBLIC


def test_until_the_address_is_set_the_invitation_says_how_to_set_it(cast, tunnel):
    url = reverse("campaigns:members", args=[cast.campaign.pk])
    page = text(cast.gm.client.get(url, headers={"Host": "127.0.0.1:8000"}))
    assert "host signs in at the tunnel" in " ".join(page.split())


@pytest.mark.parametrize(
    ("trusted", "peer", "headers", "advice"),
    [
        ([], "127.0.0.1", CLOUDFLARE, f"with `--tunnel`, or with the settings `SSQ_URL={PUBLIC}`"),
        ([], "127.0.0.1", {"Host": NAME}, "with `--tunnel`"),
        ([], "127.0.0.1", {"Sec-Fetch-Site": "same-origin"}, "with `--tunnel`"),
        (
            [],
            "172.18.0.1",
            CLOUDFLARE,
            f"again with the settings `SSQ_URL={PUBLIC}` and `SSQ_PROXIES=172.18.0.1`.",
        ),
        (LOOPBACK, "127.0.0.1", {"Host": NAME}, "send the header `X-Forwarded-Proto: https`"),
        (
            LOOPBACK,
            "127.0.0.1",
            CLOUDFLARE | {"Host": "localhost:8000", "Sec-Fetch-Site": "same-origin"},
            f"with `SSQ_URL={PUBLIC}`, or have the proxy pass on `Host`",
        ),
    ],
)
def test_a_form_that_cannot_work_says_what_to_set(settings, caplog, trusted, peer, headers, advice):
    settings.TRUSTED_PROXIES = trusted
    answer = send_a_form(headers, REMOTE_ADDR=peer)
    assert answer.status_code == 403
    assert advice.replace("`", "") in strip_tags(text(answer))
    assert caplog.text.count(advice) == 1


def test_a_tunnel_that_has_outlived_its_setting_says_so(client, settings, caplog):
    settings.SITE_URL, settings.ALLOWED_HOSTS = "https://old.tunnel.test", ["old.tunnel.test"]
    settings.TRUSTED_PROXIES = LOOPBACK
    answer = client.get("/", headers=CLOUDFLARE)
    assert answer.status_code == 400
    assert all(f"SSQ_URL={PUBLIC}" in each for each in (text(answer), caplog.text))


def test_a_form_on_someone_elses_site_is_refused_with_no_advice(caplog):
    answer = send_a_form({"Origin": "https://other.test", "Sec-Fetch-Site": "cross-site"})
    assert answer.status_code == 403
    assert "SSQ_URL" not in text(answer) + caplog.text
