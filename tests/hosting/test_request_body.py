"""The ASGI front's limits on request bodies: time, size, memory and disk."""

import errno
import inspect
import shutil
import time
from types import SimpleNamespace

import pytest
from django.core.handlers.wsgi import WSGIHandler
from django.urls import get_resolver, reverse

from ssq_site.hosting.asgi import request_body
from ssq_site.hosting.body_limits import SMALL_BODY_BYTES, UPLOAD_ROUTES
from tests.hosting.asgi_client import MULTIPART, echo_body, get_cookie_header

MB = 2**20
SAY_URL = "/battles/1/say/"
PORTRAIT_URL = "/questers/1/portrait/"
LARGE_CHUNK = b"x" * (SMALL_BODY_BYTES + 1)

uses_database = pytest.mark.django_db(transaction=True)


@pytest.mark.parametrize("chunk", [b"text=Hi", LARGE_CHUNK], ids=["in memory", "on disk"])
@uses_database
def test_a_chunked_body_is_read(asgi_client, chunk):
    request = asgi_client.start_post(echo_body, SAY_URL, None)
    request.write(b"first", more_body=True).write(chunk, more_body=True).write(b"last")
    assert request.get_response().body == b"first" + chunk + b"last"


def test_a_truncated_body_never_reaches_django(asgi_client, blocking_application):
    request = asgi_client.start_post(blocking_application, "/recaps/1/edit/", 20)
    request.write(b"text=The", more_body=True).disconnect()
    assert request.get_response() is None
    assert blocking_application.environs.empty()


def test_a_stalled_body_times_out_without_reaching_django(
    asgi_client, blocking_application, monkeypatch
):
    monkeypatch.setattr(request_body, "READ_TIMEOUT_SECONDS", 0.01)
    request = asgi_client.start_post(blocking_application, "/sign-in/", 99)
    response = request.write(b"username=", more_body=True).get_response()
    assert (response.status, "The connection stalled" in response.text) == (408, True)
    assert blocking_application.environs.empty()


@pytest.mark.parametrize(("chunk_size", "expected_status"), [(1, 408), (2048, 200)])
def test_a_slow_body_has_no_deadline_unless_it_is_below_the_minimum_rate(
    asgi_client, monkeypatch, chunk_size, expected_status
):
    clock = SimpleNamespace(offset=0)
    monkeypatch.setattr(asgi_client._loop, "time", lambda: time.monotonic() + clock.offset)
    monkeypatch.setattr(request_body, "MIN_BYTES_PER_SECOND", 100)
    request = asgi_client.start_post(echo_body, SAY_URL, 4 * chunk_size + 1)
    for _ in range(4 if expected_status == 200 else 2):
        request.wait_for_receive_calls()
        clock.offset += 20
        request.write(bytes(chunk_size), more_body=True)
    if expected_status == 200:
        request.write(b"x")
    assert request.get_response().status == expected_status


def test_at_the_cap_the_most_stalled_body_is_evicted_for_a_new_one(asgi_client, monkeypatch):
    monkeypatch.setattr(request_body, "MAX_PENDING_READS", 3)
    active, stalled, newer = (
        asgi_client.start_post(echo_body, SAY_URL, 2049).wait_for_receive_calls() for _ in range(3)
    )
    active.write(bytes(2048), more_body=True).wait_for_receive_calls()
    assert asgi_client.post(echo_body, SAY_URL, b"Hi").get_response().text == "Hi"
    assert stalled.future.result(timeout=request_body.READ_TIMEOUT_SECONDS / 2) is None
    assert stalled.get_response().status == 408
    assert active.write(b"x").get_response().status == 200
    assert newer.write(bytes(2049)).get_response().status == 200


@pytest.mark.parametrize(("more_body", "expected_status"), [(True, 408), (False, 200)])
def test_a_chunk_that_races_with_eviction_is_accepted_only_if_it_is_the_last(
    asgi_client, more_body, expected_status
):
    request = asgi_client.start_post(echo_body, SAY_URL, 4).wait_for_receive_calls()

    def deliver_and_evict():
        request._incoming.put_nowait(
            {"type": "http.request", "body": b"Hi", "more_body": more_body}
        )
        request._incoming.put_nowait({"type": "http.request", "body": b"!!"})
        request_body.expire_pending_reads()

    asgi_client._loop.call_soon_threadsafe(deliver_and_evict)
    assert request.get_response().status == expected_status


@uses_database
def test_signed_out_clients_share_a_cap_on_temp_files(asgi_client, cast, monkeypatch):
    monkeypatch.setattr(request_body, "MAX_ANONYMOUS_TEMP_FILES", 1)
    first = asgi_client.start_post(echo_body, "/sign-in/", MB)
    first.write(LARGE_CHUNK, more_body=True).wait_for_receive_calls(2)
    refused = asgi_client.post(echo_body, "/sign-in/", LARGE_CHUNK).get_response()
    assert (refused.status, "large forms at once" in refused.text) == (503, True)
    assert asgi_client.post(echo_body, "/sign-in/").get_response().status == 200
    upload = asgi_client.post(
        echo_body, PORTRAIT_URL, LARGE_CHUNK, cookie=get_cookie_header(cast.owner)
    )
    assert upload.get_response().status == 200
    first.disconnect()
    first.get_response()
    assert asgi_client.post(echo_body, "/sign-in/", LARGE_CHUNK).get_response().status == 200


@uses_database
@pytest.mark.parametrize(
    ("role", "url", "max_bytes", "expected_message"),
    [
        ("spectator", PORTRAIT_URL, 4 * MB, "you are signed in, the site takes at most 4 MB"),
        ("gm", SAY_URL, 16 * MB, "at most 16 MB of text"),
        ("gm", PORTRAIT_URL, 64 * MB, "at most 64 MB, with its files"),
        ("gm", "/nowhere/", 2**16, "at most 64 KB"),
    ],
)
def test_each_route_has_a_size_limit(asgi_client, cast, role, url, max_bytes, expected_message):
    cookie = get_cookie_header(getattr(cast, role))
    at_limit = asgi_client.post(echo_body, url, bytes(max_bytes), cookie=cookie)
    assert len(at_limit.get_response().body) == max_bytes
    for content_length in (max_bytes + 1, None):
        request = asgi_client.start_post(WSGIHandler(), url, content_length, cookie=cookie)
        response = request.write(bytes(max_bytes), more_body=True).write(b"x").get_response()
        assert (response.status, expected_message in response.text) == (413, True)


@uses_database
def test_a_declared_size_over_the_limit_is_refused_without_its_body(asgi_client, monkeypatch):
    monkeypatch.setattr(request_body, "DRAIN_READ_TIMEOUT_SECONDS", 0.01)
    assert asgi_client.start_post(echo_body, "/sign-in/", 2**40).get_response().status == 413


@uses_database
def test_a_campaign_file_may_exceed_the_other_limits(asgi_client, cast):
    url, cookie = reverse("transfer:import"), get_cookie_header(cast.gm)
    response = asgi_client.post(echo_body, url, bytes(65 * MB), cookie=cookie).get_response()
    assert len(response.body) == 65 * MB


def test_upload_routes_are_the_routes_that_read_files():
    def find_upload_routes(resolver, namespace=""):
        for pattern in resolver.url_patterns:
            if hasattr(pattern, "url_patterns"):
                yield from find_upload_routes(pattern, pattern.namespace or namespace)
            else:
                view = getattr(pattern.callback, "view_class", pattern.callback)
                if "request.FILES" in inspect.getsource(view):
                    yield f"{namespace}:{pattern.name}"

    assert set(find_upload_routes(get_resolver())) == set(UPLOAD_ROUTES)


def raise_disk_full(**options):
    raise OSError(errno.ENOSPC, "No space left on device")


@uses_database
@pytest.mark.parametrize(
    ("module", "name", "replacement"),
    [
        (request_body, "TemporaryFile", raise_disk_full),
        (shutil, "disk_usage", lambda path: SimpleNamespace(free=99 * MB)),
    ],
    ids=["full", "nearly full"],
)
def test_an_upload_to_a_full_disk_names_the_cause(
    asgi_client, monkeypatch, module, name, replacement
):
    monkeypatch.setattr(module, name, replacement)
    request = asgi_client.post(WSGIHandler(), PORTRAIT_URL, LARGE_CHUNK, content_type=MULTIPART)
    response = request.get_response()
    assert (response.status, "disk is full" in response.text) == (503, True)
