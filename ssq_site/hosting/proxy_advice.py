"""Behind HTTPS that the site does not know about, every form fails. This says what to set."""

from collections.abc import Callable
from urllib.parse import urlsplit

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string

from ssq_site.core import markdown
from ssq_site.core.addresses import parsed
from ssq_site.environment import ORIGIN

from .proxies import PROXY, forwarded, tell_the_host


def advice_middleware(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        if origin := _new_name(request):
            advice = f"If the site has moved here, start it again with `SSQ_URL={origin}`."
            tell_the_host(f"The site was asked for as {origin}, not {settings.SITE_URL}. {advice}")
            return _refuse(request, origin, advice, 400)
        if origin := _unknown_origin(request):
            advice = _advice(request, origin)
            tell_the_host(f"Forms cannot be sent from {origin}. {advice}")
            # Pages that are only read work, so a spectator is let through.
            if request.method == "POST":
                return _refuse(request, origin, advice, 403)
        return get_response(request)

    return middleware


def _new_name(request: HttpRequest) -> str:
    """The address asked for, if SSQ_URL shuts it out, as when a tunnel gets a new one."""
    try:
        request.get_host()
    except DisallowedHost:
        origin = f"https://{request.META.get('HTTP_HOST', '')}"
        if settings.SITE_URL and request.is_secure() and ORIGIN.fullmatch(origin):
            return origin
    return ""


def _unknown_origin(request: HttpRequest) -> str:
    """The https address in the browser's bar, if the site takes itself to be somewhere else."""
    if request.method == "POST":
        origin = request.headers.get("Origin", "")
    elif forwarded(request, "Proto") == "https" and not request.is_secure():
        origin = f"https://{forwarded(request, 'Host') or request.get_host()}"
    else:
        return ""
    if not (origin.startswith("https:") and ORIGIN.fullmatch(origin)):
        return ""
    if origin in (f"{request.scheme}://{request.get_host()}", settings.SITE_URL):
        return ""
    # A form on someone else's site is no sign of a proxy.
    is_own_page = request.headers.get("Sec-Fetch-Site") == "same-origin"
    is_own_name = urlsplit(origin).netloc in (request.get_host(), forwarded(request, "Host"))
    return origin if is_own_page or is_own_name else ""


def _advice(request: HttpRequest, origin: str) -> str:
    if PROXY in request.META:
        if not request.is_secure():
            return "Have the proxy send the header `X-Forwarded-Proto: https`."
        return f"Start the site again with `SSQ_URL={origin}`, or have the proxy pass on `Host`."
    peer = parsed(request.META.get("REMOTE_ADDR", ""))
    for_good = f"the settings `SSQ_URL={origin}` and `SSQ_PROXIES={peer}`"
    if peer and peer.is_loopback:
        return f"Start the site again with `--tunnel`, or with {for_good}."
    return f"Start the site again with {for_good}."


def _refuse(request: HttpRequest, origin: str, advice: str, status: int) -> HttpResponse:
    if "HX-Request" in request.headers:
        text = f"The site is not set up for {origin}. Tell the host: {advice}"
        return HttpResponse(text, "text/plain; charset=utf-8", 503)
    context = {"origin": origin, "advice": markdown.render(advice, under=1)}
    return HttpResponse(render_to_string("hosting/unknown_proxy.html", context), status=status)
