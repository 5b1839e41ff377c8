"""Taking back a row of the ledger: a player's own purchase, or anything for a GM."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from django.db import transaction

from characters.models import LedgerRow, Quester
from characters.models.ledger import COLUMNS, LedgerQuerySet
from characters.rules.gear import Kind
from characters.rules.refusal import Refusal
from characters.rules.sheet import Growth
from characters.rules.words import folded, listed
from ssq_site.core.author_and_key import AuthorAndKey

from . import ledger
from .ledger import Cause

_A_PLAYERS = (Cause.PURCHASE, Cause.ADVANCE)
_TOGETHER = (Cause.GIFT, Cause.UPGRADE)
_NEVER = {
    Cause.OPENING: "An opening balance stays. The GM can adjust it.",
    Cause.REBUILD: "The GM can reopen the build to change it again.",
    Cause.USE: "Undo that in its battle, or have the GM give the item back with an adjustment.",
    Cause.SNACK: "The GM can take that back from its post in the room.",
    Cause.TIE: "A specialty stays with its attack. Take the specialty itself back.",
    Cause.REVERSAL: "That line is itself a refund. Buy the thing again, or ask the GM to adjust.",
}
_MOST_NAMED = 3


def ban(row: LedgerRow, *, is_gm: bool) -> str | None:
    """Why this kind of row is not theirs to take back."""
    cause = Cause(row.cause)
    if cause in _NEVER:
        return _NEVER[cause]
    if is_gm or cause in _A_PLAYERS:
        return None
    if cause is Cause.RANDOM_ITEM:
        return "A random item cannot be taken back: the die has been rolled."
    return "Only a GM can take that back."


def companions(row: LedgerRow) -> list[LedgerRow]:
    """The rows that go back with this one, itself included, newest first."""
    if row.cause not in _TOGETHER:
        return [row]
    rows = LedgerRow.objects.filter(
        key=row.key, cause=row.cause, quester__campaign=row.quester.campaign_id
    )
    return list(rows.select_related("gear", "quester").order_by("-id"))


def objections(row: LedgerRow, *, is_gm: bool) -> list[str]:
    """Everything in the way of taking a row back."""
    rows = companions(row)
    questers = Quester.objects.with_sheets().in_bulk({other.quester_id for other in rows})
    return _objections(rows, questers, is_gm=is_gm)


@transaction.atomic
def take_back(row: LedgerRow, sender: AuthorAndKey, *, is_gm: bool, reason: str = "") -> None:
    rows = companions(row)
    questers = ledger.lock_all({other.quester_id for other in rows})
    if ledger.is_repeat(questers[row.quester_id], sender):
        return
    if found := _objections(rows, questers, is_gm=is_gm):
        raise Refusal(" ".join(found))
    if is_gm and not reason:
        raise Refusal("Give a reason: it goes in the history.")
    quester = questers[row.quester_id]
    was_armed = bool(quester.weapon)
    # Rows that took something go back first, so that nothing is overdrawn on the way.
    for other in sorted(rows, key=lambda other: other.coins > 0 or other.uses > 0):
        text = f"Taken back: {other.text}"
        ledger.reverse(questers[other.quester_id], other, text, sender, reason=reason)
    if row.cause == Cause.UPGRADE and was_armed and not quester.weapon:
        _rearm(quester, rows)


def _rearm(quester: Quester, upgrade: list[LedgerRow]) -> None:
    for row in upgrade:
        if row.uses < 0 and row.gear and row.gear.design.kind is Kind.WEAPON:
            Quester.objects.filter(pk=quester.pk).update(weapon=row.gear)


def _objections(rows: list[LedgerRow], questers: dict[int, Quester], *, is_gm: bool) -> list[str]:
    if banned := ban(rows[0], is_gm=is_gm):
        return [banned]
    found: list[str] = []
    for row in rows:
        quester = questers[row.quester_id]
        live = quester.rows.standing()
        if not live.filter(pk=row.pk).exists():
            return ["That has already been taken back."]
        later = live.filter(pk__gt=row.pk).exclude(pk__in=[other.pk for other in rows])
        found += _spent(quester, row, later)
        found += _used(quester, row, later, is_gm=is_gm)
        found += built_on(row, later.of_growth())
        found += _worn_on(quester, row)
    return found


def _spent(quester: Quester, row: LedgerRow, later: LedgerQuerySet) -> Iterator[str]:
    for field, what in [("coins", "coins"), ("exp", "EXP"), ("tokens", "Wario Tokens")]:
        if getattr(row, field) > getattr(quester.holdings, field):
            spending = later.filter(**{f"{COLUMNS[field]}__lt": 0}).reverse()[:_MOST_NAMED]
            yield f"{quester} has since spent the {what}: {_quoted(list(spending)[::-1])}"


def _used(quester: Quester, row: LedgerRow, later: LedgerQuerySet, *, is_gm: bool) -> Iterator[str]:
    """Older stock is used first. For a player, a replacement found since does not count."""
    if not row.gear or row.uses <= 0:
        return
    since = list(later.filter(gear=row.gear))
    left = lowest = quester.holdings.uses(row.gear)
    for other in [] if is_gm else reversed(since):
        left -= other.uses
        lowest = min(lowest, left)
    if lowest < row.uses:
        uses = _quoted(other for other in since if other.uses < 0)
        yield f"{quester} has since used or parted with {row.gear}: {uses}"


def built_on(row: LedgerRow, later: Iterable[LedgerRow]) -> Iterator[str]:
    if not (touched := _touches(row.growth)):
        return
    if resting := [other for other in later if touched & _touches(other.growth)]:
        yield f"A later change rests on it, and must be taken back first: {_quoted(resting)}"


def _touches(growth: Growth) -> set[object]:
    specialties = (*growth.specialties, *growth.dropped)
    names = ((s.ability, folded(s.name)) for s in specialties)
    return {*growth.levels, *names, *(s.attack for s in specialties if s.attack)}


def _worn_on(quester: Quester, row: LedgerRow) -> Iterator[str]:
    if row.growth.bp <= 0:
        return
    growth = quester.holdings.growth + Growth(bp=-row.growth.bp)
    sheet = replace(quester.sheet, growth=growth)
    if sheet.badges and sheet.bp_used > sheet.bp.total:
        worn = listed(badge.name for badge in sheet.badges)
        yield f"{quester} needs that BP to wear {worn}. Take a badge off first."


def _quoted(rows: Iterable[LedgerRow]) -> str:
    latest = list(rows)[-_MOST_NAMED:]
    return " ".join(f"“{row}”" for row in reversed(latest)) or "see the history."
