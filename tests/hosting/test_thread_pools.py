"""Slow requests queue in pools of their own."""

from urllib.parse import urlencode

import pytest
from django.core.handlers.wsgi import WSGIHandler
from django.test import RequestFactory
from django.urls import get_resolver

from ssq_site.hosting import thread_pools
from ssq_site.hosting.body_limits import SMALL_BODY_BYTES
from tests.hosting.asgi_client import FORM, MULTIPART, echo_body
from tests.route_table import names

PORTRAIT_URL = "/questers/1/portrait/"


def test_every_slow_route_exists():
    assert {*thread_pools.SLOW_POSTS, *thread_pools.SLOW_PAGES} <= set(names(get_resolver()))


@pytest.mark.parametrize(
    ("method", "url", "content_type", "byte_count", "expected_pool"),
    [
        ("GET", "/sign-in/", FORM, 0, thread_pools.DEFAULT),
        ("GET", "/battles/1/poll/", FORM, 0, thread_pools.DEFAULT),
        ("POST", "/battles/1/say/", FORM, SMALL_BODY_BYTES, thread_pools.DEFAULT),
        ("POST", "/battles/1/say/", FORM, SMALL_BODY_BYTES + 1, thread_pools.UPLOADS),
        ("POST", PORTRAIT_URL, MULTIPART, 1, thread_pools.UPLOADS),
        ("POST", "/nowhere/", MULTIPART, 1, thread_pools.DEFAULT),
    ],
)
def test_pool_selection(method, url, content_type, byte_count, expected_pool):
    request = RequestFactory().generic(method, url, bytes(byte_count), content_type)
    assert thread_pools.select_pool(request.environ) is expected_pool


def test_queued_slow_requests_block_neither_play_nor_another_pool(
    asgi_client, blocking_application
):
    for _ in range(12):
        asgi_client.post(blocking_application, "/sign-in/")
        asgi_client.post(blocking_application, PORTRAIT_URL, content_type=MULTIPART)
        asgi_client.get(blocking_application, "/campaigns/1/campaign.zip")
        asgi_client.get(blocking_application, "/odds/?dice=100")
    slow_requests = list(asgi_client.requests)
    assert len({blocking_application.wait_for_call()["PATH_INFO"] for _ in range(4)}) == 4
    assert asgi_client.post(echo_body, "/battles/1/say/", b"Hi").get_response().text == "Hi"
    assert blocking_application.environs.empty()
    blocking_application.release.set()
    responses = [request.get_response() for request in slow_requests]
    assert {response.status for response in responses} == {200}
    assert len({response.body for response in responses}) == 4, "one thread for each pool"


def test_a_request_that_raises_frees_its_capacity(asgi_client, monkeypatch):
    monkeypatch.setattr(thread_pools.PASSWORDS, "capacity", 1)
    with pytest.raises(ZeroDivisionError):
        asgi_client.post(lambda environ, start_response: 1 / 0, "/sign-in/").get_response()
    assert not thread_pools.PASSWORDS.is_full


@pytest.mark.django_db(transaction=True)
def test_a_full_pool_names_the_cause_and_returns_the_form(
    asgi_client, blocking_application, monkeypatch
):
    monkeypatch.setattr(thread_pools.PASSWORDS, "capacity", 1)
    asgi_client.post(blocking_application, "/sign-in/")
    blocking_application.wait_for_call()
    form = {"username": "Ness", "password": "okay-pk-fire", "csrfmiddlewaretoken": "a" * 32}
    response = asgi_client.post(
        WSGIHandler(), "/sign-in/", urlencode(form).encode(), cookie=f"csrftoken={'a' * 32}"
    ).get_response()
    assert response.status == 503
    assert "The site is busy with other sign-ins." in response.text
    assert 'value="Ness"' in response.text
    assert "okay-pk-fire" not in response.text


def test_a_full_default_pool_is_refused_without_django(
    asgi_client, blocking_application, monkeypatch
):
    monkeypatch.setattr(thread_pools.DEFAULT, "capacity", 1)
    asgi_client.get(blocking_application, "/")
    blocking_application.wait_for_call()
    response = asgi_client.get(blocking_application, "/").get_response()
    assert (response.status, "overloaded" in response.text) == (503, True)
