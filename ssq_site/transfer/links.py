"""Links to a campaign's own pages, rewritten for the ids that an import assigns."""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

from django.apps import apps
from django.db.models import Model
from django.urls import Resolver404, resolve, reverse

from battles.log.renumbering import NOBODY

# The model behind `<name>_id` in a route, `?<name>=` in a query, and `#<name>-` in a fragment.
MODEL_LABELS = {
    "battle": "battles.battle",
    "campaign": "campaigns.campaign",
    "cast": "rooms.castmember",
    "comment": "missions.comment",
    "condition": "characters.owncondition",
    "dungeoneer": "deathmatch.dungeoneer",
    "enemy": "battles.enemy",
    "gear": "characters.gear",
    "handout": "rooms.handout",
    "member": "campaigns.member",
    "mission": "missions.mission",
    "order": "shop.order",
    "own_stage": "battles.ownstage",
    "part": "missions.part",
    "quester": "characters.quester",
    "recap": "missions.recap",
    "recipe": "characters.ownrecipe",
    "room": "rooms.room",
    "row": "characters.ledgerrow",
    "scene": "missions.scene",
    "stage": "deathmatch.stagedesign",
    "test": "missions.calledtest",
    "veteran": "characters.veteran",
}
_MODELS_WITH_TOKEN_KEYS = ("characters.portrait", "battles.backdrop")
_LINK = re.compile(
    r"(?P<origin>https?://[^\s/]{1,300}|(?<![\w/.:~%-]))"
    r"(?P<path>(?:/[\w-]{1,80}(?:\.\w{1,8})?){2,12}/?)(?![\w/])"
    r"(?P<suffix>[?#][\w=&#%-]{1,200})?",
    re.A,
)
# `?part=` is a page of a chapter, so only these names are ids after a path.
_ID_IN_SUFFIX = re.compile(
    r"(?<=[?&#])(comment|gear|mission|quester|scene|test)([=-])([0-9]{1,18})\b"
)


@dataclass(frozen=True)
class SiteOrigins:
    """Origins (scheme, host and port) under which a link is to one of the two sites."""

    source: Collection[str] = ()
    destination: str = ""


@dataclass(frozen=True)
class LinkRewriter:
    get_new_id: Callable[[type[Model], Any], Any]  # returns None for a row outside the campaign
    origins: SiteOrigins

    def rewrite_text[T](self, value: T) -> T:
        """Rewrite each link in `value`, which is text or parsed JSON."""
        rewritten: Any = value
        if isinstance(value, str) and "/" in value:
            rewritten = _LINK.sub(self._rewrite_match, value)
        elif isinstance(value, list):
            rewritten = list(map(self.rewrite_text, value))
        elif isinstance(value, dict):
            rewritten = {key: self.rewrite_text(inner) for key, inner in value.items()}
        return rewritten  # type: ignore[no-any-return]

    def rewrite_url(self, url: str) -> str:
        """Return the same page of the new campaign, or "" if `url` leads anywhere else."""
        match = _LINK.fullmatch(url)
        path = match and self._rewrite_path(match["path"], missing_id=None)
        return path + self._rewrite_suffix(match["suffix"]) if match and path else ""

    def _rewrite_match(self, match: re.Match[str]) -> str:
        origin = match["origin"].lower()
        is_on_destination = origin in ("", self.origins.destination)
        if not is_on_destination and origin not in self.origins.source:
            return match[0]
        # On this site, an id from outside the campaign would open an unrelated row.
        path = self._rewrite_path(match["path"], missing_id=NOBODY if is_on_destination else None)
        if not path:
            return match[0]
        new_origin = origin and (self.origins.destination or origin)
        return new_origin + path + self._rewrite_suffix(match["suffix"])

    def _rewrite_path(self, path: str, *, missing_id: int | None) -> str | None:
        """Return None if `path` is no route with an id, or an id is missing with no substitute."""
        for candidate in dict.fromkeys([path, path.removesuffix("/") + "/"]):
            try:
                route = resolve(candidate)
            except Resolver404:
                continue
            new_ids = {
                name: self._get_id(name.removesuffix("_id"), old_id) or missing_id
                for name, old_id in route.kwargs.items()
                if name.removesuffix("_id") in MODEL_LABELS
            }
            for label in _MODELS_WITH_TOKEN_KEYS:
                if token := self.get_new_id(apps.get_model(label), route.kwargs.get("token")):
                    new_ids["token"] = token
            if new_ids and None not in new_ids.values():
                return reverse(route.view_name, kwargs=route.kwargs | new_ids)
        return None

    def _rewrite_suffix(self, suffix: str | None) -> str:
        def rewrite_id(match: re.Match[str]) -> str:
            return f"{match[1]}{match[2]}{self._get_id(match[1], int(match[3])) or NOBODY}"

        return _ID_IN_SUFFIX.sub(rewrite_id, suffix or "")

    def _get_id(self, name: str, old_id: int) -> Any:
        return self.get_new_id(apps.get_model(MODEL_LABELS[name]), old_id)


def get_origin(url: str) -> str:
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc}".lower()
