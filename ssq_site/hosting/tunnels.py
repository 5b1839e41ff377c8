"""`ssq serve --tunnel`: learning the tunnel's address, which is often random, from the host."""

from collections.abc import Callable

from django.conf import settings
from django.core.exceptions import MiddlewareNotUsed
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect

from ssq_site.core import addresses
from ssq_site.environment import ORIGIN

from .proxies import PROXY, forwarded, tell_the_host


def tunnel_middleware(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    if not settings.TUNNEL or settings.SITE_URL:
        raise MiddlewareNotUsed

    def middleware(request: HttpRequest) -> HttpResponse:
        url = f"https://{request.get_host().lower()}"
        if PROXY in request.META and ORIGIN.fullmatch(url) and not addresses.is_local(url):
            if request.is_secure():
                _learn(request, url)
            elif forwarded(request, "Proto") == "http":  # Cloudflare lets plain HTTP in too
                return HttpResponseRedirect(url + request.get_full_path())
        return get_response(request)

    return middleware


def _learn(request: HttpRequest, url: str) -> None:
    known = addresses.tunnel_url()
    if url == known:
        return
    # Some tunnels pass on any Host header, so only the signed-in host's is trusted.
    if not (request.user.is_authenticated and request.user.is_host):
        if known:
            tell_the_host(
                f"Links lead to {known}. "
                "If the tunnel has a new address, sign in there as the host."
            )
        return
    addresses.tunnel_file().write_text(url)
    tell_the_host(f"The tunnel is at {url}/, and links lead there.")
