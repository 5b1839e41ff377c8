"""Checking a mission's health rows against the posts and battles that wrote them."""

from collections.abc import Iterator

from battles.log.models import Battle
from battles.rooms.models import HealthChange
from battles.rooms.services import fights


def check_battle_rows(battle: Battle) -> Iterator[str]:
    fighters = fights.get_carried_health(battle)
    for row in battle.health_changes.all():
        fighter = fighters.pop(row.quester_id, None)
        stored = fights.BattleEffect(damage=row.damage, lives=row.lives, is_running=row.is_running)
        if not fighter or stored != fights.compute_effect(battle, fighter):
            yield (
                f"It stores {row.damage:+} damage and {row.lives:+} lives for Quester "
                f"{row.quester_id} on the mission, which does not match its state."
            )
    for pk in fighters:
        yield f"It stores no health change for Quester {pk} on the mission."


def check_source(change: HealthChange) -> Iterator[str]:
    post, battle = change.post, change.battle
    if change.quester.campaign_id != change.room.campaign_id:
        yield "Its Quester belongs to another campaign."
    if post and not battle:
        if post.is_deleted or post.room_id != change.room_id:
            yield f"Post {post.pk} is deleted, or is in another room."
        if not change.treatment or change.damage or change.lives:
            yield "A post’s row needs a treatment, and 0 for damage and lives."
    elif battle and not post:
        if not battle.mission_id or battle.mission_id != change.room.mission_id:
            yield f"Battle {battle.pk} is not on this room’s mission."
        if change.treatment:
            yield "A battle’s row must have no treatment."
    else:
        yield "It must belong to exactly one post or battle."
