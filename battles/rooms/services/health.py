"""Traps, rests and items between a mission's battles."""

from collections.abc import Collection, Generator, Sequence
from contextlib import contextmanager

from django.db import transaction
from django.db.models import QuerySet

from battles.rooms import health_log
from battles.rooms.models import HealthChange, Post, Room
from characters.models import Gear, Quester
from characters.rules.gear import Kind
from characters.rules.health import Mode
from characters.rules.refusal import Refusal
from characters.rules.wounds import Treatment, healing
from characters.services import ledger
from characters.services.equipment import holding_of
from ssq_site.accounts.models import User
from ssq_site.core.author_and_key import AuthorAndKey

from . import posts
from .posts import Audience


@transaction.atomic
def treat(
    room: Room,
    gm: User,
    questers: Collection[Quester],
    treatment: Treatment,
    sender: AuthorAndKey,
    *,
    amount: int = 0,
    why: str = "",
    to: Audience | None = None,
) -> Post:
    if earlier := posts.sent_before(room, sender.key):
        return earlier
    history, lines, changes = _load_history_for_post(room, questers), [], []
    for quester in questers:
        max_hp = quester.sheet.hp.total if room.mode is Mode.HP else 0
        change = HealthChange(quester=quester, treatment=treatment, amount=amount, max_hp=max_hp)
        changes.append(change)
        effect = health_log.describe_change(change, history, to.names if to else "")
        lines.append(f"{quester} {effect}.")
    post = posts.by_gm(gm, Post.Kind.HEALTH, sender.key, "\n".join(lines), why=why)
    return _store(posts.append(room, post, to=to), changes)


@transaction.atomic
def use_item(room: Room, user: User, quester: Quester, gear: Gear, sender: AuthorAndKey) -> Post:
    quester = ledger.lock(quester)
    if earlier := posts.sent_before(room, sender.key):
        return earlier
    design = holding_of(quester, gear).design
    history = _load_history_for_post(room, [quester])
    if design.kind is not Kind.ITEM or not (amount := healing(design)):
        raise Refusal(f"{design.name} only works in a battle.")
    if not health_log.compute_health(history)[quester.pk].damage:
        raise Refusal(f"{quester} has no damage to heal, and keeps the {design.name}.")
    # Healing in public would reveal damage that was only dealt in private.
    public = health_log.compute_health(history, lambda c: not (c.post and c.post.is_private))
    to = None if public[quester.pk].damage else Audience.players_of([quester])
    note, user_ids = f"Used {gear} in {room}.", to.users if to else None
    ledger.write(
        quester, ledger.Cause.SNACK, note, sender, gear=gear, uses=-1, recipient_ids=user_ids
    )
    change = HealthChange(quester=quester, treatment=Treatment.HEAL, amount=amount)
    effect = health_log.describe_change(change, history, to.names if to else "")
    text = f"{quester} uses {design.name}, and {effect}."
    post = Post(kind=Post.Kind.HEALTH, key=sender.key, author=user, name=quester.name, text=text)
    return _store(posts.append(room, post, to=to), [change])


def forget(room: Room, changes: QuerySet[HealthChange]) -> None:
    """Delete `changes` from the locked `room`, unless a later battle depends on them."""
    with revise_history(room, list(changes.values_list("quester", flat=True))):
        changes.delete()


def get_removal_error(changes: QuerySet[HealthChange]) -> str | None:
    """Return why `forget` would refuse `changes`, which belong to one room, or None."""
    if not (removed := list(changes)):
        return None
    old = _load_history(removed[0].room, [change.quester_id for change in removed])
    return _get_dependency_error(old, [change for change in old if change not in removed])


@contextmanager
def revise_history(
    room: Room, quester_ids: Collection[int], *, check_dependants: bool = True
) -> Generator[Sequence[HealthChange]]:
    """Yield the Questers' rows in the locked `room`, for a block that edits or deletes some.

    Later posts are reworded to match. A later battle's log is immutable, so `Refusal` is raised if
    its starting health would change.
    """
    old = _load_history(room, quester_ids)
    yield old
    new = _load_history(room, quester_ids)
    if check_dependants and (error := _get_dependency_error(old, new)):
        raise Refusal(error)
    old_effects = health_log.describe_posts(old)
    for change, effect in health_log.describe_posts(new).items():
        if effect != old_effects[change]:
            _reword_post(change, old_effects[change], effect)


def _get_dependency_error(old: Sequence[HealthChange], new: Sequence[HealthChange]) -> str | None:
    if not (dependant := health_log.find_dependent_battle(old, new)):
        return None
    return (
        f"{dependant.quester} took the health that this left into {dependant.battle}. "
        "Delete that battle first, or undo it to before Initiative."
    )


def _reword_post(change: HealthChange, old_effect: str, new_effect: str) -> None:
    """A post has one line for each of its rows, in the order of their ids."""
    post = Post.objects.get(health_changes=change)
    index, lines = post.health_changes.filter(pk__lt=change.pk).count(), post.text.split("\n")
    if index < len(lines) and lines[index].endswith(f" {old_effect}."):
        lines[index] = f"{lines[index].removesuffix(f'{old_effect}.')}{new_effect}."
        posts.redraw(post, text="\n".join(lines))


def _load_history(room: Room, quester_ids: Collection[int]) -> list[HealthChange]:
    return list(health_log.get_changes(room, quester_ids).select_related("post"))


def _load_history_for_post(room: Room, questers: Collection[Quester]) -> list[HealthChange]:
    """Raise `Refusal` unless the room, and no battle, owns the health of all `questers`."""
    if not room.keeps_health:
        raise Refusal("Health is only kept on an open mission that has it switched on.")
    combatants = health_log.get_combatants(room)
    for quester in questers:
        if quester.pk in combatants:
            battle, _ = combatants[quester.pk]
            raise Refusal(f"{quester} is fighting in {battle}. Do it there, or afterwards.")
    return _load_history(room, [quester.pk for quester in questers])


def _store(post: Post, changes: Sequence[HealthChange]) -> Post:
    for change in changes:
        change.room, change.post = post.room, post
        change.save()
    return post
