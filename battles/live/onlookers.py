"""Who is looking at a battle, and what they may see and do there."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any

from django.urls import reverse

from battles.log.games import Game
from battles.log.lines import GM, SPECTATOR, THE_GM, Viewer
from battles.log.models import Battle
from ssq_site.campaigns.models import Member

from .moments import Moment


@dataclass(frozen=True)
class Onlooker:
    battle: Battle
    member: Member | None  # None for a spectator
    shared: Moment | None = None
    is_fold_shut: bool = False  # the GM's "Act for…", whose keys and odds are then not worked out

    @cached_property
    def moment(self) -> Moment:
        return self.shared or Moment(self.battle)

    @property
    def is_gm(self) -> bool:
        return bool(self.member and self.member.is_gm)

    @property
    def user_id(self) -> int | None:
        return self.member.user_id if self.member else None

    @property
    def is_host(self) -> bool:
        """A GM, or whoever set the match up."""
        return self.is_gm or bool(self.member and self.member.user_id == self.game.host(self.state))

    @property
    def title(self) -> str:
        """What the log calls them when they undo or pause."""
        return self.member.user.name if self.member and not self.is_gm else THE_GM

    @property
    def game(self) -> Game[Any]:
        return self.moment.game

    @property
    def state(self) -> Any:
        return self.moment.state

    @property
    def players(self) -> dict[int, int]:
        return self.moment.players

    @property
    def picture(self) -> Any:
        return self.moment.picture(self.viewer)

    @cached_property
    def fighters(self) -> frozenset[int]:
        """Those that this person plays. A GM may act for the others too."""
        if not self.member:
            return frozenset()
        return frozenset(id_ for id_, user in self.players.items() if user == self.member.user_id)

    @cached_property
    def viewer(self) -> Viewer:
        return self.viewer_of(self.state) if self.member else SPECTATOR

    def viewer_of(self, state: Any) -> Viewer:
        if self.is_gm:
            return GM
        return replace(self.game.viewer(state, self.fighters), user=self.user_id)

    def may_act_for(self, fighter: int | None) -> bool:
        return self.is_gm or fighter in self.fighters

    def runs(self, fighter: int | None) -> bool:
        """Whether a choice is first of all this person's to make."""
        if fighter in self.battle.computer_plays:
            return False
        return fighter in self.fighters or (self.is_gm and fighter not in self.players)

    @property
    def is_awaited(self) -> bool:
        return not self.battle.is_paused and any(map(self.runs, self.game.awaited(self.state)))

    @cached_property
    def urls(self) -> dict[str, str]:
        """The pages that members and spectators both have, each at their own address."""
        space, arg = (
            ("battles", self.battle.pk) if self.member else ("watch", self.battle.spectator_token)
        )
        return _urls(space, arg)


@lru_cache(maxsize=256)
def _urls(space: str, arg: int | str) -> dict[str, str]:
    names = ("live", "poll", "older", "replay", "results", "download")
    return {name: reverse(f"{space}:{name}", args=[arg]) for name in names}
