"""The shape of the route × role table. Each app's `routes*.py` holds its rows."""

from collections.abc import Callable
from dataclasses import dataclass, field

GM = ("gm",)
OWNER = (*GM, "owner")
MEMBERS = (*OWNER, "fellow")
SIGNED_IN = (*MEMBERS, "outsider")
ANYONE = (*SIGNED_IN, "spectator")


@dataclass(frozen=True)
class Route:
    name: str
    allowed: tuple[str, ...]
    args: Callable = lambda cast: []
    post: dict | Callable | None = None  # what to send; None for a GET
    denied: int = 403  # for a member in the wrong role
    settings: dict = field(default_factory=dict)


def campaign(cast):
    return [cast.campaign.pk]


def quester(cast):
    return [cast.quester.pk]
