"""The one writer of the ledger.

Call these inside a transaction, on Questers that `lock` returned: a refusal then undoes the
whole change.
"""

from collections.abc import Collection, Iterable, Iterator
from fractions import Fraction

from django.db.models import QuerySet, prefetch_related_objects

from characters import formats
from characters.models import Gear, LedgerRow, Quester
from characters.rules import limits
from characters.rules.abilities import ATTACKING, FIRST_LEVEL, Ability
from characters.rules.gear import Kind
from characters.rules.refusal import Refusal
from characters.rules.sheet import Growth
from characters.rules.words import counted, halves
from ssq_site.core.author_and_key import AuthorAndKey

Cause = LedgerRow.Cause


def hold(questers: QuerySet[Quester]) -> None:
    """Lock in the order of ids, so that two changes never wait for each other."""
    list(questers.select_for_update(no_key=True).values_list("pk"))


def lock_all(quester_ids: Iterable[int]) -> dict[int, Quester]:
    ids = list(quester_ids)
    hold(Quester.objects.filter(pk__in=ids))
    return Quester.objects.with_books().select_related("campaign").in_bulk(ids)


def lock(quester: Quester, *, with_books: bool = True) -> Quester:
    if with_books:
        locked = lock_all([quester.pk])
    else:
        locked = Quester.objects.select_for_update(no_key=True).in_bulk([quester.pk])
    if not locked:
        raise Refusal("That Quester has been deleted.")
    return locked[quester.pk]


def is_repeat(quester: Quester, sender: AuthorAndKey) -> bool:
    return quester.rows.filter(key=sender.key).exists()


def write(
    quester: Quester,
    cause: Cause,
    text: str,
    sender: AuthorAndKey,
    *,
    coins: int = 0,
    exp: Fraction | int = 0,
    tokens: int = 0,
    gear: Gear | None = None,
    uses: int = 0,
    growth: Growth | None = None,
    reason: str = "",
    reverses: LedgerRow | None = None,
    recipient_ids: Collection[int] | None = None,
) -> LedgerRow:
    """Add a row, unless it overdraws something. Gear that is gone is also unequipped.

    The row is private unless `recipient_ids`, the ids of the users who may read it, is None.
    """
    _require_funds(quester, coins=coins, exp=exp, tokens=tokens)
    if gear:
        _settle_gear(quester, gear, uses)
        if not reverses:
            _check_gear_limit(quester, gear)
    row = quester.rows.create(
        cause=cause,
        text=text,
        reason=reason,
        coins=coins,
        exp_halves=int(exp * 2),
        tokens=tokens,
        gear=gear,
        uses=uses,
        growth_data=formats.GROWTH.pack(growth) if growth else None,
        reverses=reverses,
        key=sender.key,
        author=sender.author,
        is_private=recipient_ids is not None,
    )
    if recipient_ids:
        row.recipients.add(*recipient_ids)
    _refresh_and_validate(quester)
    if gear and uses > 0 and cause is not Cause.OPENING and gear.design.kind is Kind.WEAPON:
        tie_specialties(quester, sender, recipient_ids)
    return row


def write_opening_rows(quester: Quester, rows: Collection[LedgerRow], sender: AuthorAndKey) -> None:
    """Insert a new Quester's unsaved `rows`, and sum the ledger once instead of after each."""
    for row in rows:
        row.quester, row.key, row.author = quester, sender.key, sender.author
    LedgerRow.objects.bulk_create(rows)
    _refresh_and_validate(quester)


def tie_specialties(
    quester: Quester, sender: AuthorAndKey, recipient_ids: Collection[int] | None = None
) -> None:
    """After a move or a weapon has come, store which specialties have found their attack."""
    if not any(s.ability in ATTACKING for s in quester.sheet_without_moves.learned):
        return
    sheet = quester.sheet
    pairs = zip(sheet.learned, sheet.specialties, strict=True)
    found = {old: new for old, new in pairs if old.attack != new.attack}
    if found.keys() & set(sheet.build.specialties):
        Quester.objects.filter(pk=quester.pk).update(
            build_data=formats.BUILD.pack(sheet.up_to_date().build)
        )
        refresh(quester)
    for old in sheet.growth.specialties:
        if new := found.get(old):
            text = f"The specialty {old} goes with {new.name} from here on."
            growth = Growth(tied=((old, new),))
            write(quester, Cause.TIE, text, sender, growth=growth, recipient_ids=recipient_ids)


def reverse(
    quester: Quester, row: LedgerRow, text: str, sender: AuthorAndKey, *, reason: str = ""
) -> LedgerRow:
    """Give back exactly what a row took, and take what it gave. A row is reversed only once."""
    if row.reverses_id or LedgerRow.objects.filter(reverses=row).exists():
        raise Refusal("That has already been taken back.")
    return write(
        quester,
        Cause.REVERSAL,
        text,
        sender,
        coins=-row.coins,
        exp=-row.exp,
        tokens=-row.tokens,
        gear=row.gear,
        uses=-row.uses,
        reason=reason,
        reverses=row,
        recipient_ids=[user.pk for user in row.recipients.all()] if row.is_private else None,
    )


def refresh(quester: Quester) -> None:
    """Work the sums out again after a change."""
    quester.refresh_from_db(from_queryset=Quester.objects.select_related("campaign", "weapon"))
    for cached in ("holdings", "sheet_without_moves", "sheet"):
        vars(quester).pop(cached, None)
    prefetch_related_objects([quester], "badges")


def _refresh_and_validate(quester: Quester) -> None:
    refresh(quester)
    if fault := next(faults(quester), None):
        raise Refusal(fault)


def faults(quester: Quester) -> Iterator[str]:
    """Everything that is wrong with a Quester's books. Sound books give nothing."""
    held, sheet = quester.holdings, quester.sheet_without_moves
    if held.coins < 0 or held.exp < 0 or held.tokens < 0:
        purse = f"{held.coins} coins, {halves(held.exp)} EXP and {held.tokens} Wario Tokens"
        yield f"{quester} would have {purse}."
    for holding in held.gear.values():
        if holding.uses < 0:
            yield f"{quester} would have used more of {holding.gear} than it owned."
    for gear in [*quester.badges.all(), *([quester.weapon] if quester.weapon else [])]:
        if held.uses(gear) <= 0:
            yield f"{quester} would have {gear} equipped without owning it."
    if sheet.bp.total < 0 or sheet.hp.total < 1:
        yield f"{quester} would have {halves(sheet.hp.total)} HP and {halves(sheet.bp.total)} BP."
    elif sheet.bp_used > sheet.bp.total:
        yield (
            f"{quester}’s equipped badges need {sheet.bp_used} BP, and it would have "
            f"{sheet.bp.total}. Take a badge off first."
        )
    for ability in Ability:
        if sheet.level(ability) < FIRST_LEVEL:
            yield f"{quester}’s {ability.label} would be below {FIRST_LEVEL}."
    for index, specialty in enumerate(learned := sheet.learned):
        if any(map(specialty.is_same, learned[:index])):
            yield f"{quester} would have the specialty {specialty} twice."
    yield from sheet.past_limits()


def _require_funds(quester: Quester, *, coins: int, exp: Fraction | int, tokens: int) -> None:
    held = quester.holdings
    prices: list[tuple[Fraction | int, Fraction | int, str, str]] = [
        (coins, held.coins, "coin", "coins"),
        (exp, held.exp, "EXP", "EXP"),
        (tokens, held.tokens, "Wario Token", "Wario Tokens"),
    ]
    for change, has, one, many in prices:
        if has + change < 0:
            price = counted(-change, one, many)
            raise Refusal(f"That takes {price}, and {quester} has {halves(has)}.")


def _check_gear_limit(quester: Quester, gear: Gear) -> None:
    """A sheet with more kinds of gear than `limits.BELONGINGS` could not be imported."""
    held = quester.holdings.gear
    if gear.pk not in held and len(held) >= limits.BELONGINGS:
        raise Refusal(
            f"{quester} cannot take {gear}: a Quester holds at most "
            f"{limits.BELONGINGS:,} kinds of gear."
        )


def _settle_gear(quester: Quester, gear: Gear, uses: int) -> None:
    left = quester.holdings.uses(gear) + uses
    if left < 0:
        raise Refusal(f"{quester} does not have enough of {gear} left.")
    if left > 1 and gear.design.kind is Kind.BADGE:
        raise Refusal(f"{quester} already owns {gear}, and a badge works only once.")
    if left == 0:
        quester.badges.remove(gear)
        Quester.objects.filter(pk=quester.pk, weapon=gear).update(weapon=None)
