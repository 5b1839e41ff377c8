"""What a closed mission paid, read back from the ledger."""

from dataclasses import dataclass

from characters.models import Holdings, LedgerRow, Quester
from characters.models.holdings import added_up

from .models import Loot, Mission


@dataclass(frozen=True)
class Payslip:
    quester: Quester
    paid: Holdings
    loot: list[Loot]
    was_changed: bool  # the GM has since taken some of it back


def payslips(mission: Mission) -> list[Payslip]:
    """One for each of the party. They are empty until the mission is closed."""
    party = list(mission.party.select_related("owner"))
    key = mission.closing_key
    rows = LedgerRow.objects.filter(key=key, quester__in=party) if key else LedgerRow.objects.none()
    paid, slips = added_up(rows), []
    lines = list(rows.select_related("reversal", "loot"))
    for quester in party:
        own = [row for row in lines if row.quester_id == quester.pk]
        loot = [row.loot for row in own if hasattr(row, "loot")]
        was_changed = any(hasattr(row, "reversal") for row in own)
        slips.append(Payslip(quester, paid[quester.pk], loot, was_changed))
    return slips
