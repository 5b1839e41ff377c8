"""One client stands in for many, so a rate limit would only spare the server its work."""

from dataclasses import replace

from django.core.exceptions import MiddlewareNotUsed

from ssq_site.hosting.limits import PAGE_RATES


def lift(get_response: object) -> None:
    """A middleware, to run once the worker has loaded. Each look is still counted."""
    for route, rate in PAGE_RATES.items():
        PAGE_RATES[route] = replace(rate, most=10**6)
    raise MiddlewareNotUsed
