"""Every route against every role."""

import pytest
from django.db import transaction
from django.urls import get_resolver, reverse

from tests.cast import ROLES, Cast
from tests.route_table import ROUTES, names


def test_no_route_is_missing_from_the_table():
    assert set(names(get_resolver())) == {route.name for route in ROUTES}


@pytest.mark.parametrize("route", ROUTES, ids=lambda r: r.name + "-post" * (r.post is not None))
def test_route(route, cast, settings):
    for name, value in route.settings.items():
        setattr(settings, name, value)
    people, args = {role: getattr(cast, role) for role in ROLES}, route.args(cast)
    data = route.post(cast) if callable(route.post) else route.post
    answers = {}
    for role, person in people.items():
        with transaction.atomic():  # each role meets the site as it was
            answers[role] = answer(person, route.name, args, data)
            transaction.set_rollback(True)
    refusals = {"spectator": "sign in", "outsider": 404}
    assert answers == {
        role: "allowed" if role in route.allowed else refusals.get(role, route.denied)
        for role in ROLES
    }


@pytest.mark.slow
def test_an_id_too_big_for_the_database_is_not_found(db):
    for route in ROUTES:
        with transaction.atomic():
            cast = Cast()
            parts = reverse(route.name, args=route.args(cast)).split("/")
            send = cast.gm.client.get if route.post is None else cast.gm.client.post
            for place in (n for n, part in enumerate(parts) if part.isdecimal()):
                url = "/".join([*parts[:place], str(2**63), *parts[place + 1 :]])
                assert send(url).status_code == 404, url
            transaction.set_rollback(True)


def answer(person, name, args, data):
    response = person.get(name, *args) if data is None else person.post(name, *args, **data)
    if response.get("Location", "").startswith(reverse("accounts:sign_in")):
        return "sign in"
    return "allowed" if response.status_code in (200, 204, 302) else response.status_code
