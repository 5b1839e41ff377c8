"""Whom a battle is waiting for: the lists, the notices and the turn timer that follow from it."""

from datetime import timedelta
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from ssq_site.accounts.models import User
from ssq_site.campaigns import notices
from ssq_site.campaigns.services import announce, withdraw_news
from ssq_site.jobs import queue

from .games import game_of
from .lines import SPECTATOR
from .models import Battle

TIME_OUT, COMPUTER_MOVE, GO_ON = "time_out", "computer_move", "go_on_without_the_gm"
GM_SECONDS = 20  # to read a sentence and tap
COMPUTER_SECONDS = 1.0  # a pace that people can follow
TIMERS = {
    0: "Off",
    30: "30 seconds",
    60: "1 minute",
    120: "2 minutes",
    300: "5 minutes",
    3600: "1 hour",
    86400: "1 day",
}


def battles_awaiting(user: User) -> QuerySet[Battle]:
    return user.awaited_in.filter(campaign__members__user=user).select_related("campaign")


def update(battle: Battle, state: Any) -> None:
    """Called by the log, with the battle locked, whenever its state changes."""
    game, url = game_of(battle), battle.get_absolute_url()
    battle.is_in_setup = game.is_in_setup(state)
    players = game.players(state)
    fighters = [] if battle.is_paused else game.awaited(state)
    fighters = _leave_to_computer(battle, fighters)
    if battle.is_practice:
        battle.result = game.result(state)
        return
    users = {players[fighter] for fighter in fighters if fighter in players}
    _set_timer(battle, is_running=bool(users))
    if not battle.is_paused and game.without_the_gm(state):
        _give_the_gm_a_moment(battle)
    if any(fighter not in players for fighter in fighters):
        users.update(battle.campaign.members.filter(is_gm=True).values_list("user_id", flat=True))
    already = set(battle.awaited.values_list("pk", flat=True))
    if users != already:
        battle.awaited.set(users)
    if newly := users - already:
        # From the spectators' picture, as the channel may have anyone in it.
        text = f"{battle}: {game.picture(state, SPECTATOR).headline}."
        people = User.objects.filter(pk__in=newly)
        notices.send(battle.campaign, notices.Topic.TURNS, text, url, to=people)
    _set_result(battle, game.result(state))


def stop(battle: Battle) -> None:
    """For a battle that is being deleted."""
    for job in ("timer", "computer", "moment"):
        queue.cancel(f"{job} {battle.pk}")


def _set_result(battle: Battle, result: str) -> None:
    """The news holds a battle's result for as long as it stands."""
    if result == battle.result:
        return
    battle.result, url = result, battle.get_absolute_url()
    withdraw_news(battle.campaign, url)
    text = f"{battle}: {result}" if result else f"{battle} is not over after all."
    if result:
        announce(battle.campaign, text, url)
    notices.send(battle.campaign, notices.Topic.RESULTS, text, url)


def _leave_to_computer(battle: Battle, fighters: list[int | None]) -> list[int | None]:
    """Schedule its next move, and give back whom people must still answer for."""
    its_own = [fighter for fighter in fighters if fighter in battle.computer_plays]
    if not its_own:
        return fighters
    subject = f"computer {battle.pk}"
    queue.cancel(subject)
    arguments = {"battle_id": battle.pk, "state_version": battle.state_version}
    queue.add(COMPUTER_MOVE, subject, after=COMPUTER_SECONDS, fighter=its_own[0], **arguments)
    return [fighter for fighter in fighters if fighter not in its_own]


def _give_the_gm_a_moment(battle: Battle) -> None:
    subject = f"moment {battle.pk}"
    queue.cancel(subject)
    arguments = {"battle_id": battle.pk, "state_version": battle.state_version}
    battle.deadline = battle.deadline or timezone.now() + timedelta(seconds=GM_SECONDS)
    queue.add(GO_ON, subject, after=GM_SECONDS, **arguments)


def _set_timer(battle: Battle, *, is_running: bool) -> None:
    subject = f"timer {battle.pk}"
    if battle.deadline:
        queue.cancel(subject)
        battle.deadline = None
    if is_running and battle.turn_seconds:
        battle.deadline = timezone.now() + timedelta(seconds=battle.turn_seconds)
        arguments = {"battle_id": battle.pk, "state_version": battle.state_version}
        queue.add(TIME_OUT, subject, after=battle.turn_seconds, **arguments)
