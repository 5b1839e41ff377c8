"""What Django receives from the ASGI front, and how its responses are sent."""

from ipaddress import ip_network
from itertools import count

import pytest
from django.core.handlers.wsgi import WSGIHandler, WSGIRequest
from django.http import HttpResponse

from ssq_site.hosting.proxies import proxy_middleware
from ssq_site.live import polling
from tests.hosting.asgi_client import TIMEOUT_SECONDS, echo_body


@pytest.fixture
def get_request(asgi_client, blocking_application):
    def get_request(url, headers):
        asgi_client.get(blocking_application, url, headers=headers)
        return WSGIRequest(blocking_application.wait_for_call())

    return get_request


def test_a_header_name_with_underscores_cannot_spoof_the_client_address(get_request, settings):
    settings.TRUSTED_PROXIES = [ip_network("127.0.0.1")]
    headers = [("x-forwarded-for", "203.0.113.9"), ("x_forwarded_for", "192.0.2.1")]
    request = get_request("/", [*headers, ("x-forwarded_proto", "https")])
    proxy_middleware(lambda request: HttpResponse())(request)
    assert (request.META["REMOTE_ADDR"], request.scheme) == ("203.0.113.9", "http")


def test_repeated_headers_and_encoded_urls_arrive_whole(get_request):
    headers = [("cookie", "a=1"), ("cookie", "b=2"), ("accept", "x/y"), ("accept", "y/z")]
    request = get_request("/caf%C3%A9/%FF/?q=Pok%C3%A9mon", headers)
    assert (request.path, request.GET["q"]) == ("/café/%FF/", "Pokémon")
    assert (request.COOKIES, request.headers["Accept"]) == ({"a": "1", "b": "2"}, "x/y,y/z")


@pytest.mark.django_db(transaction=True)
def test_a_page_is_sent_with_its_cookie_and_head_omits_the_body(asgi_client):
    page, head = (
        asgi_client.start(WSGIHandler(), method, "/sign-in/").get_response()
        for method in ("GET", "HEAD")
    )
    assert dict(page.headers)[b"set-cookie"].startswith(b"csrftoken=")
    assert len(page.body) == int(dict(page.headers)[b"content-length"]) > 0
    assert (head.status, head.body) == (200, b"")


def test_an_unchanged_poll_needs_no_thread(asgi_client, blocking_application, monkeypatch):
    monkeypatch.setattr(polling, "_is_quiet", lambda environ, get_version: True)
    assert asgi_client.get(blocking_application, "/battles/1/poll/").get_response().status == 204
    assert blocking_application.environs.empty()


class StreamingApplication:
    def __init__(self, chunks):
        self.chunks, self.read_count, self.close_count = chunks, 0, 0

    def __call__(self, environ, start_response):
        start_response("200 OK", [])
        return self

    def __iter__(self):
        for chunk in self.chunks:
            self.read_count += 1
            yield chunk

    def close(self):
        self.close_count += 1


def test_a_stream_is_sent_chunk_by_chunk_and_closed(asgi_client):
    application = StreamingApplication([b"one", b"", b"two"])
    request = asgi_client.get(application, "/")
    assert request.get_response().body == b"onetwo"
    assert [message["more_body"] for message in request.messages[1:]] == [True] * 3 + [False]
    assert application.close_count == 1


def test_stalled_downloads_hold_no_thread_read_no_further_and_close_on_disconnect(asgi_client):
    applications = [StreamingApplication(b"%d" % n for n in count()) for _ in range(40)]
    downloads = [asgi_client.get(each, "/", is_reading=False) for each in applications]
    assert all(download.has_sent_chunk.wait(TIMEOUT_SECONDS) for download in downloads)
    assert asgi_client.post(echo_body, "/", b"Hi").get_response().text == "Hi"
    assert asgi_client.get(StreamingApplication([b"zip"]), "/").get_response().text == "zip"
    assert {application.read_count for application in applications} == {1}
    for download in downloads:
        download.disconnect()
        download.get_response()
    assert {application.close_count for application in applications} == {1}


def test_a_stream_that_fails_is_not_ended_as_if_complete(asgi_client):
    application = StreamingApplication(b"%d" % (1 // n) for n in (1, 0))
    request = asgi_client.get(application, "/")
    with pytest.raises(ZeroDivisionError):
        request.get_response()
    assert (request.messages[-1]["more_body"], application.close_count) == (True, 1)
