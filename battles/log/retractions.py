"""An undone reveal is the GM's alone again, with everything between the reveal and its undo.

This is derived when the log is read, so it applies to logs of every release.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache, reduce
from typing import Any
from uuid import UUID

from django.db.models import QuerySet

from ssq_site.core.prepared import prepared

from .games import Game, game_of
from .lines import Line, LineKind
from .models import Battle, Entry


@dataclass(frozen=True)
class Retractions:
    """Entry numbers."""

    covered: frozenset[int] = frozenset()  # from each undone reveal to its undo, inclusive
    hidden: frozenset[int] = frozenset()  # `covered`, less the talk that names no secret


def get_retractions(battle: Battle, lowest: int, highest: int) -> Retractions:
    """Return the retractions that overlap the entries numbered `lowest` to `highest`."""
    if not battle.epoch:
        return Retractions()
    undos = _find_overlapping_undos(battle.pk, lowest, highest, battle.version)
    found = [_compute_retraction(undo.pk, undo.key) for undo in undos]
    return Retractions(
        frozenset(number for each in found for number in each.covered),
        frozenset(number for each in found for number in each.hidden),
    )


@prepared
def _find_overlapping_undos(
    battle_id: int, lowest: int, highest: int, version: int
) -> QuerySet[Entry]:
    undos = Entry.objects.filter(battle_id=battle_id, undoes__number__lte=highest)
    return undos.filter(number__gte=lowest, number__lte=version).only("key")


@lru_cache(maxsize=4096)
def _compute_retraction(undo_id: int, key: UUID) -> Retractions:
    """Entries are immutable. `key` keeps a reused `undo_id` from hitting the cache."""
    undo = Entry.objects.select_related("undoes", "battle").filter(pk=undo_id).first()
    if not (undo and undo.undoes and undo.snapshot_data):
        return Retractions()
    game, move = game_of(undo.battle), undo.undoes
    restored = game.state(undo.snapshot_data)
    revealed = reduce(game.apply, game.events(move), restored)
    if game.get_disclosures(revealed) <= game.get_disclosures(restored):
        return Retractions()
    covered = frozenset(range(move.number, undo.number + 1))
    between = undo.battle.entries.filter(number__gt=move.number, number__lt=undo.number)
    harmless = _find_harmless_talk(game, restored, revealed, between)
    return Retractions(covered, covered.difference(harmless))


def _find_harmless_talk(
    game: Game[Any], restored: Any, state: Any, entries: QuerySet[Entry]
) -> Iterator[int]:
    """Yield the numbers of the chat and free rolls that name nothing secret in `restored`."""
    known = game.get_disclosures(restored)
    for entry in entries.iterator(10):
        events = game.events(entry)
        if entry.snapshot_data:
            state = game.state(entry.snapshot_data)
        else:
            state = reduce(game.apply, events, state)
        lines = [event for event in events if isinstance(event, Line)]
        if entry.is_move or any(line.kind is LineKind.GM for line in lines):
            continue
        text = " ".join(f"{line.text} {line.quote}" for line in lines).casefold()
        if not any(name.casefold() in text for name, _ in game.get_disclosures(state) - known):
            yield entry.number
