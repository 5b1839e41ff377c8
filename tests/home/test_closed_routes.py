"""Every route, in a campaign that is archived and in one that is deleted."""

from http import HTTPStatus

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from ssq_site.campaigns.archived import STILL_OPEN
from ssq_site.home import archiving
from tests.route_table import ROUTES

# These belong to no campaign. Any other route is taken to, until it is named here.
OUTSIDE = (
    *("accounts:", "core:", "hosting:", "transfer:import", "transfer:progress"),
    *("home:front", "home:start", "home:delete_account"),
    *("arena:rules", "characters:rules", "characters:odds"),
)
INSIDE = [route for route in ROUTES if not route.name.startswith(OUTSIDE)]
WAYS_IN = {"campaigns:join", "transfer:claim"}
THE_FOUNDERS = {"home:delete", "home:restore"}
BOOKKEEPING = ("accounts_tally", "django_session", "shop_exportedrow")

each_route = pytest.mark.parametrize(
    "route", INSIDE, ids=lambda route: route.name + "-post" * (route.post is not None)
)


def ready(route, cast):
    """A way to send the route's request, as a GET or as a POST."""
    url = reverse(route.name, args=route.args(cast))
    data = route.post(cast) if callable(route.post) else route.post

    def send(person, method):
        with transaction.atomic(), CaptureQueriesContext(connection) as queries:
            response = person.client.post(url, data) if method == "post" else person.client.get(url)
            writes = [each["sql"] for each in queries if is_a_change(each["sql"])]
            transaction.set_rollback(True)
        return response.status_code, writes

    return send


def is_a_change(sql):
    is_bookkeeping = any(f'"{table}"' in sql[:40] for table in BOOKKEEPING)
    is_a_room = sql.startswith('INSERT INTO "rooms_room"')  # made when a reader first wants it
    return sql.startswith(("INSERT", "UPDATE", "DELETE")) and not (is_bookkeeping or is_a_room)


def test_the_exceptions_name_real_routes():
    assert {route.name for route in INSIDE} >= STILL_OPEN | WAYS_IN | THE_FOUNDERS


@each_route
@pytest.mark.slow
def test_an_archived_campaign_can_be_read_but_not_changed(route, cast):
    send = ready(route, cast)
    before, _ = send(cast.gm, "get")
    archiving.archive(cast.gm.member)
    if route.name in WAYS_IN:
        for stranger in (cast.outsider, cast.spectator):
            assert send(stranger, "get") == send(stranger, "post") == (HTTPStatus.LOCKED, [])
        return
    assert send(cast.gm, "get") == (before, [])
    status, writes = send(cast.gm, "post")
    if route.name in STILL_OPEN | THE_FOUNDERS:
        assert status != HTTPStatus.LOCKED
    elif "spectator" in route.allowed:
        assert writes == []  # a link that only shows something
    else:
        assert status in (HTTPStatus.LOCKED, HTTPStatus.METHOD_NOT_ALLOWED)
        assert writes == []


@each_route
@pytest.mark.slow
def test_a_deleted_campaign_is_gone_for_everyone(route, cast):
    send, method = ready(route, cast), "get" if route.post is None else "post"
    people = [cast.owner] if route.name in THE_FOUNDERS else [cast.gm]
    if "spectator" in route.allowed:
        people.append(cast.spectator)
    archiving.delete(cast.gm.member)
    # A dead link in answers a post as it would a second tap, by leading to the front page.
    statuses = (302, 404) if route.name in WAYS_IN and method == "post" else (404,)
    for status, writes in (send(person, method) for person in people):
        assert status in statuses
        assert writes == []
