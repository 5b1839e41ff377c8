"""Several real servers on one PostgreSQL database."""

import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from urllib.parse import urlsplit
from uuid import uuid4

import pytest
from django.conf import settings
from django.db import connection

from battles.log import history
from ssq_site.hosting.limits import CHAT
from tests.battles.ticks.fights import fighter
from tests.battles.ticks.table import Table
from tests.cast import Cast
from tests.factories import fresh
from tests.hosting.servers import Server

pytestmark = [
    pytest.mark.slow,
    pytest.mark.django_db(transaction=True),
    pytest.mark.skipif(connection.vendor != "postgresql", reason="runs in scripts/test-postgres"),
]
HTMX = {"HX-Request": "true"}


def url_of(name):
    return "postgres://{USER}:{PASSWORD}@{HOST}:{PORT}/".format(**connection.settings_dict) + name


@pytest.fixture
def empty_database():
    name = f"ssq_{uuid4().hex}"
    with connection.cursor() as cursor:
        cursor.execute(f"CREATE DATABASE {name}")
    yield url_of(name)
    with connection.cursor() as cursor:
        cursor.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.mark.parametrize("share_a_folder", [True, False])
def test_servers_that_start_together_migrate_once_and_agree_on_the_key(
    tmp_path, empty_database, share_a_folder
):
    key = {} if share_a_folder else {"SSQ_SECRET_KEY": settings.SECRET_KEY}
    with ExitStack() as running:
        servers = [
            running.enter_context(Server(tmp_path / name, DATABASE_URL=empty_database, **key))
            for name in ("aaa" if share_a_folder else "abc")
        ]
        browsers = [server.browser() for server in servers]
        path = urlsplit(re.search(r"http\S+", servers[0].output)[0]).path
        assert [browser.get(path).status_code for browser in browsers] == [200] * 3


def test_two_servers_share_one_battle(tmp_path):
    cast = Cast()
    table = Table(cast, fighter("Goomba", enemy=True, hp=500))
    battle = table.battle.get_absolute_url()
    shared = {
        "DATABASE_URL": url_of(connection.settings_dict["NAME"]),
        "SSQ_SECRET_KEY": settings.SECRET_KEY,
    }
    with (
        Server(tmp_path / "a", **shared) as first,
        Server(tmp_path / "b", "--workers", "2", **shared) as second,
        ThreadPoolExecutor(8) as pool,
    ):

        def at_both(person):
            session = {settings.SESSION_COOKIE_NAME: person.client.session.session_key}
            browsers = [server.browser(cookies=session) for server in (first, second)]
            for browser in browsers:
                browser.get(battle)
            return browsers

        def send(browsers, path, **data):
            return list(pool.map(lambda b: b.submit(battle + path, HTMX, **data), browsers))

        gm, owner = at_both(cast.gm), at_both(cast.owner)

        # No update is lost, and a repeat counts once wherever it lands.
        send(gm * 10, "do/hurt/", fighter=table["Goomba"].id, amount=3)
        send(gm * 4, "do/hurt/", fighter=table["Goomba"].id, amount=7, key=str(uuid4()))
        assert table["Goomba"].damage == 20 * 3 + 7

        # A ticket from one server is good at the other, until the battle changes.
        seen = {"version": fresh(table.battle).version}
        ticket = owner[0].get(battle + "poll/", params=seen).headers["Battle-Ticket"]
        quiet = owner[1].get(battle + "poll/", params=seen | {"ticket": ticket})
        assert (quiet.status_code, "Battle-Ticket" in quiet.headers) == (204, False)
        send(gm[:1], "say/", text="Over here!")
        assert "Over here!" in owner[1].get(battle + "poll/", params=seen).text

        # Both count against one rate limit.
        answers = send(owner * (CHAT.most // 2 + 2), "say/", text="/help")
        assert sum(answer.status_code == 429 for answer in answers) == 4

        assert owner[0].get(battle + "log.txt").text == owner[1].get(battle + "log.txt").text
        assert "Traceback" not in first.output + second.output
    assert history.replayed(fresh(table.battle)) == table.state
