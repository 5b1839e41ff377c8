"""Replaying a battle against everything that was stored beside its log."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any
from uuid import UUID

from django.db.models import QuerySet

from battles.log import history
from battles.log.games import game_of
from battles.log.lines import GM
from battles.log.models import Battle, Entry
from battles.ticks.engine.events import ItemUsed
from characters.models import LedgerRow, Quester
from ssq_site.transfer.archives.progress import QUIET, Progress
from ssq_site.transfer.archives.tables import each

Uses = Counter[tuple[int | None, int | None]]  # by the ids of a Quester and of an item


def faults(battle: Battle, progress: Progress = QUIET) -> Iterator[str]:
    if (mistake := _misnumbering(battle)) is not None:
        yield mistake
        return
    game, state = game_of(battle), history.state_at(battle, 1)
    written = _item_rows(battle)
    standing: list[tuple[int, UUID, int]] = []  # each move's id, key and number
    for entry in each(battle.entries.all()):
        progress.give_way()
        before, state = state, history.advance(battle, state, [entry])
        if _items_used(battle, entry, before) != _items_spent(written[entry.key]):
            yield f"The items used in entry {entry.number} are not those in the ledger."
        if entry.undoes_id:
            if not standing or standing[-1][0] != entry.undoes_id or not entry.snapshot_data:
                yield f"Entry {entry.number} does not undo the move before it."
                return
            _, key, number = standing.pop()
            state = history.state_at(battle, number - 1)  # from a snapshot that has been checked
            if not all(hasattr(row, "reversal") for row in written[key]):
                yield f"Entry {entry.number} undid the use of an item that was not given back."
        elif entry.is_move:
            standing.append((entry.pk, entry.key, entry.number))
        elif state != before:
            yield f"Entry {entry.number} is no move, but changes the battle."
        if entry.snapshot_data and game.state(entry.snapshot_data) != state:
            yield f"The snapshot at entry {entry.number} is not what the log adds up to."
    if game.state(battle.state_data) != state:
        yield "Its stored state is not what its log adds up to."
    if game.result(state) != battle.result:
        yield "Its result is not what its log adds up to."
    game.picture(state, GM)  # which raises if the state cannot be shown


def stray_item_uses(questers: QuerySet[Quester]) -> Iterator[str]:
    uses = LedgerRow.objects.filter(cause=LedgerRow.Cause.USE, quester__in=questers)
    # Those of a deleted battle stay, and were given back.
    for row in uses.filter(reversal=None).exclude(key__in=Entry.objects.values("key")):
        yield f"Quester {row.quester_id}: Ledger row {row.pk} uses an item in no battle’s log."


def _misnumbering(battle: Battle) -> str | None:
    numbers = list(battle.entries.values_list("number", flat=True))
    if numbers and len(numbers) == battle.version and numbers == [*range(1, len(numbers) + 1)]:
        return None
    return f"Its log should have entries 1 to {battle.version}, and has {len(numbers)} entries."


def _item_rows(battle: Battle) -> dict[UUID, list[LedgerRow]]:
    rows = LedgerRow.objects.filter(
        cause=LedgerRow.Cause.USE,
        quester__campaign=battle.campaign_id,
        key__in=battle.entries.values("key"),
    )
    by_key = defaultdict(list)
    for row in rows.select_related("reversal"):
        by_key[row.key].append(row)
    return by_key


def _items_used(battle: Battle, entry: Entry, state: Any) -> Uses:
    return Counter(
        (state.fighters[event.fighter].profile.quester_id, event.item)
        for event in game_of(battle).events(entry)
        if isinstance(event, ItemUsed) and not battle.is_practice
    )


def _items_spent(rows: list[LedgerRow]) -> Uses:
    spent: Uses = Counter()
    for row in rows:
        spent[row.quester_id, row.gear_id] -= row.uses
    return spent
