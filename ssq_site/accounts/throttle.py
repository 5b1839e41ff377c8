"""Slows the guessing of passwords, without letting a guesser lock anyone out.

Guesses count against the address that they come from. Those from an unknown address also count
against the name, which limits a guesser who has many addresses. The owner is exempt from that at
any address where they have signed in, and their browser has a count of its own, since on game
night the GM and a prankster share one address.
"""

import re
from collections.abc import Generator
from contextlib import ExitStack, contextmanager
from datetime import timedelta

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.crypto import constant_time_compare, salted_hmac

from characters.rules.words import folded

from .models import Tally, User
from .rates import Rate, address_of, forget_the_past

AT_ONE_NAME = Rate(10, "wrong passwords", minutes=5)
AT_ANY_NAME = Rate(100, "wrong passwords from one network", minutes=5)
FROM_UNKNOWN_ADDRESSES = Rate(20, "wrong passwords for one name from new devices", minutes=5)
KNOWN_ADDRESS_LIFETIME = timedelta(days=90)
REMEMBERED_SECONDS = 365 * 24 * 60 * 60
MAX_ACCOUNTS_PER_BROWSER = 8


@contextmanager
def guess(request: HttpRequest, name: str) -> Generator[None]:
    """Wraps a password check, which raises if it is wrong. Only a wrong one stays counted.

    The count comes first, so that guesses sent all at once cannot slip past it.
    """
    forget_the_past()  # here, since every name that is tried adds a row
    user, address = User.objects.called(name), address_of(request)
    if user and any(constant_time_compare(mark, _mark(user)) for mark in _read_marks(request)):
        counts = [(AT_ONE_NAME, f"known to {user.pk}")]
    else:
        counts = [(AT_ONE_NAME, f"{address} {folded(name)}"), (AT_ANY_NAME, address)]
        if not (user and _is_known_address(user, address)):
            counts.append((FROM_UNKNOWN_ADDRESSES, folded(name)))
    with ExitStack() as refunds:  # a guess that one rate refuses is not counted by the others
        for rate, who in counts:
            rate.spend(who)
            refunds.callback(rate.give_back, who)
        refunds.pop_all()
    yield
    for rate, who in counts:
        rate.give_back(who)


def remember_browser(request: HttpRequest, response: HttpResponse, user: User) -> None:
    """Put `user`'s mark first in the cookie. A shared device keeps its other accounts' marks."""
    marks = list(dict.fromkeys([_mark(user), *_read_marks(request)]))
    response.set_cookie(
        _cookie(),
        ".".join(marks[:MAX_ACCOUNTS_PER_BROWSER]),
        max_age=REMEMBERED_SECONDS,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )


def remember_address(request: HttpRequest, user: User) -> None:
    """The cookie is not enough: browsers keep it by domain, and a tunnel's domain changes."""
    Tally.objects.update_or_create(
        key=_get_address_key(user, address_of(request)),
        defaults={"ends_at": timezone.now() + KNOWN_ADDRESS_LIFETIME},
    )


def _is_known_address(user: User, address: str) -> bool:
    key = _get_address_key(user, address)
    return Tally.objects.filter(key=key, ends_at__gt=timezone.now()).exists()


def _get_address_key(user: User, address: str) -> str:
    """Like `_mark`, it changes with the password."""
    value = f"{user.password} {address}"
    return salted_hmac("known-address", value, algorithm="sha256").hexdigest()


def _read_marks(request: HttpRequest) -> list[str]:
    return re.findall("[0-9a-f]{64}", request.COOKIES.get(_cookie(), ""))[:MAX_ACCOUNTS_PER_BROWSER]


def _cookie() -> str:
    return f"{settings.SESSION_COOKIE_NAME}_known"


def _mark(user: User) -> str:
    """It lapses with the password, so that whoever knew an old one is a stranger again."""
    return salted_hmac("known-browser", user.password, algorithm="sha256").hexdigest()
