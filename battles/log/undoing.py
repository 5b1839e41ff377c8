"""Taking a step back, and making it again. Each is one more entry in the log."""

from typing import Any

from django.db.models import Q

from characters.rules.refusal import Refusal
from ssq_site.core.author_and_key import AuthorAndKey

from . import history, writer
from .games import game_of
from .lines import GM_ONLY, THE_COMPUTER, THE_GM, Event, Line, LineKind
from .models import Battle, Entry


def undo(
    battle: Battle, sender: AuthorAndKey, *, number: int, epoch: int | None = None, by: str = THE_GM
) -> None:
    """Take back the last move: the one with `number`, or the computer's latest since then.

    `number` and `epoch` are what the sender saw, which keeps two GMs from undoing two moves.
    """
    with writer.locked(battle, sender) as current:
        if not current:
            return
        if not (move := history.last_move(current)):
            raise Refusal("There is nothing to undo.")
        is_expected = move.number == number or has_only_computer_moved(current, since=number)
        if not is_expected or epoch not in (None, current.epoch):
            raise Refusal("Something else has happened since, so nothing was undone. Look again.")
        if current.mission and current.mission.has_paid_out():
            raise Refusal(
                f"{current.mission} has paid out, so its battles can no longer be undone."
            )
        game, handed_over = game_of(current), current.handed_over
        state = history.state_at(current, move.number - 1)
        current.epoch += 1
        _go_back_before(move, current)
        current.computer_is_stopped = _is_computers_move(current, state)
        gist = _gist(_events_of(move, current))
        audience = None if gist else GM_ONLY
        line = Line(LineKind.GM, f"{by} undoes the last step.", quote=gist, audience=audience)
        game.unrecord(writer.append(current, [line], sender, state, handed_over, undoes=move))


def has_only_computer_moved(battle: Battle, *, since: int) -> bool:
    """Return whether there are moves or undos after entry `since`, and all are the computer's."""
    steps = battle.entries.filter(Q(is_move=True) | Q(undoes__isnull=False), number__gt=since)
    return set(steps.values_list("author", "is_move")) == {(THE_COMPUTER, True)}


def redo(battle: Battle, sender: AuthorAndKey, *, number: int, by: str = THE_GM) -> None:
    """Make the move that an undo took back again, with the same rolls. It names that undo."""
    with writer.locked(battle, sender) as current:
        if not current:
            return
        if not (undone := history.open_undos(current)):
            raise Refusal("There is nothing to redo.")
        last, *earlier = undone
        if last.number != number:
            raise Refusal("Something else has happened since, so nothing was redone. Look again.")
        assert last.undoes
        game, handed_over = game_of(current), current.handed_over
        state, events = game.state(current.state_data), _events_of(last.undoes, current)
        _go_back_before(last, current)
        after = history.advance(current, state, [last.undoes])
        current.computer_is_stopped = bool(earlier) and _is_computers_move(current, after)
        line = Line(
            LineKind.GM, f"{by} redoes a step.", audience=None if _gist(events) else GM_ONLY
        )
        writer.move(current, state, [line, *events], sender, handed_over, redoes=last)


def _go_back_before(entry: Entry, battle: Battle) -> None:
    battle.timeouts = battle.computer_moves = 0
    if was := entry.was_handed_over:
        battle.computer_runs, battle.computer_spends = was["computer_runs"], was["computer_spends"]


def _is_computers_move(battle: Battle, state: Any) -> bool:
    """If so, it must wait, or it would play straight over what was undone."""
    return any(fighter in battle.computer_runs for fighter in game_of(battle).awaited(state))


def _events_of(move: Entry, battle: Battle) -> list[Event]:
    """Without the line that a redo opens with."""
    events = game_of(battle).events(move)
    return events[1:] if move.redoes_id else events


def _gist(events: list[Event]) -> str:
    """The first line that everyone may read. With none, undoing or redoing it is a secret too."""
    return next((e.text for e in events if isinstance(e, Line) and e.audience is None), "")
