"""What a battle does by itself: its timers, and the computer's moves."""

import logging
from collections.abc import Generator
from contextlib import contextmanager
from datetime import timedelta
from uuid import uuid4

from characters.rules.refusal import Refusal
from ssq_site.core.author_and_key import AuthorAndKey
from ssq_site.core.dice import table_dice
from ssq_site.jobs import timers

from . import waiting, writer
from .games import game_of
from .lines import THE_COMPUTER, Line, LineKind
from .models import Battle

# A table that has gone home should not come back to a thousand Idle turns.
MOST_TIMEOUTS = 8
# Nor should two fighters who cannot hurt each other fill the disk.
MOST_COMPUTER_MOVES = 3000


def time_out(battle_id: int, state_version: int) -> None:
    sender = AuthorAndKey("The timer", uuid4())
    with _unchanged(battle_id, state_version, sender) as battle:
        if not battle or _restart_interrupted_timer(battle, battle.turn_seconds, sender):
            return
        battle.timeouts += 1
        if battle.timeouts > MOST_TIMEOUTS:
            battle.is_paused = True
            writer.note(battle, "Nobody is answering, so the battle is paused.", sender)
        else:
            game, why = game_of(battle), Line(LineKind.GM, "Time is up.")
            state = game.state(battle.state_data)
            writer.play(battle, state, game.time_out(battle, state), sender, table_dice(), why)


def go_on_without_the_gm(battle_id: int, state_version: int) -> None:
    sender = AuthorAndKey("The timer", uuid4())
    with _unchanged(battle_id, state_version, sender) as battle:
        if battle and not _restart_interrupted_timer(battle, waiting.GM_SECONDS, sender):
            game = game_of(battle)
            state = game.state(battle.state_data)
            writer.play(battle, state, game.without_the_gm(state), sender, table_dice())


def computer_move(battle_id: int, state_version: int, fighter: int) -> None:
    sender = AuthorAndKey(THE_COMPUTER, uuid4())
    with _unchanged(battle_id, state_version, sender) as battle:
        if not battle:
            return
        battle.computer_moves += 1
        if battle.computer_moves > MOST_COMPUTER_MOVES:
            _stop_computer(battle, "The computer sees no end to this, and stops.", sender)
            return
        game = game_of(battle)
        state = game.state(battle.state_data)
        try:
            writer.play(
                battle, state, game.computer_move(battle, state, fighter), sender, table_dice()
            )
        except Refusal:
            # A bug, which trying again would only repeat while the table waits.
            logging.getLogger(__name__).exception("The computer is stuck in battle %s.", battle_id)
            _stop_computer(battle, "The computer is stuck, and stops.", sender)


def _restart_interrupted_timer(battle: Battle, seconds: int, sender: AuthorAndKey) -> bool:
    """Restart the timer of `seconds` and return True, if an outage took the time to answer."""
    started_at = battle.entries.values_list("created_at", flat=True).get(
        number=battle.state_version
    )
    if is_interrupted := timers.was_interrupted(started_at, timedelta(seconds=seconds)):
        writer.note(battle, "The site was offline, so the timer starts again.", sender)
    return is_interrupted


def _stop_computer(battle: Battle, why: str, sender: AuthorAndKey) -> None:
    battle.computer_is_stopped, battle.computer_moves = True, 0
    writer.note(battle, why, sender)


@contextmanager
def _unchanged(
    battle_id: int, state_version: int, sender: AuthorAndKey
) -> Generator[Battle | None]:
    """The battle, locked, unless it has moved on. That makes a job happen at most once."""
    if not (battle := Battle.objects.filter(pk=battle_id).first()):
        yield None
        return
    with writer.locked(battle, sender) as current:
        yield current if current and current.state_version == state_version else None
