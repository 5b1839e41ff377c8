"""What the balance lab shows: one move, measured beside those that it will be played with."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from decimal import Decimal
from enum import StrEnum
from functools import cached_property
from itertools import groupby

from django.db.models import Q, Sum
from django.urls import reverse

from ssq_site.campaigns.models import Campaign

from .charts import Scale
from .forms.attacks import fill
from .forms.dials import dial_fill
from .models import Quester
from .rules.attacks import BASIC_ATTACKS, NORMAL_ATTACK, Attack
from .rules.balance import DEFENCES, Matchup, Turn, alone, best_combo
from .rules.delivery import PLAIN
from .rules.effects import Effect
from .rules.fairness import Band, Fix, Verdict, figure, fixes, hundredths, move_figure
from .rules.gear import Kind
from .rules.moves import Move
from .rules.rating import Rating, changes_form, is_plain, rate
from .rules.retuning import Retuning, retuning

CHARTED_QUESTERS = 8


class Subject(StrEnum):
    MOVE = "move"
    WEAPON = "weapon"
    ENEMY = "enemy"


@dataclass(frozen=True)
class Bench:
    """What is being measured, and for whom. Its address carries all of this to each update."""

    campaign: Campaign
    subject: Subject
    quester_id: int | None = None
    slot: int | None = None
    gear_id: int | None = None  # a weapon of the catalogue, which any of the party may own

    @property
    def url(self) -> str:
        ids = {"quester": self.quester_id, "slot": self.slot, "gear": self.gear_id}
        query = {name: value for name, value in ids.items() if value}
        return reverse("characters:lab", args=[self.campaign.pk, self.subject], query=query)

    @cached_property
    def party(self) -> list[Quester]:
        """The owners, and as many others as a chart has room for."""
        others = self.campaign.questers.in_play().exclude(pk__in=[q.pk for q in self.owners])
        newest = others.reverse().prefetch_related("moves")[:CHARTED_QUESTERS]
        return [*self.owners, *list(newest)[::-1]]

    @cached_property
    def owners(self) -> list[Quester]:
        party = self.campaign.questers.in_play()
        holders = party.filter(rows__gear=self.gear_id or 0, rows__gear__kind=Kind.WEAPON)
        held = holders.annotate(left=Sum("rows__uses")).filter(left__gt=0).values("pk")
        return list(party.filter(Q(pk=self.quester_id) | Q(pk__in=held)).with_sheets())

    def other_moves(self, quester: Quester) -> list[Move]:
        return [
            move
            for slot in quester.moves.all()
            if (quester.pk, slot.slot) != (self.quester_id, self.slot)
            and (move := slot.in_play and slot.in_play.move)
        ]


@dataclass(frozen=True)
class Row:
    """A line of the chart. Moves that have the same numbers share one."""

    names: list[str]
    alone: Turn
    best: Turn
    is_subject: bool = False


def _is_charted(move: Move) -> bool:
    """The charts are of damage."""
    return move.attack.is_attack and not changes_form(move)


def _in_order(names: Iterable[str]) -> str:
    runs = [(name, len(list(run))) for name, run in groupby(names)]
    return ", then ".join(f"{name} × {times}" if times > 1 else name for name, times in runs)


@dataclass(frozen=True)
class Assessment:
    bench: Bench
    attack: Attack
    effects: tuple[Effect, ...] = ()
    effect_rows: tuple[str, ...] = ()  # the prefix of each effect's fields, in the editor

    defences = DEFENCES

    @property
    def move(self) -> Move:
        return Move(self.attack, self.effects)

    @cached_property
    def rating(self) -> Rating | None:
        """None for a plain attack, whose figure is its damage."""
        return None if is_plain(self.move) else rate(self.move, self.bench.campaign.options)

    @property
    def parts(self) -> dict[str, str]:
        """What the figure is made of."""
        parts = self.rating.parts if self.rating else {}
        signed = {what: f"{part:+.2f}" for what, part in parts.items() if round(part, 2)}
        return {what: part.replace("-", "−") for what, part in signed.items()}

    @property
    def has_chart(self) -> bool:
        return _is_charted(self.move)

    @cached_property
    def matchup(self) -> Matchup:
        return Matchup.standard(self.bench.campaign.options)

    @cached_property
    def band(self) -> Band:
        return Band.fair(self.bench.campaign.options)

    @cached_property
    def own(self) -> Row:
        return replace(self._row([self.attack.name], self.attack), is_subject=True)

    @property
    def per_tick(self) -> Decimal:
        return self._figure(self.move)

    @property
    def verdict(self) -> Verdict:
        return self.band.verdict(self.per_tick)

    @property
    def normal(self) -> Decimal:
        return figure(NORMAL_ATTACK, self.bench.campaign.options)

    @property
    def combo(self) -> str:
        """For example: "Smash Attack, then Normal Attack × 2"."""
        return _in_order(attack.name for attack in self.own.best.attacks)

    @property
    def rated_turn(self) -> str:
        return _in_order(self.rating.turn) if self.rating else self.combo

    @property
    def in_their_hands(self) -> list[tuple[Quester, Turn]]:
        """The same combo, with each owner's dice in place of the standard ones."""
        return [
            (owner, self.own.best.against(replace(self.matchup, dice=dice)))
            for owner, dice in self._pools
        ]

    @property
    def short_of_dice(self) -> list[tuple[Quester, int]]:
        """Owners for whom the verdict is far too kind, each with its dice."""
        if not self.attack.rolls_its_ability:
            return []
        return [(owner, dice) for owner, dice in self._pools if dice <= self.matchup.dice - 2]

    @cached_property
    def _pools(self) -> list[tuple[Quester, int]]:
        return [(owner, owner.sheet.pool(self.attack.ability).size) for owner in self.bench.owners]

    @cached_property
    def rows(self) -> list[Row]:
        """This attack, the basic ones and the party's moves, strongest first."""
        alike: dict[Attack, list[str]] = {}
        for quester in self.bench.party:
            for move in filter(_is_charted, self.bench.other_moves(quester)):
                numbers = replace(
                    move.attack,
                    delivery=PLAIN,
                    name="",
                    ability=NORMAL_ATTACK.ability,
                    traits=(),
                    other="",
                )
                alike.setdefault(numbers, []).append(f"{move.name} ({quester})")
        rows = [self.own, *(self._row([basic.name], basic) for basic in BASIC_ATTACKS)]
        rows += [self._row(names, numbers) for numbers, names in alike.items()]
        return sorted(rows, key=lambda row: -row.best.per_tick)

    @cached_property
    def scale(self) -> Scale:
        strongest = max(hundredths(max(row.best.by_defence)) for row in self.rows)
        return Scale.reaching(max(strongest, self.band.high))

    @cached_property
    def warnings(self) -> list[str]:
        """A weapon should never be better than a Brawl Move."""
        return [
            f"It outdoes {rival}: {self.per_tick} a tick against {theirs}."
            for rival, theirs in self._rivals
            if self.per_tick > theirs
        ]

    @cached_property
    def fixes(self) -> list[tuple[Fix | Retuning, str]]:
        """Each with the `data-fill` that makes it, and the best first."""
        options = self.bench.campaign.options
        if self.rating:
            turned = retuning(self.move, self._aim, options)
            return (
                [(turned, dial_fill(turned.dial, turned.move, self.effect_rows))] if turned else []
            )
        found = fixes(self.attack, self._aim, options)
        return [(fix, fill(fix.attack, unlike=self.attack)) for fix in found]

    @property
    def _aim(self) -> Band:
        """A weapon may be as weak as the GM likes."""
        if self._rivals:
            return Band(Decimal(), min(theirs for _, theirs in self._rivals))
        return self.band

    @cached_property
    def _rivals(self) -> list[tuple[str, Decimal]]:
        if self.bench.subject is not Subject.WEAPON:
            return []
        rivals = [("any fair Brawl Move", self.band.high)]
        for owner in self.bench.owners:
            if moves := self.bench.other_moves(owner):
                best = max(moves, key=self._figure)
                rivals.append((f"{owner}’s best Brawl Move, {best.name}", self._figure(best)))
        return rivals

    def _figure(self, move: Move) -> Decimal:
        return move_figure(move, self.bench.campaign.options)

    def _row(self, names: list[str], attack: Attack) -> Row:
        return Row(names, alone(attack, self.matchup), best_combo(attack, self.matchup))
