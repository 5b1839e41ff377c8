from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db import transaction
from django.db.models import F

from battles.log.models import Battle, Entry
from characters.models import Gear, LedgerRow
from ssq_site.hosting import demo
from tests.hosting.sites import next_release, ssq
from tests.transfer.files import live_in


def rows(cause):
    return LedgerRow.objects.filter(cause=cause)


def move_the_clock(row, field):
    getattr(row, field)["data"]["now"] = 99
    row.save()


def undo():
    return Entry.objects.filter(undoes__isnull=False)


FAULTS = {
    "Brick would have -": lambda: rows("purchase").update(coins=-999),
    "does not give back what row": lambda: rows("reversal").update(coins=1),
    "stored state is not": lambda: move_the_clock(Battle.objects.get(), "state_data"),
    "snapshot at entry 26": lambda: move_the_clock(Entry.objects.get(number=26), "snapshot_data"),
    "The snapshot at entry": lambda: move_the_clock(undo().get(), "snapshot_data"),
    "Its result is not": lambda: Battle.objects.update(result="We won."),
    "should have entries 1 to 28": lambda: Battle.objects.update(version=F("version") + 1),
    "should have entries 1 to 27": lambda: Entry.objects.filter(number=25).delete(),
    "is no move, but changes": lambda: Entry.objects.filter(number=3).update(is_move=False),
    "does not undo the move before": lambda: undo().update(undoes=Entry.objects.get(number=3)),
    "are not those in the ledger": lambda: rows("use").filter(reversal=None).delete(),
    "was not given back": lambda: rows("reversal").delete(),
    "in no battle’s log": lambda: rows("purchase").update(cause="use"),
    "(Duel): It cannot be read": lambda: Entry.objects.filter(number=9).update(events_data={}),
    "Searches know it by another name": lambda: Gear.objects.update(letters="other"),
    "It cannot be read (ValueError": lambda: Gear.objects.update(design_data={"format": 9}),
}


def test_sound_books_and_battles_pass(cast):
    live_in(cast)
    printed = ssq("verify")
    assert "Replaying battles: 1 of 1" in printed
    assert printed.endswith("Everything adds up.\n")


def test_the_demo_passes(db):
    demo.set_up()
    assert "Everything adds up" in ssq("verify")


def test_each_fault_is_found_and_named(cast):
    live_in(cast)
    for words, tamper in FAULTS.items():
        out = StringIO()
        with transaction.atomic():
            tamper()
            with pytest.raises(CommandError, match=r"Found \d+ fault"):
                call_command("verify", stdout=out)
            transaction.set_rollback(True)
        assert words in out.getvalue()


def test_a_database_that_needs_upgrading_is_not_judged(db):
    with next_release(), pytest.raises(CommandError, match="Run ssq serve first"):
        ssq("verify")
