"""Tells the browser when to delete drafts: one when its form is saved, and all at sign-out."""

from collections.abc import Callable
from datetime import timedelta
from http import HTTPStatus
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import user_logged_out
from django.contrib.messages.storage.base import BaseStorage
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse

from .http import number_in

KEPT = timedelta(days=30)  # as long as a draft is


def receipt_middleware(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """A form that is refused comes back, or leads on with an error. Any other was saved."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        leads_on = response.status_code == HTTPStatus.FOUND or "HX-Redirect" in response
        receipt = number_in(request.POST, "draft") if leads_on else None
        if receipt is not None and request.user.is_authenticated and not _has_error(request):
            response.set_cookie(
                "saved_draft", str(receipt), KEPT, secure=request.is_secure(), samesite="Lax"
            )
        return response

    return middleware


def get_draft_namespace() -> str:
    """The start of every draft's key. On one port, the demo and the real site share storage."""
    return "demo-draft" if settings.DEMO else "draft"


def has_sign_out_cookie(request: HttpRequest) -> bool:
    """True from a sign-out until the next sign-in, since another tab may still save a draft.

    An expired session keeps its drafts.
    """
    return _get_sign_out_cookie_name() in request.COOKIES


def sign_out_middleware(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """Uses a cookie, because `Clear-Site-Data` is ignored over a home network's plain HTTP."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response, cookie_name = get_response(request), _get_sign_out_cookie_name()
        if getattr(request, "has_signed_out", False):
            response.set_cookie(cookie_name, "1", KEPT, httponly=True, samesite="Lax")
        elif has_sign_out_cookie(request) and request.user.is_authenticated:
            response.delete_cookie(cookie_name, samesite="Lax")
        return response

    return middleware


@receiver(user_logged_out)
def _record_sign_out(request: Any, **kwargs: Any) -> None:
    request.has_signed_out = True


def _get_sign_out_cookie_name() -> str:
    return f"{settings.SESSION_COOKIE_NAME}_signed_out"


def _has_error(request: HttpRequest) -> bool:
    waiting = messages.get_messages(request)
    assert isinstance(waiting, BaseStorage)
    has_error = any(message.level == messages.ERROR for message in waiting)
    waiting.used = False  # they are still to be shown
    return has_error
