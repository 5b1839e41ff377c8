"""What a page costs must not grow with the campaign."""

import gzip
import re
from dataclasses import replace
from pathlib import Path
from uuid import uuid4

import pytest
from django.contrib.staticfiles import finders
from django.db import connection
from django.db.backends.utils import CursorWrapper
from django.test.utils import CaptureQueriesContext

from battles.ticks.engine import commands
from benchmarks.load import old_campaign, years
from characters import formats
from characters.rules.gear import Design, Kind
from characters.services import ledger
from ssq_site.hosting import demo
from tests.battles.missions.scenes import commented, planned, recapped
from tests.battles.rooms.night import Night, png
from tests.battles.ticks.fights import fighter
from tests.battles.ticks.table import Table
from tests.cast import Person
from tests.factories import MemberFactory, QuesterFactory, fresh, sender
from tests.route_table import ROUTES

KB = 1000


def grow(cast, table, night, times):
    """More of everything that a page can list."""
    for _ in range(times):
        member = MemberFactory(campaign=cast.campaign)
        quester = QuesterFactory(member=member)
        gear = cast.campaign.gear.create(
            design_data=formats.DESIGN.pack(Design(Kind.ITEM, uuid4().hex))
        )
        ledger.write(
            fresh(cast.quester), ledger.Cause.REWARD, "Found.", sender(), gear=gear, uses=1
        )
        cast.owner.post("rooms:roll", cast.quester.pk, roll="will")
        commented(cast, recapped(cast, planned(cast, quester)))
        Table(cast, start=False)
        table.do(cast.gm, "add-questers", questers=quester.pk, lives=1, side="Questers")
        table.send(commands.Join((fighter("Koopa", enemy=True),)))
        table.say(cast.owner, "Hello")
        night.mission.party.add(quester)
        night.say(cast.gm, f"/as {uuid4().hex}: /w Brick Hello")
        night.say(cast.owner, "Hello q2")
        night.call(cast.quester, quester)
        scene = night.scene()
        night.reveal(night.part(scene, "picture", picture=png()))
        night.part(scene, "loot", gear=gear.pk)


def queries(person, name, args):
    with CaptureQueriesContext(connection) as captured:
        assert person.get(name, *args).status_code in (200, 302, 403)
    return len(captured)


@pytest.mark.slow
def test_ten_times_the_campaign_takes_the_same_queries_on_every_page(cast):
    table, night = Table(cast), Night(cast)
    grow(cast, table, night, 1)
    pages = [
        (r.name, r.args(cast))
        for r in ROUTES
        if r.post is None and r.args.__name__ in ("campaign", "quester")
    ]
    pages += [
        (f"battles:{name}", [table.battle.pk])
        for name in ("live", "poll", "older", "replay", "results", "download")
    ]
    pages += [(f"rooms:{name}", [night.room.pk]) for name in ("poll", "posts", "sheet")]
    pages += [
        (f"missions:{name}", [night.mission.pk])
        for name in ("room", "run_sheet", "scenes_in_play", "chapter")
    ]
    pages += [("home:front", [])]

    def count():
        return {
            (role, name): queries(getattr(cast, role), name, args)
            for role in ("gm", "owner")
            for name, args in pages
        }

    few = count()
    grow(cast, table, night, 10)
    assert len(few) > 60
    assert count() == few


@pytest.fixture
def rows_read(monkeypatch):
    rows = []

    def fetchmany(self, size):
        rows.extend(batch := self.cursor.fetchmany(size))
        return batch

    def fetchall(self):
        rows.extend(batch := self.cursor.fetchall())
        return batch

    for fetch in (fetchmany, fetchall):
        monkeypatch.setattr(CursorWrapper, fetch.__name__, fetch, raising=False)
    return rows


def costs(campaign, rows_read):
    found = {}
    for is_gm in (True, False):
        seat = years.Seat(campaign, is_gm=is_gm)
        for name, url in seat.pages().items():
            rows_read.clear()
            response = seat.client.get(url)
            if response.status_code == 200:
                found[name, is_gm] = len(rows_read), len(response.getvalue())
    return found


@pytest.mark.slow
@pytest.mark.django_db
def test_ten_times_the_ledgers_wares_and_posts_adds_few_rows_and_bytes(rows_read):
    young = old_campaign.Size(questers=6, rows=100, battles=3, wares=150, posts=8_000)
    old = replace(young, rows=1_000, wares=1_500, posts=80_000)
    few, many = (costs(old_campaign.build(size), rows_read) for size in (young, old))
    assert len(few) > 100
    assert min(rows for rows, _ in few.values()) > 0
    # A sheet reads what it has grown by and what it holds, but no page reads a whole ledger.
    more_rows = {page: many[page][0] - rows for page, (rows, _) in few.items()}
    assert {page: more for page, more in more_rows.items() if more >= old.rows - young.rows} == {}
    assert [page for page, (_, size) in few.items() if many[page][1] > 2 * size] == []


def test_an_action_takes_the_same_queries_late_in_a_battle(cast, dice):
    table = Table(cast, fighter("Goomba", enemy=True, hp=9999))

    def count():
        with CaptureQueriesContext(connection) as captured:
            table.attack(cast.owner)
        return len(captured)

    early = count()
    for _ in range(100):
        table.say(cast.owner, "q5")
    assert count() == early


def weight(person, url):
    """The bytes on the wire for a page and all that it loads, with an empty cache."""
    response = person.client.get(url, headers={"Accept-Encoding": "gzip"})
    assert response["Content-Encoding"] == "gzip"
    page = gzip.decompress(response.content).decode()
    files = set(re.findall(r'"/static/([^"#]+)', page))
    drawings = set(re.findall(r'<img [^>]*?src="((?!/static/)[^"#]+)', " ".join(page.split())))
    assert any("htmx" in name for name in files)
    packed = (gzip.compress(Path(finders.find(name)).read_bytes()) for name in files)
    drawn = (gzip.compress(person.client.get(address).content) for address in drawings)
    assert drawings
    return len(response.content) + sum(map(len, packed)) + sum(map(len, drawn))


@pytest.mark.django_db
@pytest.mark.parametrize("role", ["gm", "player"])
def test_the_demos_battle_page_is_at_most_68_kb(role):
    campaign = demo.set_up()
    battle = campaign.battles.filter(game="ticks").last()
    assert weight(Person(demo.visitor(campaign, role)), battle.get_absolute_url()) <= 68 * KB
