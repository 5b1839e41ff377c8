"""A real `ssq serve`, with many people at its door."""

import re
import selectors
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from urllib.parse import urlencode

import pytest

from ssq_site.hosting.asgi.request_body import MAX_PENDING_READS, READ_TIMEOUT_SECONDS
from tests.accounts.people import sign_up_form
from tests.factories import PASSWORD
from tests.hosting.asgi_client import FORM
from tests.hosting.servers import Server

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("door") / "data") as server:
        yield server


@pytest.fixture(scope="module")
def host(server):
    browser = server.browser()
    link = re.search(r"/first-run/\S+", server.output)[0]
    browser.submit(link, **sign_up_form("Ness")).raise_for_status()
    return browser


def test_twelve_players_who_come_together_all_get_in(server, host):
    campaign = host.submit("/campaigns/new/", name="Subspace").url.path
    invitation = re.search(r"/join/[\w-]+/", host.get(f"{campaign}members/").text)[0]

    def join_and_sign_in(number):
        name, phone = f"Player {number}", server.browser()
        server.browser().submit(invitation, **sign_up_form(name)).raise_for_status()
        return "Subspace" in phone.submit("/sign-in/", username=name, password=PASSWORD).text

    with ThreadPoolExecutor(12) as players:
        assert list(players.map(join_and_sign_in, range(12))) == [True] * 12


@pytest.mark.skipif(sys.platform != "linux", reason="it opens more sockets than the others allow")
def test_posts_that_never_finish_block_nobody_and_are_capped(server, host):
    with ExitStack() as stack, selectors.DefaultSelector() as selector:
        for _ in range(MAX_PENDING_READS + 1):
            connection = stack.enter_context(socket.create_connection(("127.0.0.1", server.port)))
            connection.sendall(
                b"POST /sign-in/ HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: 99\r\n"
                b"Content-Type: application/x-www-form-urlencoded\r\n\r\nusername="
            )
            selector.register(connection, selectors.EVENT_READ)
        (evicted, _), *_ = selector.select(READ_TIMEOUT_SECONDS / 2)
        assert evicted.fileobj.recv(64).startswith(b"HTTP/1.1 408")
        page = server.browser().submit("/sign-in/", username="Ness", password=PASSWORD)
        assert "Your campaigns" in page.text


def test_a_chunked_form_is_read(server, host):
    browser = server.browser()
    browser.get("/sign-in/")
    token = browser.cookies["csrftoken"]
    body = urlencode({"csrfmiddlewaretoken": token, "username": "Ness", "password": PASSWORD})
    chunks = iter([body[:9].encode(), body[9:].encode()])
    page = browser.post("/sign-in/", content=chunks, headers={"Content-Type": FORM})
    assert "Your campaigns" in page.text


def test_the_host_makes_a_backup_and_downloads_it(host):
    page = host.submit("/host/back-up/").text
    address = re.search(r"/host/backups/by-hand-[\d-]+/", page)[0]
    file = host.submit(address, password=PASSWORD)
    assert file.content.startswith(b"PK")
    assert file.headers["Content-Disposition"].startswith("attachment")
