from collections.abc import Iterator

from characters.models import Gear, LedgerRow, Quester
from characters.models.gear import labels_of
from characters.services import ledger


def faults(quester: Quester) -> Iterator[str]:
    rows = {row.pk: row for row in quester.rows.select_related("gear")}
    if quester.is_built or rows:
        yield from ledger.faults(quester)
    for row in rows.values():
        if row.gear and row.gear.campaign_id != quester.campaign_id:
            yield f"Ledger row {row.pk} holds another campaign’s gear."
        if row.reverses_id and not _cancels(row, rows.get(row.reverses_id)):
            yield f"Ledger row {row.pk} does not give back what row {row.reverses_id} took."


def mislabelled(gear: Gear) -> Iterator[str]:
    """Its words are not compared: a release may say an effect differently."""
    labels = labels_of(gear.design)
    if any(getattr(gear, name) != labels[name] for name in ("kind", "tokens", "letters")):
        yield "Searches know it by another name, kind or price. Any edit in the shop mends that."


def _cancels(row: LedgerRow, first: LedgerRow | None) -> bool:
    amounts = ("coins", "exp_halves", "tokens", "uses")
    return (
        first is not None
        and first.gear_id == row.gear_id
        and all(getattr(first, name) == -getattr(row, name) for name in amounts)
    )
