"""A battle at one version, and what everyone who looks at it would work out alike."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

from django.db.models import QuerySet

from battles.log import history
from battles.log.games import Game, game_of
from battles.log.history import SeenEntry
from battles.log.lines import Viewer
from battles.log.models import Battle
from ssq_site.core.prepared import first, prepared


class Moment:
    def __init__(self, battle: Battle) -> None:
        self.battle = battle
        self.game: Game[Any] = game_of(battle)
        self._pictures: dict[Viewer, Any] = {}
        self._entries: dict[int, list[history.Stored]] = {}

    @cached_property
    def state(self) -> Any:
        return self.game.state(self.battle.state_data)

    @cached_property
    def players(self) -> dict[int, int]:
        return self.game.players(self.state)

    def picture(self, viewer: Viewer) -> Any:
        if viewer not in self._pictures:
            self._pictures[viewer] = self.game.picture(self.state, viewer)
        return self._pictures[viewer]

    def stored(self, *, after: int) -> list[history.Stored]:
        """At most a page, newest first."""
        if after not in self._entries:
            self._entries[after] = history.stored_page(self.battle, self.battle.version, after)
        return self._entries[after]

    def entries(self, viewer: Viewer, *, after: int) -> list[SeenEntry]:
        return history.seen_by(viewer, self.stored(after=after), self.battle.version)


def latest(battle_id: int, token: str) -> Moment | None:
    """For polls, which only read: every screen of a table gets the same one."""
    now = first(_version_by_token(token) if token else _version_by_id(battle_id))
    if not now:
        return None
    cached = _get_cache_slot(now.pk, now.spectator_token)
    if not (moment := cached.moment) or moment.battle.version != now.version:
        battle = first(_battle_by_id(now.pk))
        moment = cached.moment = Moment(battle) if battle else None
    return moment


@dataclass
class _CacheSlot:
    """Holds only a battle's latest version, since one `Moment` can take several megabytes."""

    moment: Moment | None = None


@lru_cache(maxsize=32)
def _get_cache_slot(battle_id: int, token: str) -> _CacheSlot:
    """`token` is only there so that a change to it misses the cache."""
    return _CacheSlot()


@prepared
def _battle_by_id(battle_id: int) -> QuerySet[Battle]:
    return Battle.objects.filter(pk=battle_id)


@prepared
def _version_by_id(battle_id: int) -> QuerySet[Battle]:
    return Battle.objects.filter(pk=battle_id).only("version", "spectator_token")


@prepared
def _version_by_token(token: str) -> QuerySet[Battle]:
    watched = Battle.real.filter(spectator_token=token, campaign__deleted_at=None)
    return watched.only("version", "spectator_token")
