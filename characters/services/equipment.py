"""Which of its gear a Quester has equipped."""

from contextlib import suppress

from django.db import transaction

from characters.models import Gear, Holding, Quester
from characters.rules.gear import Kind
from characters.rules.refusal import Refusal
from characters.rules.shopping import bp_shortfall

from . import ledger


@transaction.atomic
def equip(quester: Quester, gear: Gear) -> None:
    """Wear a badge, or take up a weapon in place of the last one."""
    quester = ledger.lock(quester)
    design = holding_of(quester, gear).design
    if design.kind is Kind.ITEM:
        raise Refusal("An item is used, not equipped.")
    if design.kind is Kind.WEAPON:
        Quester.objects.filter(pk=quester.pk).update(weapon=gear)
    elif gear not in quester.badges.all():
        if why := bp_shortfall(quester.sheet, design):
            raise Refusal(f"{design.name} does not fit. {why}")
        quester.badges.add(gear)
    ledger.refresh(quester)
    _require_sound(quester)


def equip_if_there_is_room(quester: Quester, gear: Gear) -> None:
    """For gear that was just bought. It never pushes out what is in use."""
    if gear.design.kind is Kind.BADGE or not quester.weapon_id:
        with suppress(Refusal):
            equip(quester, gear)


@transaction.atomic
def unequip(quester: Quester, gear: Gear) -> None:
    quester = ledger.lock(quester)
    _take_off(quester, gear)
    _require_sound(quester)


def shed(quester: Quester, changed: set[int]) -> list[Gear]:
    """After gear was redesigned, take off what no longer fits, the redesigned pieces first.

    Call it on a locked Quester.
    """
    ledger.refresh(quester)
    worn = [*quester.badges.all(), *([quester.weapon] if quester.weapon else [])]
    taken_off = []
    for gear in sorted(worn, key=lambda gear: (gear.pk not in changed, -gear.design.bp)):
        if any(ledger.faults(quester)):
            _take_off(quester, gear)
            taken_off.append(gear)
    return taken_off


def holding_of(quester: Quester, gear: Gear) -> Holding:
    if gear.pk not in quester.holdings.gear:
        # Its name stays unsaid, since the GM may have hidden it.
        raise Refusal(f"{quester} does not have that.")
    return quester.holdings.gear[gear.pk]


def require_in_play(quester: Quester) -> None:
    if not quester.is_built:
        raise Refusal(f"Finish building {quester} first.")
    if quester.retired:
        raise Refusal(f"{quester} has retired.")


def _take_off(quester: Quester, gear: Gear) -> None:
    quester.badges.remove(gear)
    Quester.objects.filter(pk=quester.pk, weapon=gear).update(weapon=None)
    ledger.refresh(quester)


def _require_sound(quester: Quester) -> None:
    if fault := next(ledger.faults(quester), None):
        raise Refusal(fault)
