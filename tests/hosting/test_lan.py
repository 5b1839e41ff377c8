"""Links that phones can open."""

from io import StringIO

import pytest
from django.urls import reverse
from ifaddr import IP, Adapter

from ssq_site.core import addresses
from ssq_site.core.templatetags.links import qr_code
from ssq_site.hosting.management.commands import serve
from tests.cast import text

LAPTOP = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth0": "10.1.2.3", "wlan0": "192.168.1.20"}


@pytest.fixture
def network(monkeypatch):
    def plug_in(cards, listening="0.0.0.0"):
        adapters = [Adapter(name, name, [IP(ip, 24, name)]) for name, ip in cards.items()]
        monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters)
        monkeypatch.setenv(addresses.LISTENING, listening)
        monkeypatch.setenv(addresses.PORT, "8001")

    return plug_in


@pytest.mark.parametrize(
    ("cards", "found"),
    [
        (LAPTOP, ["192.168.1.20", "10.1.2.3"]),
        ({"VirtualBox Host-Only": "192.168.56.1", "Wi-Fi": "172.20.10.2"}, ["172.20.10.2"]),
        ({"lo": "127.0.0.1", "tun0": "10.8.0.2"}, ["10.8.0.2"]),
        ({"lo": "127.0.0.1", "eth0": "169.254.3.3"}, []),
    ],
)
def test_the_wi_fi_comes_first(network, cards, found):
    network(cards)
    assert addresses.lan_addresses() == found


def invitation(cast, host):
    url = reverse("campaigns:members", args=[cast.campaign.pk])
    return text(cast.gm.client.get(url, HTTP_HOST=host, SERVER_PORT="8000"))


@pytest.mark.parametrize(
    ("browsing", "setting", "site"),
    [
        ("127.0.0.1:8000", "", "http://192.168.1.20:8000"),
        ("localhost:8000", "", "http://192.168.1.20:8000"),
        ("0.0.0.0:8000", "", "http://192.168.1.20:8000"),
        ("10.1.2.3:8000", "", "http://10.1.2.3:8000"),
        ("127.0.0.1:8000", "https://ssq.example.org", "https://ssq.example.org"),
    ],
)
def test_the_link_and_its_qr_code_work_from_a_phone(
    cast, network, settings, browsing, setting, site
):
    network(LAPTOP)
    settings.SITE_URL = setting
    page, link = invitation(cast, browsing), site + cast.campaign.invitation_url
    assert f'value="{link}"' in page
    assert qr_code(link) in page


@pytest.mark.parametrize(
    ("earlier", "present"),
    [
        ("http://192.168.1.99:8000", "http://192.168.1.20:8001"),
        ("http://127.0.0.1:8000", "http://192.168.1.20:8001"),
        ("https://yesterday.tunnel.test", "http://192.168.1.20:8001"),
        ("http://10.1.2.3:8000", "http://10.1.2.3:8001"),
        ("http://home.example.org:9000", "http://home.example.org:9000"),
    ],
)
def test_a_link_made_without_a_request_follows_the_computer(network, earlier, present):
    network(LAPTOP)
    assert addresses.present_url(earlier) == present


def test_a_site_that_phones_cannot_reach_says_how_to_let_them_in(cast, network):
    network(LAPTOP, listening="127.0.0.1")
    page = invitation(cast, "127.0.0.1:8000")
    assert 'value="http://127.0.0.1:8000/join/' in page
    assert ("Only this computer can open" in page, "as a QR code" in page) == (True, False)


@pytest.mark.parametrize(
    ("cards", "line"),
    [
        (LAPTOP, "can open http://192.168.1.20:8000/ or http://10.1.2.3:8000/"),
        ({"lo": "127.0.0.1"}, "This computer is on no network"),
    ],
)
def test_serve_prints_the_address_for_phones(db, network, cards, line):
    network(cards)
    serve.Command(stdout=(output := StringIO()))._greet("0.0.0.0", 8000)
    assert line in output.getvalue()
