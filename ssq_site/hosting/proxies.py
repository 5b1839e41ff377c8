"""Believes what a proxy says about a request, but only one named by SSQ_PROXIES or --tunnel."""

import logging
from collections.abc import Callable
from functools import lru_cache

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.http.request import split_domain_port

from ssq_site.core.addresses import parsed

PROXY = "ssq.proxy"  # in a request's META: the address of the proxy that was believed


def proxy_middleware(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        peer = request.META.get("REMOTE_ADDR", "")
        if _is_trusted(peer):
            _believe(request, peer)
        elif forwarded(request, "Proto") == "https" and settings.SECURE_SSL_REDIRECT:
            # Sending it on to HTTPS would only bring it back here, for ever.
            hint = f"This came through a proxy at {peer}, which is not in SSQ_PROXIES."
            tell_the_host(hint)
            return HttpResponseBadRequest(f"{hint}\n", "text/plain")
        response = get_response(request)
        # Not a setting, since beside a tunnel the host still comes in over plain HTTP.
        if request.is_secure():
            for cookie in response.cookies.values():
                cookie["secure"] = True
        return response

    return middleware


def forwarded(request: HttpRequest, what: str) -> str:
    """What the proxy nearest to the browser says that it was asked for."""
    return str(request.META.get(f"HTTP_X_FORWARDED_{what.upper()}", "")).split(",")[0].strip()


@lru_cache(maxsize=32)
def tell_the_host(news: str) -> None:
    """On the console, and only once, however many requests bring it."""
    logging.getLogger("ssq_site.host").info(news)


def _believe(request: HttpRequest, proxy: str) -> None:
    request.META[PROXY] = proxy
    request.META["REMOTE_ADDR"] = _client(request) or proxy
    if forwarded(request, "Proto") == "https":
        request.META["wsgi.url_scheme"] = "https"
    # Most keep the Host header, and then a visitor could have made this one up.
    if (host := forwarded(request, "Host")) and _names_this_computer(request):
        request.META["HTTP_HOST"] = host


def _names_this_computer(request: HttpRequest) -> bool:
    domain, _ = split_domain_port(request.META.get("HTTP_HOST", ""))
    return domain in ("localhost", "127.0.0.1", "[::1]")


def _is_trusted(text: str) -> bool:
    address = parsed(text)
    return bool(address and any(address in network for network in settings.TRUSTED_PROXIES))


def _client(request: HttpRequest) -> str:
    """Each proxy adds whom it heard from. Anything before the last stranger could be made up."""
    hops = [hop.strip() for hop in request.META.get("HTTP_X_FORWARDED_FOR", "").split(",")]
    client = next((hop for hop in reversed(hops) if not _is_trusted(hop)), hops[0])
    return client if parsed(client) else ""
