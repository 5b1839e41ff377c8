"""A Quester's ledger as its history page shows it."""

from dataclasses import dataclass
from fractions import Fraction

from django.db.models import Sum

from ssq_site.campaigns.models import Member

from . import privacy
from .access import controls
from .models import LedgerRow, Quester
from .models.ledger import COLUMNS, LedgerQuerySet
from .services import refunds

Amount = int | Fraction

CURRENCIES = {"coins": "Coins", "exp": "EXP", "tokens": "Tokens"}


@dataclass(frozen=True)
class Movement:
    currency: str
    amount: Amount
    balance: Amount


@dataclass(frozen=True)
class Entry:
    row: LedgerRow
    movements: list[Movement]
    is_reversed: bool
    may_take_back: bool  # the next page names anything else that is in the way


def rows_of(quester: Quester, viewer: Member, only: str) -> LedgerQuerySet:
    """Newest first. `only` narrows them to one currency, or to "gear"."""
    rows = privacy.get_visible_rows(quester, viewer).reverse()
    if only == "gear":
        return rows.exclude(gear=None)
    return rows.exclude(**{COLUMNS[only]: 0}) if only in COLUMNS else rows


def entries(quester: Quester, page: LedgerQuerySet, viewer: Member) -> list[Entry]:
    rows = list(page.select_related("gear", "reversal"))
    if not rows:
        return []
    balances = _balances(quester, rows[-1], rows[0]) | _compute_concealed_balances(quester, viewer)
    is_own, is_gm = controls(viewer, quester), viewer.is_gm
    grown = list(quester.rows.of_growth().filter(pk__gt=rows[-1].pk)) if is_own else []
    found = []
    for row in rows:
        movements = [
            Movement(label, amount, balances[row.pk][currency])
            for currency, label in CURRENCIES.items()
            if (amount := getattr(row, currency))
        ]
        is_reversed = hasattr(row, "reversal")
        may = is_own and not is_reversed and not refunds.ban(row, is_gm=is_gm)
        may = may and not any(refunds.built_on(row, (g for g in grown if g.pk > row.pk)))
        found.append(Entry(row, movements, is_reversed, may))
    return found


def _balances(quester: Quester, first: LedgerRow, last: LedgerRow) -> dict[int, dict[str, Amount]]:
    """After each row from the first to the last, by its id."""
    sums = (Sum(column, default=0) for column in COLUMNS.values())
    coins, exp_halves, tokens = quester.rows.filter(pk__lt=first.pk).aggregate(*sums).values()
    between = quester.rows.filter(pk__range=(first.pk, last.pk))
    found = {}
    for pk, *moved in between.values_list("pk", *COLUMNS.values()):
        coins, exp_halves, tokens = coins + moved[0], exp_halves + moved[1], tokens + moved[2]
        found[pk] = {"coins": coins, "exp": Fraction(exp_halves, 2), "tokens": tokens}
    return found


def _compute_concealed_balances(quester: Quester, viewer: Member) -> dict[int, dict[str, Amount]]:
    """Return the balances that `viewer` knows after each row since the first concealed one."""
    if not (concealed_ids := privacy.get_concealed_ids(quester, viewer)):
        return {}
    return {
        pk: {
            "coins": balances.get_visible("coins"),
            "exp": Fraction(balances.get_visible("exp_halves"), 2),
            "tokens": balances.get_visible("tokens"),
        }
        for pk, balances in privacy.replay_balances(quester, concealed_ids)
    }
