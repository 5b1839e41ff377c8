import codecs
from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest

View = Callable[[HttpRequest], HttpResponse]


def utf8_middleware(get_response: View) -> View:
    """Django decodes a form as its sender asks, and UTF-7 can spell what no page can show again."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.encoding and codecs.lookup(request.encoding).name != "utf-8":
            return HttpResponseBadRequest("The site takes text only in UTF-8.", "text/plain")
        return get_response(request)

    return middleware
