"""The battles that a member can join now. Their banners appear without a reload."""

from dataclasses import dataclass
from functools import cached_property

from django.db.models import QuerySet

from battles.log.models import Battle
from battles.log.waiting import battles_awaiting
from ssq_site.campaigns.models import Member
from ssq_site.core.http import stamp_of

MOST = 5


def listed_for(member: Member) -> QuerySet[Battle]:
    """What the GM is still setting up is left off the players' lists."""
    battles = member.campaign.battles.select_related("mission").defer("state_data")
    return battles if member.is_gm else battles.filter(is_in_setup=False)


@dataclass(frozen=True)
class UnderWay:
    member: Member

    @cached_property
    def banners(self) -> list[tuple[Battle, str]]:
        live = listed_for(self.member).filter(result="", is_in_setup=False)[:MOST]
        awaiting = set(battles_awaiting(self.member.user).values_list("pk", flat=True))
        return [(battle, _status(battle, battle.pk in awaiting)) for battle in live]

    @property
    def stamp(self) -> str:
        return stamp_of([(battle.pk, status) for battle, status in self.banners])


def _status(battle: Battle, is_awaited: bool) -> str:
    return "Paused" if battle.is_paused else "Waiting for you" if is_awaited else "Live battle"
