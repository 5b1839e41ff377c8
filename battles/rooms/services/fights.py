"""Keeping a room in step with its battles, through their starts, ends and undos."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypedDict
from uuid import uuid4

from django.db import transaction

from battles.log.games import game_of
from battles.log.models import Battle
from battles.rooms import health_log
from battles.rooms.models import HealthChange, Post, Room
from characters.rules.health import Mode
from characters.rules.refusal import Refusal
from characters.rules.words import listed
from characters.rules.wounds import BattleHealth, Health

from . import health, posts

MAX_NAMED_DEPENDANTS = 3


class BattleEffect(TypedDict):
    """The `HealthChange` columns that follow from a battle's state."""

    damage: int
    lives: int
    is_running: bool


def health_for(battle: Battle) -> dict[int, Health] | None:
    """What each Quester brings, by its id; or None if this battle starts everyone afresh."""
    if not battle.mission_id:
        return None
    room = Room.objects.of(battle.campaign_id, battle.mission_id)
    if not room.keeps_health:
        return None
    # Locked until the battle has taken it, or a trap could come between.
    return health_log.compute_health(posts.lock(room).health_changes.order_by("pk"))


@transaction.atomic
def follow(battle: Battle) -> None:
    """Works from how the battle stands now, so it serves a step and its undo alike."""
    if battle.is_practice:
        return
    game = game_of(battle)
    room = None
    # The Stadium is not told of a battle that was fought elsewhere, and detached afterwards.
    is_news = (
        not battle.result or battle.posts.filter(room__mission=None, is_deleted=False).exists()
    )
    if battle.mission_id or (game.starts_in_the_stadium and is_news):
        room = Room.objects.of(battle.campaign_id, battle.mission_id)
    here = None if battle.is_in_setup else room
    _keep_post(battle, Post.Kind.BATTLE, here, battle.name)
    _keep_post(battle, Post.Kind.RESULT, here if battle.result else None, battle.result)
    _keep_health(battle, here if battle.mission_id else None)


def publish_health(battle: Battle, previous: dict[int, BattleHealth]) -> None:
    """Refresh the room's open pages if a step has changed the Questers' health from `previous`."""
    if health_log.read_battle_health(battle) != previous:
        posts.nudge(mission=battle.mission_id)


def compute_effect(battle: Battle, fighter: BattleHealth) -> BattleEffect:
    assert fighter.initial
    initial, current = fighter.initial, fighter.current
    final = initial.after_battle(current.damage, current.lives) if battle.result else initial
    return {
        "damage": final.damage - initial.damage,
        "lives": final.lives - initial.lives,
        "is_running": not battle.result,
    }


def get_carried_health(battle: Battle, *, include_all: bool = False) -> dict[int, BattleHealth]:
    """Return the health of the Questers that need a `HealthChange` row for `battle`, by id.

    A Quester that did not take its health from the mission needs one only if it already has one,
    or if `include_all` is set. Its initial health is then full health.
    """
    if battle.is_in_setup or not battle.mission_id:
        return {}
    fighters = health_log.read_battle_health(battle)
    existing = battle.campaign.questers.filter(pk__in=fighters).values_list("pk", flat=True)
    stored_ids = set(battle.health_changes.values_list("quester", flat=True))
    return {
        pk: replace(fighters[pk], initial=fighters[pk].initial or Health())
        for pk in existing
        if fighters[pk].initial or include_all or pk in stored_ids
    }


def _keep_post(battle: Battle, kind: Post.Kind, room: Room | None, text: str) -> None:
    standing = battle.posts.filter(kind=kind, is_deleted=False).select_related("room").first()
    if standing and (standing.room, standing.text) == (room, text):
        return
    if standing:
        posts.delete(standing)
    if room:
        posts.append(room, Post(kind=kind, key=uuid4(), battle=battle, text=text))


def _keep_health(battle: Battle, room: Room | None) -> None:
    """Update the battle's rows to match its state. `room` is None if it should have none."""
    stored = {row.quester_id: row for row in battle.health_changes.all()}
    if not (room := room or next((row.room for row in stored.values()), None)):
        return
    fighters = get_carried_health(battle, include_all=battle.is_running and room.keeps_health)
    # A running battle can always end, even if data from release 0.2.0 has a later one beside it.
    was_running, quester_ids = any(row.is_running for row in stored.values()), {*stored, *fighters}
    posts.lock(room)
    with health.revise_history(room, quester_ids, check_dependants=not was_running) as history:
        entering = {
            pk: fighter
            for pk, fighter in fighters.items()
            if pk not in stored or not (battle.result or stored[pk].is_running)
        }
        if entering:
            _require_no_other_battle(battle, room, entering)
            _require_no_later_change(battle, history, entering)
        battle.health_changes.exclude(quester__in=fighters).delete()
        for pk, fighter in fighters.items():
            # A temporary bonus can leave more damage than `max_hp`, which must not cost a life.
            max_hp = max(fighter.max_hp, fighter.current.damage + 1) * (fighter.mode is Mode.HP)
            columns = {"room": room, "max_hp": max_hp, **compute_effect(battle, fighter)}
            battle.health_changes.update_or_create(quester_id=pk, defaults=columns)
    posts.nudge(pk=room.pk)


def _require_no_other_battle(battle: Battle, room: Room, entering: dict[int, BattleHealth]) -> None:
    combatants = health_log.get_combatants(room, exclude_id=battle.pk)
    if busy := list(battle.campaign.questers.filter(pk__in=combatants.keys() & entering)):
        other, _ = combatants[busy[0].pk]
        names = [str(quester) for quester in busy if combatants[quester.pk][0] == other]
        verb = "is" if len(names) == 1 else "are"
        raise Refusal(f"{listed(names)} {verb} still fighting in {other}. End that battle first.")


def _require_no_later_change(
    battle: Battle, history: Sequence[HealthChange], entering: dict[int, BattleHealth]
) -> None:
    """A running battle must be the last change to its Questers' health, and start from it."""
    if battle.result:
        return
    own_ids = {row.quester_id: row.pk for row in history if row.battle_id == battle.pk}
    if later := [row for row in history if row.pk > own_ids.get(row.quester_id, row.pk)]:
        sources = {(row.post_id, row.battle_id): row for row in reversed(later)}
        names = list(map(_describe_source, sources.values()))
        if (excess := len(names) - MAX_NAMED_DEPENDANTS) > 0:
            names[MAX_NAMED_DEPENDANTS:] = [f"{excess} more"]
        raise Refusal(
            f"{battle} cannot go on, as the party’s health has changed since it ended. "
            f"First take back {listed(names)}."
        )
    current = health_log.compute_health(history)
    for pk, fighter in entering.items():
        if pk not in own_ids and current[pk] != fighter.initial:
            raise Refusal(
                f"{battle.campaign.questers.get(pk=pk)} entered {battle} with other health than it "
                "has on the mission now. It must enter again, at a new call for Initiative or as "
                "a new arrival, or else the battle must end outside the mission."
            )


def _describe_source(change: HealthChange) -> str:
    if change.post:
        return f"the post “{change.post.text.partition('\n')[0]}” in the room"
    return f"the battle {change.battle}"
