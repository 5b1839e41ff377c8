"""Reading a battle's log: its lines, and its state at any moment."""

from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import reduce
from typing import Any

from django.db.models import F, QuerySet, Subquery, TextField
from django.db.models.functions import Cast, Length
from msgspec.structs import replace

from ssq_site.core.author_and_key import AuthorAndKey
from ssq_site.core.prepared import first, prepared

from .games import game_of
from .lines import GM, GM_ONLY, Event, Line, LineKind, SeenLine, Viewer
from .models import Battle, Entry
from .retractions import Retractions, get_retractions

PAGE = 40
PAGE_CHARACTERS = 200_000  # of stored events; a page ends with the entry that passes this
MAX_ENTRY_LINES = 130  # on a page; the download has them all
MAX_SKIPPED_PAGES = 5  # in one request
CHUNK_SIZE = 4  # entries in memory at once, when a whole log is read


@dataclass(frozen=True)
class Stored:
    """An entry with all of its lines, secrets too."""

    number: int
    lines: list[Line]
    is_move: bool
    undone_at: int | None
    undoes: int | None
    created_at: datetime
    between: tuple[int, ...] = ()  # the users in a whisper, who read it as the GM does
    is_retracted: bool = False  # part of an undone reveal, and so the GM's alone

    def read_by(self, viewer: Viewer) -> list[SeenLine]:
        reader = GM if viewer.user in self.between else viewer
        return list(filter(None, map(reader.read, self.lines)))


@dataclass(frozen=True)
class SeenEntry:
    number: int
    lines: list[SeenLine]
    is_move: bool
    is_undone: bool
    undoes: int | None
    created_at: datetime

    @property
    def abridged_lines(self) -> list[SeenLine]:
        """`lines`, with a note in place of the middle of more than `MAX_ENTRY_LINES`."""
        omitted_count, half = len(self.lines) - MAX_ENTRY_LINES, MAX_ENTRY_LINES // 2
        if omitted_count <= 1:
            return self.lines
        text = f"{omitted_count:,} more lines of this step are in “Download the log”."
        note = SeenLine(LineKind.GM, text, "slate", "", (), is_secret=False)
        return [*self.lines[:half], note, *self.lines[-half:]]


def entries(battle: Battle) -> QuerySet[Entry]:
    """Up to the battle's version as it was read, so that lines and state agree."""
    return battle.entries.filter(number__lte=battle.version)


def read(battle: Battle, viewer: Viewer) -> Iterator[SeenEntry]:
    """Every entry, with the lines that the viewer may read. Some may have none."""
    retractions = get_retractions(battle, 1, battle.version)
    for entry, events in _iterate_events(battle, _with_undos(entries(battle))):
        yield from seen_by(viewer, [_stored(entry, events, retractions)], battle.version)


def page(battle: Battle, viewer: Viewer, *, upto: int, as_of: int | None = None) -> list[SeenEntry]:
    """At most a page of entries, newest first. Pages with no line for `viewer` are skipped."""
    for _ in range(MAX_SKIPPED_PAGES + 1):
        seen = seen_by(viewer, stored_page(battle, upto, after=0), as_of or battle.version)
        if not seen or any(entry.lines for entry in seen):
            break
        upto = seen[-1].number - 1
    return seen


def stored_page(battle: Battle, upto: int, after: int) -> list[Stored]:
    lowest, highest = max(after, upto - PAGE) + 1, min(upto, battle.version)
    if lowest < highest:
        lowest = _find_page_start(battle, lowest, highest)
    game, retractions = game_of(battle), get_retractions(battle, lowest, highest)
    newest_first = _newest_first(battle.pk, lowest, highest)
    return [_stored(entry, game.events(entry), retractions) for entry in newest_first]


def _find_page_start(battle: Battle, lowest: int, highest: int) -> int:
    """Return `lowest`, or a higher entry number if the page would pass `PAGE_CHARACTERS`."""
    total_length = 0
    for entry in _measure_entries(battle.pk, lowest, highest):
        total_length += entry.length
        if total_length > PAGE_CHARACTERS:
            return int(entry.number)
    return lowest


@prepared
def _measure_entries(battle_id: int, lowest: int, highest: int) -> QuerySet[Any]:
    chosen = Entry.objects.filter(battle_id=battle_id, number__gte=lowest, number__lte=highest)
    length = Length(Cast("events_data", TextField()))
    return chosen.only("number").annotate(length=length).reverse()


@prepared
def _newest_first(battle_id: int, lowest: int, highest: int) -> QuerySet[Entry]:
    chosen = Entry.objects.filter(battle_id=battle_id, number__gte=lowest, number__lte=highest)
    return _with_undos(chosen).reverse()


def _with_undos(chosen: QuerySet[Entry]) -> QuerySet[Entry]:
    undos = {"undone_at": F("undone_by__number"), "undid": F("undoes__number")}
    return chosen.defer("snapshot_data").annotate(**undos)


def seen_by(viewer: Viewer, stored: Iterable[Stored], as_of: int) -> list[SeenEntry]:
    return [
        SeenEntry(
            entry.number,
            entry.read_by(viewer),
            entry.is_move,
            entry.undone_at is not None and entry.undone_at <= as_of,
            entry.undoes,
            entry.created_at,
        )
        for entry in stored
    ]


def _stored(entry: Any, events: Iterable[Event], retractions: Retractions) -> Stored:
    """`entry` comes from `_with_undos`."""
    is_retracted = entry.number in retractions.hidden
    return Stored(
        entry.number,
        [
            replace(event, audience=GM_ONLY) if is_retracted else event
            for event in events
            if isinstance(event, Line)
        ],
        entry.is_move,
        entry.undone_at,
        entry.undid,
        entry.created_at,
        tuple(filter(None, (entry.whisperer_id, entry.hearer_id))),
        is_retracted,
    )


def last_move(battle: Battle) -> Entry | None:
    """What an undo would take back."""
    return first(_last_move(battle.pk, battle.version))


@prepared
def _last_move(battle_id: int, version: int) -> QuerySet[Entry]:
    moves = Entry.objects.filter(battle_id=battle_id, is_move=True, undone_by=None)
    return moves.filter(number__lte=version).defer("snapshot_data", "events_data").reverse()[:1]


def open_undos(battle: Battle) -> list[Entry]:
    """Those that a redo could still take back, the latest first. A new move ends them all."""
    if not battle.epoch:
        return []
    new_moves = entries(battle).filter(is_move=True, redoes=None).reverse().values("number")
    undos = entries(battle).filter(undoes__isnull=False, redone_by=None)
    return list(undos.filter(number__gt=Subquery(new_moves[:1])).defer("snapshot_data").reverse())


def has_answered(battle: Battle, sender: AuthorAndKey) -> bool:
    return battle.entries.filter(key=sender.key).exists()


def state_at(battle: Battle, number: int) -> Any:
    """From the nearest snapshot, so that it costs the same late in a battle as early."""
    upto = battle.entries.filter(number__lte=number)
    start = upto.filter(snapshot_data__isnull=False).defer("events_data").last()
    assert start, "A battle's first entry has a snapshot."
    assert start.snapshot_data
    state = game_of(battle).state(start.snapshot_data)
    return advance(battle, state, upto.filter(number__gt=start.number).iterator(CHUNK_SIZE))


def advance(battle: Battle, state: Any, by: Iterable[Entry]) -> Any:
    game = game_of(battle)
    return reduce(game.apply, (event for entry in by for event in game.events(entry)), state)


def standing_moves(battle: Battle) -> Iterator[tuple[Any, list[Event]]]:
    """The events of each move that was not undone, with the state that it was made in."""
    game, state = game_of(battle), state_at(battle, 1)
    moves = entries(battle).filter(is_move=True, undone_by=None).defer("snapshot_data")
    for _, events in _iterate_events(battle, moves):
        yield state, events
        state = reduce(game.apply, (e for e in events if not isinstance(e, Line)), state)


def _iterate_events(battle: Battle, chosen: QuerySet[Entry]) -> Iterator[tuple[Entry, list[Event]]]:
    """Yield each entry with its events. `JSONField`'s own parsing is several times slower."""
    events_format = game_of(battle).events_format
    as_text = chosen.defer("events_data").annotate(events_json=Cast("events_data", TextField()))
    for entry in as_text.iterator(CHUNK_SIZE):
        yield entry, events_format.unpack_json(entry.events_json)


def opening(battle: Battle, retracted: Container[int]) -> int:
    """The number of the first entry after the set-up that is not `retracted`, or else the last."""
    game, state = game_of(battle), None
    for entry in entries(battle).iterator(CHUNK_SIZE):
        snapshot = entry.snapshot_data
        state = game.state(snapshot) if snapshot else advance(battle, state, [entry])
        if not game.is_in_setup(state) and entry.number not in retracted:
            return entry.number
    return battle.version


def as_set_up(battle: Battle) -> Any:
    """The state in which the battle left its set-up, or in which it still waits there."""
    game = game_of(battle)
    if battle.is_in_setup:
        return game.state(battle.state_data)
    state = state_at(battle, 1)
    moves = entries(battle).filter(is_move=True, undone_by=None).defer("snapshot_data")
    for move in moves.iterator(PAGE):
        if not game.is_in_setup(after := advance(battle, state, [move])):
            break
        state = after
    return state


def replayed(battle: Battle) -> Any:
    """The state that the moves add up to, trusting no snapshot but the first."""
    moves = entries(battle).filter(is_move=True, undone_by=None)
    return advance(battle, state_at(battle, 1), moves)
