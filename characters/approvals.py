"""The GM's queue of Brawl Moves, with enough of each to approve it at a glance."""

from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from ssq_site.campaigns.models import Campaign

from .models import BrawlMove, Quester
from .rules.abilities import ATTACKING, Ability
from .rules.fairness import Band, Verdict, move_figure
from .rules.moves import Change, Move
from .services import moves

FAR_MORE = 3  # levels


@dataclass(frozen=True)
class Request:
    brawl_move: BrawlMove
    move: Move | None  # None if the numbers are left to the GM
    verdict: Verdict | None
    changes: list[Change]  # from the version in play, apart from the description

    @property
    def better_ability(self) -> Ability | None:
        """If its owner would roll far more dice with their other attack. No verdict knows that."""
        build, attack = self.brawl_move.quester.build, self.move and self.move.attack
        if not (build and attack and attack.is_attack and attack.rolls_its_ability):
            return None
        best = max(ATTACKING, key=build.level)
        return best if build.level(best) - build.level(attack.ability) >= FAR_MORE else None


class Batch(NamedTuple):
    quester: Quester
    requests: list[Request]

    @property
    def is_all_fair(self) -> bool:
        """And so can be approved with one tap."""
        return len(self.requests) > 1 and all(
            r.verdict is Verdict.FAIR and not r.better_ability for r in self.requests
        )


def queue(campaign: Campaign) -> list[Batch]:
    options, band = campaign.options, Band.fair(campaign.options)

    def request(brawl_move: BrawlMove) -> Request:
        changes = [c for c in brawl_move.get_requested_changes(options) if c.what != "Description"]
        if not brawl_move.has_numbers_to_judge:
            return Request(brawl_move, None, None, changes)
        move = brawl_move.as_asked(options)
        return Request(brawl_move, move, band.verdict(move_figure(move, options)), changes)

    by_quester = groupby(moves.waiting(campaign), key=lambda brawl_move: brawl_move.quester)
    return [Batch(quester, list(map(request, asked))) for quester, asked in by_quester]
