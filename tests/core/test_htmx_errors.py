"""A refused htmx request gets its real cause, as plain text."""

import pytest
from django.urls import reverse

from ssq_site.home.services import remove_member
from tests.battles.ticks.table import Table

NOT_FOUND = "That has been deleted, or you are no longer a member of its campaign."


def assert_error(response, expected_status, expected_message):
    assert response.status_code == expected_status
    assert response["Content-Type"] == "text/plain; charset=utf-8"
    assert response.text.startswith(expected_message)
    assert int(response["Content-Length"]) == len(response.content)


def test_buying_for_someone_elses_quester_names_its_owner(cast):
    gear_id = cast.campaign.gear.first().pk
    response = cast.fellow.post("shop:buy", cast.quester.pk, gear_id, htmx=True)
    assert_error(response, 403, "Only Owner or a GM can do that for Brick.")


def test_a_removed_member_and_an_outsider_cannot_tell_a_battle_from_a_missing_one(cast):
    battle_id = Table(cast).battle.pk
    remove_member(cast.fellow.member)
    responses = [
        person.post("battles:say", target_id, htmx=True, text="Hello?")
        for person in (cast.fellow, cast.outsider)
        for target_id in (battle_id, battle_id + 1)
    ]
    assert_error(responses[0], 404, NOT_FOUND)
    assert len({(response.status_code, response.text) for response in responses}) == 1


def test_a_csrf_failure_renews_the_token(cast):
    cast.gm.client.handler.enforce_csrf_checks = True
    response = cast.gm.post("home:start", htmx=True)
    assert_error(response, 403, "This page’s security token is out of date.")
    assert response.cookies["csrftoken"].value


def test_a_server_error_reveals_no_details(cast, monkeypatch):
    cast.gm.client.raise_request_exception = False
    monkeypatch.setattr("ssq_site.home.views.battles_awaiting", lambda *args: {}["secret"])
    response = cast.gm.get("home:front", htmx=True)
    assert_error(response, 500, "Something broke on the server")
    assert "secret" not in response.text


@pytest.mark.django_db
def test_a_plain_request_still_gets_the_error_page(client):
    response = client.get(reverse("campaigns:join", args=["unknown"]))
    assert (response.status_code, "<main" in response.text) == (404, True)
