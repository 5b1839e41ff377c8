from collections.abc import Callable
from typing import Any, cast

from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import reverse
from django_htmx.http import HttpResponseClientRedirect

from ssq_site.core.http import Request

from . import throttle, unsent
from .models import User


class SignInRequiredMiddleware(LoginRequiredMiddleware):
    """Every view needs an account unless it is marked `login_not_required`."""

    def handle_no_permission(self, request: HttpRequest, view_func: Callable[..., Any]) -> Any:
        htmx = cast(Request, request).htmx
        if not htmx and unsent.TOKEN in request.POST:
            # The browser posts the form on to the sign-in page, which holds it meanwhile.
            address = reverse("accounts:sign_in", query={"unsent": request.get_full_path()})
            return HttpResponseRedirect(address, preserve_request=True)
        if not htmx:
            return super().handle_no_permission(request, view_func)
        # Send the whole page to sign in, and afterwards back to that page, not to its fragment.
        page = htmx.current_url_abs_path or "/"
        return HttpResponseClientRedirect(redirect_to_login(page).url, headers={"Signed-Out": "1"})


def known_browser_middleware(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """Marks a browser and its address at any sign-in: by password, invitation or reset link."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if request.session.modified and isinstance(request.user, User):
            throttle.remember_browser(request, response, request.user)
            throttle.remember_address(request, request.user)
        return response

    return middleware
