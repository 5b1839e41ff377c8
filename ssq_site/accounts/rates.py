"""Counting how often someone does a thing, and refusing when it is too often."""

from dataclasses import dataclass
from datetime import timedelta
from hashlib import sha256
from ipaddress import IPv6Address, IPv6Network
from math import ceil

from django.db import connection
from django.db.models import F
from django.http import HttpRequest
from django.utils import timezone

from characters.rules.refusal import Refusal
from characters.rules.words import counted
from ssq_site.core.addresses import parsed

from .models import Tally

# One statement, so that racing requests need no lock. The ORM has no conditional upsert.
_SPEND = """
    INSERT INTO accounts_tally AS tally ("key", used, ends_at) VALUES (%(key)s, 1, %(end)s)
    ON CONFLICT ("key") DO UPDATE SET
        used = CASE WHEN tally.ends_at > %(now)s THEN tally.used + 1 ELSE 1 END,
        ends_at = CASE WHEN tally.ends_at > %(now)s THEN tally.ends_at ELSE excluded.ends_at END
    WHERE tally.ends_at <= %(now)s OR tally.used < %(most)s
"""


class TooOften(Refusal):
    def __init__(self, rate: Rate, seconds: int) -> None:
        period = "a minute" if rate.minutes == 1 else f"in {rate.minutes} minutes"
        wait = counted(seconds, "second") if seconds <= 60 else f"{ceil(seconds / 60)} minutes"
        super().__init__(f"The limit is {rate.most} {rate.what} {period}. Try again in {wait}.")
        self.seconds = seconds


@dataclass(frozen=True)
class Rate:
    """At most so many, in a period that starts with the first. Being refused does not extend it."""

    most: int
    what: str
    minutes: int = 1

    def spend(self, who: str) -> None:
        key, now = self._key(who), timezone.now()
        stored = connection.ops.adapt_datetimefield_value
        end = stored(now + timedelta(minutes=self.minutes))
        with connection.cursor() as cursor:
            cursor.execute(_SPEND, {"key": key, "now": stored(now), "end": end, "most": self.most})
            if cursor.rowcount:
                return
        ends_at = Tally.objects.filter(key=key).values_list("ends_at", flat=True).first() or now
        raise TooOften(self, max(1, int((ends_at - now).total_seconds())))

    def give_back(self, who: str) -> None:
        Tally.objects.filter(key=self._key(who), used__gt=0).update(used=F("used") - 1)

    def _key(self, who: str) -> str:
        # Hashed, as people type passwords into the name field.
        return sha256(f"{self}\n{who}".encode()).hexdigest()


def forget_the_past() -> None:
    Tally.objects.filter(ends_at__lte=timezone.now()).delete()


def address_of(request: HttpRequest) -> str:
    """Where a request comes from. One IPv6 household has a whole /64 to choose from."""
    address = parsed(request.META.get("REMOTE_ADDR", ""))
    if isinstance(address, IPv6Address):
        return str(IPv6Network((int(address), 64), strict=False))
    return str(address)
