"""htmx swaps no error page in, so an htmx request gets one sentence, which site.js shows."""

from collections.abc import Callable
from http import HTTPStatus
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpResponse

from .http import Request

_MESSAGES: dict[int, str] = {
    HTTPStatus.BAD_REQUEST: "The site did not understand that request. Reload the page.",
    # With no `PermissionDenied`, it is a CSRF failure, whose response also renews the token.
    HTTPStatus.FORBIDDEN: "This page’s security token is out of date. Try again, or reload it.",
    # One message for both causes, so that an outsider cannot tell which ids exist.
    HTTPStatus.NOT_FOUND: (
        "That has been deleted, or you are no longer a member of its campaign. Nothing was changed."
    ),
    HTTPStatus.INTERNAL_SERVER_ERROR: (
        "Something broke on the server, and your last change may not have been made. "
        "Try again. If it goes on, tell the host."
    ),
}


class HtmxErrorMiddleware:
    def __init__(self, get_response: Callable[[Request], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: Request) -> HttpResponse:
        response = self.get_response(request)
        is_error = response.status_code >= HTTPStatus.BAD_REQUEST
        if request.htmx and is_error and response["Content-Type"].startswith("text/html"):
            default = _MESSAGES.get(response.status_code, _MESSAGES[HTTPStatus.BAD_REQUEST])
            response.content = getattr(request, "permission_error", default)
            response["Content-Type"] = "text/plain; charset=utf-8"
        return response

    def process_exception(self, request: Any, error: Exception) -> None:
        if isinstance(error, PermissionDenied):
            request.permission_error = str(error) or "You are not allowed to do that."
