"""A mission's health, computed by replaying its `HealthChange` rows in the order of their ids."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass

from django.db.models import QuerySet

from battles.log.games import game_of
from battles.log.models import Battle
from characters.rules.words import counted
from characters.rules.wounds import BattleHealth, Health, Treatment

from .models import HealthChange, Room

type Visibility = Callable[[HealthChange], bool]


@dataclass(frozen=True)
class Transition:
    change: HealthChange
    before: Health
    after: Health


def get_changes(room: Room, quester_ids: Collection[int]) -> QuerySet[HealthChange]:
    return room.health_changes.filter(quester__in=quester_ids).order_by("pk")


def replay_changes(
    changes: Iterable[HealthChange], is_visible: Visibility = lambda _: True
) -> Iterator[Transition]:
    """Yield a transition for each change, as a reader of the `is_visible` posts would compute it.

    A battle displays actual health, so it reveals the effect of the private posts before it.
    """
    actual: dict[int, Health] = defaultdict(Health)
    visible: dict[int, Health] = defaultdict(Health)
    for change in changes:
        pk, before = change.quester_id, visible[change.quester_id]
        actual[pk] = change.apply_to(actual[pk])
        if change.battle_id:
            visible[pk] = actual[pk]
        elif is_visible(change):
            visible[pk] = change.apply_to(before)
        yield Transition(change, before, visible[pk])


def compute_health(
    changes: Iterable[HealthChange], is_visible: Visibility = lambda _: True
) -> dict[int, Health]:
    """Return the health after `changes`, by Quester id. It excludes a running battle's damage."""
    transitions = replay_changes(changes, is_visible)
    return defaultdict(Health, {each.change.quester_id: each.after for each in transitions})


def get_combatants(room: Room, *, exclude_id: int = 0) -> dict[int, tuple[Battle, BattleHealth]]:
    """Return the battle and health of each Quester in the mission's running battles, by id."""
    battles = Battle.real.filter(mission__room=room, result="", is_in_setup=False)
    return {
        pk: (battle, health)
        for battle in battles.exclude(pk=exclude_id).order_by("pk")
        for pk, health in read_battle_health(battle).items()
    }


def read_battle_health(battle: Battle) -> dict[int, BattleHealth]:
    game = game_of(battle)
    return game.wounds(game.state(battle.state_data))


def find_dependent_battle(
    old: Sequence[HealthChange], new: Sequence[HealthChange]
) -> HealthChange | None:
    """Return the last battle row whose starting health differs between `old` and `new`."""
    started_with = {each.change.pk: each.before for each in replay_changes(old)}
    dependants = [
        each.change
        for each in replay_changes(new)
        if each.change.battle_id and started_with.get(each.change.pk, each.before) != each.before
    ]
    return dependants[-1] if dependants else None


def describe_change(change: HealthChange, history: Sequence[HealthChange], told_to: str) -> str:
    """Return the predicate of a new post's sentence, such as "takes 30 damage"."""
    return _describe_for_audience([*history, change], told_to)[-1]


def describe_posts(history: Sequence[HealthChange]) -> dict[HealthChange, str]:
    """Return the predicate for each row in `history` that belongs to a post."""
    audiences = {change.post.told_to for change in history if change.post}
    effects = {told_to: _describe_for_audience(history, told_to) for told_to in audiences}
    return {
        change: effects[change.post.told_to][index]
        for index, change in enumerate(history)
        if change.post
    }


def _describe_for_audience(history: Sequence[HealthChange], told_to: str) -> list[str]:
    """Describe each row in words that reveal no private post with another `told_to`."""
    visible = replay_changes(history, lambda c: not c.post or c.post.told_to in ("", told_to))
    descriptions = []
    for pair in zip(replay_changes(history), visible, strict=True):
        change = pair[0].change
        if not change.treatment:
            descriptions.append("")
            continue
        actual, apparent = (_describe_effect(change, each.before) for each in pair)
        descriptions.append(actual if actual == apparent else _describe_treatment(change))
    return descriptions


def _describe_effect(change: HealthChange, before: Health) -> str:
    after = change.apply_to(before)
    if after.lives != before.lives:
        verb = "loses" if after.lives < before.lives else "gets back"
        return f"{verb} a life, and has {counted(after.lives, 'life', 'lives')}"
    if change.treatment == Treatment.REST or after.damage > before.damage:
        return _describe_treatment(change)
    return f"heals {before.damage - after.damage}" if after != before else "is no different"


def _describe_treatment(change: HealthChange) -> str:
    return {
        Treatment.HURT: f"takes {change.amount} damage",
        Treatment.HEAL: f"heals {change.amount}",
        Treatment.REST: "rests, and has no damage",
        Treatment.REVIVE: "gets back a life",
    }[Treatment(change.treatment)]
