"""A Django view with no middleware, no session and no query."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.urls import path, resolve

View = Callable[[HttpRequest], HttpResponse]

urlpatterns = [path("bare", lambda request: HttpResponse(status=204))]


def middleware(get_response: View) -> View:
    def skip_the_rest(request: HttpRequest) -> HttpResponse:
        view: View = resolve("/bare", __name__).func if request.path == "/bare" else get_response
        return view(request)

    return skip_the_rest
