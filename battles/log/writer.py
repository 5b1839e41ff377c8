"""The one writer of a battle's log. Each function locks, checks and appends one entry."""

from collections.abc import Generator, Sequence
from contextlib import contextmanager
from functools import reduce
from typing import Any
from uuid import UUID, uuid5

from django.db import transaction
from django.db.models import QuerySet

from characters.rules.dice import Dice
from characters.rules.refusal import Refusal
from ssq_site.campaigns.models import Campaign
from ssq_site.core.author_and_key import AuthorAndKey
from ssq_site.core.tokens import new_token

from . import history, waiting
from .games import game_called, game_of
from .lines import GM_ONLY, THE_GM, Event, Line, LineKind
from .models import Battle, Entry, HandedOver
from .size_limits import check_move_size, measure_json

Between = tuple[int | None, int | None]  # the users who whisper and who hear

SNAPSHOT_EVERY = 25
SNAPSHOT_EVENTS_BYTES = 50_000  # a larger entry has a snapshot too, so that no replay reads it
_WITH_THE_STATE = [
    *("state_data", "state_version", "epoch", "is_in_setup", "result"),
    *("is_paused", "turn_seconds", "deadline", "timeouts", "shows_odds"),
    *("computer_runs", "computer_spends", "computer_is_stopped", "computer_moves"),
]


@transaction.atomic
def open_log(
    campaign: Campaign, name: str, game: str, state: Any, sender: AuthorAndKey, **more: Any
) -> tuple[Battle, bool]:
    """A new battle, or for a repeated request the same one; and whether it is new."""
    stored = game_called(game).state_format.pack(state)
    fields = {"name": name, "game": game, "state_data": stored, **more}
    battle, is_new = Battle.objects.get_or_create(
        campaign=campaign, key=sender.key, defaults=fields
    )
    if is_new:
        # The name is a secret too, for it may change before the battle is opened.
        audience = GM_ONLY if game_called(game).is_in_setup(state) else None
        line = Line(LineKind.NOTE, f"{sender.author} sets up {name}.", audience=audience)
        append(battle, [line], sender, state)
    return battle, is_new


@contextmanager
def locked(battle: Battle, sender: AuthorAndKey) -> Generator[Battle | None]:
    """The battle as it is now, or None if it is gone or this request has been answered."""
    with transaction.atomic():
        now = Battle.objects.select_for_update(no_key=True).filter(pk=battle.pk).first()
        if not now or history.has_answered(now, sender):
            yield None
            return
        was_running, was_paused = now.is_running, now.is_paused
        yield now
        if now.is_running and not was_running:
            _require_open_mission(now)
        if now.is_running and not now.is_paused and (was_paused or not was_running):
            _pause_if_campaign_is_inactive(now, sender)


def lock_all(battles: QuerySet[Battle]) -> None:
    """Lock `battles` in the order of their ids, until the transaction ends."""
    list(battles.select_for_update(no_key=True).order_by("pk").values_list("pk"))


def compute_pause_key(campaign: Campaign) -> UUID:
    """Return the key of the entries that pause battles when `campaign` is archived or deleted."""
    return uuid5(campaign.key, str(campaign.archived_at or campaign.deleted_at))


def _require_open_mission(battle: Battle) -> None:
    """Closing a mission locks its battles, so the mission needs no lock here."""
    if battle.mission_id and Battle.objects.filter(pk=battle.pk, mission__is_closed=True).exists():
        raise Refusal(f"{battle.mission} is closed. To fight {battle}, make a copy of it.")


def _pause_if_campaign_is_inactive(battle: Battle, sender: AuthorAndKey) -> None:
    """The campaign may have been archived or deleted after the request passed its access check."""
    campaign = Campaign.objects.get(pk=battle.campaign_id)
    if not campaign.is_in_play:
        pauser = AuthorAndKey(sender.author, compute_pause_key(campaign))
        if history.has_answered(battle, pauser):
            raise Refusal(f"{campaign} is archived or deleted, so {battle} stays paused.")
        battle.is_paused = True
        note(battle, "The battle is paused, as the campaign is out of play.", pauser)


def play(
    battle: Battle, state: Any, command: Any, sender: AuthorAndKey, dice: Dice, *lines: Line
) -> None:
    """Play a command in a battle that is already locked, after any lines that explain it."""
    handed_over = battle.handed_over  # a game may change it as it decides
    if events := game_of(battle).decide(battle, state, command, dice):
        move(battle, state, [*lines, *events], sender, handed_over)


def move(
    battle: Battle,
    state: Any,
    events: Sequence[Event],
    sender: AuthorAndKey,
    was_handed_over: HandedOver,
    redoes: Entry | None = None,
) -> None:
    """Log a step that can be undone, in a battle that is already locked."""
    game = game_of(battle)
    after = reduce(game.apply, events, state)
    check_move_size(state, events, after)
    entry = append(battle, events, sender, after, was_handed_over, is_move=True, redoes=redoes)
    game.record(entry, state, events)


def talk(battle: Battle, line: Line, sender: AuthorAndKey, between: Between = (None, None)) -> None:
    """Chat and free rolls. They change no state, so they make no command stale."""
    with locked(battle, sender) as current:
        if current:
            append(current, [line], sender, between=between)


def set_paused(battle: Battle, sender: AuthorAndKey, *, is_paused: bool, by: str = THE_GM) -> None:
    with locked(battle, sender) as current:
        if current and current.is_paused != is_paused:
            current.is_paused, current.timeouts = is_paused, 0
            note(current, f"{by} {'pauses' if is_paused else 'resumes'} the battle.", sender)


def set_timer(battle: Battle, sender: AuthorAndKey, *, seconds: int) -> None:
    with locked(battle, sender) as current:
        if current and current.turn_seconds != seconds:
            current.turn_seconds = seconds
            setting = waiting.TIMERS[seconds].lower()
            note(current, f"The GM sets the turn timer: {setting}.", sender)


def set_odds(battle: Battle, sender: AuthorAndKey, *, shows_odds: bool) -> None:
    with locked(battle, sender) as current:
        if current and current.shows_odds != shows_odds:
            current.shows_odds = shows_odds
            note(current, f"The GM turns the odds {'on' if shows_odds else 'off'}.", sender)


def note(battle: Battle, text: str, sender: AuthorAndKey, *, is_secret: bool = False) -> None:
    """Log a change to a locked battle's own fields, and save them."""
    line = Line(LineKind.GM, text, audience=GM_ONLY if is_secret else None)
    append(battle, [line], sender, game_of(battle).state(battle.state_data))


def replace_spectator_link(battle: Battle, old: str) -> None:
    Battle.objects.filter(pk=battle.pk, spectator_token=old).update(spectator_token=new_token())


def append(
    battle: Battle,
    events: Sequence[Event],
    sender: AuthorAndKey,
    state: Any = None,
    was_handed_over: HandedOver | None = None,
    *,
    is_move: bool = False,
    undoes: Entry | None = None,
    redoes: Entry | None = None,
    between: Between = (None, None),
) -> Entry:
    """`state` is the one after it. Talk has none."""
    battle.version += 1
    game, fields = game_of(battle), ["version"]
    if state is not None:
        battle.state_data, battle.state_version = game.state_format.pack(state), battle.version
        # A fighter that has gone may leave its id to the next one to join.
        battle.computer_runs = [f for f in battle.computer_runs if f in state.fighters]
        battle.computer_spends = [f for f in battle.computer_spends if f in state.fighters]
        waiting.update(battle, state)
        fields += _WITH_THE_STATE
    battle.save(update_fields=fields)
    is_large = measure_json(events) > SNAPSHOT_EVENTS_BYTES
    needs_snapshot = undoes or is_large or battle.version % SNAPSHOT_EVERY == 1
    return battle.entries.create(
        number=battle.version,
        events_data=game.events_format.pack(list(events)),
        is_move=is_move,
        undoes=undoes,
        redoes=redoes,
        was_handed_over=None if was_handed_over == battle.handed_over else was_handed_over,
        snapshot_data=battle.state_data if needs_snapshot else None,
        author=sender.author,
        whisperer_id=between[0],
        hearer_id=between[1],
        key=sender.key,
    )
