"""Giving a file's rows new ids and keys, so that they can only ever point at each other."""

from array import array
from bisect import bisect_left
from collections.abc import Iterable
from typing import Any
from uuid import UUID, uuid5

import msgspec
from django.db import models
from django.db.models import Model

from battles.log.models import Battle, Entry
from battles.log.renumbering import relinked
from battles.rooms.models import Post
from characters.models.gear import Gear, labels_of
from ssq_site.accounts.models import User
from ssq_site.campaigns.models import Campaign, News
from ssq_site.core.bulk_sql import reserve_ids
from ssq_site.core.transactions import short_transaction

from . import plan
from .archives.files import Archive, Damaged
from .archives.progress import Progress
from .archives.tables import Row
from .links import LinkRewriter, SiteOrigins


class _Numbered:
    """A table's new ids by its old ones, in a twelfth of the memory that a dict would take."""

    def __init__(self, model: type[Model], rising: Iterable[int]) -> None:
        self._old = array("q", rising)
        with short_transaction():
            self._new = reserve_ids(model, len(self._old))

    def get(self, old: Any) -> int | None:
        if not isinstance(old, int):
            return None
        place = bisect_left(self._old, old)
        return self._new[place] if place < len(self._old) and self._old[place] == old else None


class Renumbering:
    """For a file that this site wrote, which has each table in the order of its ids."""

    def __init__(
        self, archive: Archive, key: UUID, origins: SiteOrigins, progress: Progress
    ) -> None:
        self._key = key
        self._games = {row["id"]: row["game"] for row in archive.rows(plan.label_of(Battle))}
        self._fields = {model: plan.fields_of(model) for model in plan.exported()}
        self._link_rewriter = LinkRewriter(self.new_id, origins)
        self._ids: dict[Any, dict[Any, Any] | _Numbered] = {}
        progress.start("Making room", archive.row_count)
        for model in self._fields:
            if not (pk := model._meta.pk).is_relation:
                rows = progress.through(archive.rows(plan.label_of(model)))
                old = (row[pk.attname] for row in rows)
                if pk.has_default():
                    self._ids[model] = {token: pk.get_default() for token in old}
                else:
                    self._ids[model] = _Numbered(model, old)

    def add_people(self, people: dict[int, int]) -> None:
        self._ids[User] = people

    def new_id(self, model: Any, old: Any) -> Any:
        while model._meta.pk.is_relation:
            model = model._meta.pk.related_model
        return self._ids.get(model, {}).get(old)

    def row(self, model: type[Model], old: Row) -> Row:
        game = {Battle: "id", Entry: "battle_id"}.get(model)
        links = (
            plan.GAME_LINKS[self._games[old[game]]]
            if game
            else plan.OTHER_LINKS.get(plan.label_of(model))
        )
        new = {}
        for field in self._fields[model]:
            value = old[field.attname]
            if value is not None and (field.is_relation or field.primary_key):
                if field.related_model is model and value >= old["id"]:
                    raise Damaged(f"a row of {plan.label_of(model)} points at a later one")
                if (value := self.new_id(field.related_model or model, value)) is None:
                    raise Damaged(f"a row of {plan.label_of(model)} points outside the campaign")
            elif isinstance(value, UUID):
                # Rows that shared a key still do, and no key is one that the site has seen.
                value = self._key if model is Campaign else uuid5(self._key, str(value))
            elif isinstance(field, models.JSONField):
                if links:
                    value = relinked({field.name: value}, links, self.new_id)[field.name]
                # Searching the encoded text is far quicker than visiting each value.
                if b"/" in msgspec.json.encode(value):
                    value = self._link_rewriter.rewrite_text(value)
            elif isinstance(field, models.TextField):
                value = self._link_rewriter.rewrite_text(value)
            new[field.attname] = value
        if model is Gear:
            new |= labels_of(Gear(design_data=new["design_data"]).design)
        if model in (News, Post) and old["url"]:
            new["url"] = self._link_rewriter.rewrite_url(old["url"])
        return new
