"""Called tests as one viewer may see them: the results so far, and the rolls that they can make."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from django.db.models import Prefetch, QuerySet

from battles.rooms.models import Style
from characters.access import controls
from characters.models import Quester
from characters.rules.abilities import Ability
from characters.rules.dice import Pool, Roll
from characters.rules.odds import success_chance
from characters.rules.outcomes import Outcome
from ssq_site.campaigns.models import Member
from ssq_site.core.http import stamp_of

from .models import Attempt, CalledTest
from .terms import Manner


@dataclass(frozen=True)
class Way:
    """A way to roll: plainly, or with one specialty."""

    specialty: str
    pool: Pool
    chance: Fraction | None  # None if it would tell the target


@dataclass(frozen=True)
class Roller:
    attempt: Attempt
    is_own: bool
    ways: list[Way]  # none if the viewer cannot roll it now
    roll: Roll | None  # if the viewer may see it; and so for the next two
    passed: bool | None
    verdict: str


@dataclass(frozen=True)
class Card:
    test: CalledTest
    seats: list[Roller]
    target: int | None  # if the viewer may see it; and so for the next
    rival_roll: Roll | None

    @property
    def waiting(self) -> int:
        return sum(seat.attempt.is_due for seat in self.seats)

    @property
    def is_veiled(self) -> bool:
        return self.test.manner in (Manner.HIDDEN, Manner.SECRET)

    @property
    def tally(self) -> str:
        verdicts = [seat.passed for seat in self.seats if seat.passed is not None]
        if self.test.is_contest or not verdicts:
            return ""
        return f"{sum(verdicts)} of {len(self.seats)} passed"


class Board:
    def __init__(self, member: Member | None, tests: QuerySet[CalledTest]) -> None:
        self.member = member
        self.is_gm = bool(member and member.is_gm)
        attempts = Prefetch("attempts", Attempt.objects.select_related("quester"))
        self.tests = list(tests.select_related("post").prefetch_related(attempts))
        self.attempts = [attempt for test in self.tests for attempt in test.attempts.all()]

    @cached_property
    def stamp(self) -> str:
        """Changes when a test is called, rolled or waits no more. A poll needs no sheets."""
        return stamp_of([(a.pk, bool(a.roll_data), a.is_due, a.test.manner) for a in self.attempts])

    @cached_property
    def cards(self) -> list[Card]:
        return [self._card(test) for test in self.tests]

    @cached_property
    def _rollable(self) -> dict[int, Quester]:
        due = (a.quester for a in self.attempts if a.is_due)
        ids = {quester.pk for quester in due if self.member and controls(self.member, quester)}
        return Quester.objects.with_sheets().in_bulk(ids)

    @cached_property
    def _styles(self) -> dict[tuple[int, int], int]:
        rows = Style.objects.filter(quester__in=self._rollable).values_list(
            "room", "quester", "dice"
        )
        return {(room, quester): dice for room, quester, dice in rows}

    def _card(self, test: CalledTest) -> Card:
        attempts = test.attempts.all()
        is_settled = not any(attempt.is_due for attempt in attempts)
        target = test.target if test.manner == Manner.OPEN or self.is_gm else None
        seats = [self._seat(attempt, is_settled=is_settled) for attempt in attempts]
        return Card(
            test,
            sorted(seats, key=lambda seat: not seat.is_own),
            None if test.is_contest else target,
            test.rival_roll if is_settled or self.is_gm else None,
        )

    def _seat(self, attempt: Attempt, *, is_settled: bool) -> Roller:
        test, passed, verdict = attempt.test, None, ""
        roll = attempt.roll if self.is_gm or test.manner != Manner.SECRET else None
        if roll and not test.is_contest:
            outcome = Outcome(roll.successes, test.target)
            passed, verdict = outcome.passed, str(outcome)
            if test.manner == Manner.HIDDEN and not self.is_gm:
                verdict = "Passed" if passed else "Failed"
        elif roll and is_settled:
            passed = roll.successes >= _to_beat(test)
            verdict = "Wins" if passed else "Loses"
        is_own = bool(self.member and self.member.user_id == attempt.quester.owner_id)
        return Roller(attempt, is_own, self._ways(attempt), roll, passed, verdict)

    def _ways(self, attempt: Attempt) -> list[Way]:
        if not (attempt.is_due and (quester := self._rollable.get(attempt.quester_id))):
            return []
        test, sheet = attempt.test, quester.sheet
        ability, ways = Ability(test.ability), []
        style = self._styles.get((test.post.room_id, quester.pk), 0) if test.post else 0
        shows_odds = test.manner == Manner.OPEN or (self.is_gm and not test.is_contest)
        for name in ["", *(s.name for s in sheet.specialties if s.ability is ability)]:
            pool = sheet.pool(ability, name).plus("Style", style)
            ways.append(
                Way(name, pool, success_chance(pool.size, test.target) if shows_odds else None)
            )
        return ways


def _to_beat(contest: CalledTest) -> int:
    """As in an attack, whoever acts wins a tie."""
    if rival := contest.rival_roll:
        return rival.successes
    return max(roll.successes for attempt in contest.attempts.all() if (roll := attempt.roll))
