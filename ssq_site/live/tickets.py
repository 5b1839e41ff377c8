"""A ticket says that its bearer has just passed a page's checks, and names what the page watches.

A poll sends it back with the version of each, as in `?ticket=…&version=12,3`. A page that shows
who is here adds the first one's `company`.
"""

import time
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import parse_qsl

from django.core import signing

from .models import Watched
from .versions import Key

SECONDS = 25  # with the slowest polling, a lost right is noticed within 30


class Claim(NamedTuple):
    expires: int
    versions: dict[Key, int]


def issue(*watched: Watched) -> str:
    named = (str(Key.of(each)) for each in watched)
    return _signer().sign("~".join([str(int(time.time()) + SECONDS), *named]))


@lru_cache(maxsize=1024)  # a screen sends the same query fifty times
def read(query: str) -> Claim:
    """Raises `ValueError` or `BadSignature` unless it holds a ticket of ours, and its versions."""
    sent = dict(parse_qsl(query))
    expires, *named = _signer().unsign(sent.get("ticket", "")).split("~")
    keys = [Key(label, int(pk)) for label, pk in (each.split("-") for each in named)]
    versions = dict(zip(keys, map(int, sent.get("version", "").split(",")), strict=True))
    if "company" in sent:
        versions[keys[0]._replace(field="company")] = int(sent["company"])
    return Claim(int(expires), versions)


def _signer() -> signing.Signer:
    return signing.Signer(salt="live.ticket")
