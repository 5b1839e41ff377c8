from ssq_site.core.http import Request

from .models import User


class SignedInRequest(Request):
    """A request that the middleware let through to a view that needs an account."""

    user: User
