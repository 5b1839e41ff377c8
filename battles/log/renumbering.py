"""Ids inside stored JSON. They change when a campaign moves to another server.

A game lists the names of its fields that point into the database, as `ticks/renumbering.py` does.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import msgspec
from django.db.models import Model

from characters.models import Portrait

NOBODY = 0  # no row has this id

NewId = Callable[[type[Model], Any], Any]  # gives None for a row that did not come along
Link = Callable[[Any, NewId], Any]
Links = Mapping[str, Link]


@dataclass(frozen=True)
class IdOf:
    """The field is the id of such a row, or a list of them."""

    model: type[Model]
    missing: int | None = None

    def __call__(self, old: Any, new_id: NewId) -> Any:
        return new_id(self.model, old) or self.missing


def portrait_url(old: Any, new_id: NewId) -> str:
    token = str(old).rpartition("/")[2].partition(".")[0]
    return Portrait.url(new_id(Portrait, token))


def relinked(stored: Any, links: Links, new_id: NewId) -> Any:
    """With every linked field changed, however deep it lies."""

    def visit(value: Any, link: Link | None) -> Any:
        if isinstance(value, dict):
            return {name: visit(inner, links.get(name)) for name, inner in value.items()}
        if isinstance(value, list):
            return [visit(inner, link) for inner in value]
        return link(value, new_id) if link and value is not None else value

    # Most entries have no link, and searching their text is far quicker than visiting them.
    text = msgspec.json.encode(stored)
    return visit(stored, None) if any(f'"{name}":'.encode() in text for name in links) else stored
