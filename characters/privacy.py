"""A Quester's holdings as known to someone who may not read all of its ledger.

A private row is readable by the Quester's owner, the GMs and its `recipients`. For other viewers
its amounts stay concealed until they are needed for a public row, or the gear is equipped.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction

from django.db.models import Q, Sum

from ssq_site.campaigns.models import Member

from .models import Quester
from .models.ledger import COLUMNS, LedgerQuerySet

type Resource = str | int  # a currency's column, or a gear id


@dataclass
class Balances:
    actual: Counter[Resource]
    concealed: Counter[Resource]

    def get_visible(self, resource: Resource) -> int:
        return self.actual[resource] - self.concealed[resource]


def get_concealed_rows(quester: Quester, viewer: Member | None) -> LedgerQuerySet:
    """`viewer` is None for someone outside the campaign."""
    if viewer and (viewer.is_gm or viewer.user_id == quester.owner_id):
        return quester.rows.none()
    rows = quester.rows.filter(is_private=True)
    return rows.exclude(recipients=viewer.user_id) if viewer else rows


def get_concealed_ids(quester: Quester, viewer: Member | None) -> set[int]:
    return set(get_concealed_rows(quester, viewer).values_list("pk", flat=True))


def get_visible_rows(quester: Quester, viewer: Member | None) -> LedgerQuerySet:
    return quester.rows.filter(~Q(pk__in=get_concealed_rows(quester, viewer)))


def replay_balances(quester: Quester, concealed_ids: set[int]) -> Iterator[tuple[int, Balances]]:
    """Yield each row id from the first of `concealed_ids` on, with one mutated `Balances`."""
    start, columns = min(concealed_ids), list(COLUMNS.values())
    balances = Balances(_sum_resources(quester.rows.filter(pk__lt=start)), Counter())
    rows = quester.rows.filter(pk__gte=start).values_list("pk", "gear", "uses", *columns)
    for pk, gear_id, uses, *amounts in rows:
        for resource, amount in [(gear_id, uses), *zip(columns, amounts, strict=True)]:
            if amount:
                balances.actual[resource] += amount
                concealed = balances.concealed[resource] + (amount if pk in concealed_ids else 0)
                balances.concealed[resource] = max(0, min(concealed, balances.actual[resource]))
        yield pk, balances


def conceal_holdings(quester: Quester, viewer: Member | None) -> None:
    """Replace `quester.holdings` with those that `viewer` knows, for display only."""
    if not (concealed_ids := get_concealed_ids(quester, viewer)):
        return
    *_, (_, balances) = replay_balances(quester, concealed_ids)
    equipped_ids = {quester.weapon_id, *(badge.pk for badge in quester.badges.all())}
    gear = {
        pk: replace(holding, uses=uses)
        for pk, holding in quester.holdings.gear.items()
        if (uses := max(balances.get_visible(pk), int(pk in equipped_ids)))
    }
    coins, exp = balances.get_visible("coins"), Fraction(balances.get_visible("exp_halves"), 2)
    quester.holdings = replace(quester.holdings, coins=coins, exp=exp, gear=gear)
    for cached in ("sheet_without_moves", "sheet"):
        vars(quester).pop(cached, None)


def _sum_resources(rows: LedgerQuerySet) -> Counter[Resource]:
    sums = {column: Sum(column, default=0) for column in COLUMNS.values()}
    totals = rows.aggregate(*sums.values()).values()
    uses = rows.exclude(gear=None).values_list("gear").annotate(Sum("uses")).order_by()
    return Counter({**dict(zip(sums, totals, strict=True)), **dict(uses)})
