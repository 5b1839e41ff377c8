"""The fields of a tick battle's states and events that point into the database."""

import re
from typing import Any

from battles.log.renumbering import NOBODY, IdOf, Links, NewId, portrait_url
from characters.models import Gear, Quester

from .engine.arsenal import ITEM
from .models import Backdrop


def _action_key(old: Any, new_id: NewId) -> Any:
    if not (item := re.fullmatch(f"{ITEM}([0-9]{{1,18}})", str(old))):
        return old
    return f"{ITEM}{new_id(Gear, int(item[1])) or NOBODY}"


def _backdrop_url(old: Any, new_id: NewId) -> str:
    return Backdrop.url(new_id(Backdrop, str(old).rpartition("/")[2].partition(".")[0]))


STAGE_LINKS: Links = {"backdrop_url": _backdrop_url}
PROFILE_LINKS: Links = {
    "quester_id": IdOf(Quester),
    "portrait_url": portrait_url,
    "form_portrait_url": portrait_url,
}
LINKS: Links = {
    **PROFILE_LINKS,
    **STAGE_LINKS,
    "item": IdOf(Gear, missing=NOBODY),
    "items_used": IdOf(Gear, missing=NOBODY),
    "key": _action_key,
}
