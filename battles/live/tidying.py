"""Renaming a battle, and deleting one with all that it caused."""

from django.db import transaction
from django.db.models import QuerySet

from battles.log import waiting, writer
from battles.log.games import game_of
from battles.log.lines import THE_GM
from battles.log.models import Battle
from battles.rooms.models import HealthChange, Post
from battles.rooms.services import health, posts
from characters.rules.refusal import Refusal
from characters.rules.words import listed
from characters.services import portraits
from ssq_site.campaigns.services import withdraw_news
from ssq_site.core.author_and_key import AuthorAndKey
from ssq_site.core.http import stamp_of
from ssq_site.live.models import Presence
from ssq_site.live.versions import Key


def rename(battle: Battle, sender: AuthorAndKey, *, name: str, by: str = THE_GM) -> None:
    """The news and its room follow. A ledger keeps each name as it was that day."""
    with writer.locked(battle, sender) as current:
        if not current or current.name == name:
            return
        text, current.name = f"{by} renames {current} to {name}.", name
        current.save(update_fields=["name"])
        writer.note(current, text, sender, is_secret=current.is_in_setup)
        news = current.campaign.news.filter(url=current.get_absolute_url())
        news.update(text=f"{name}: {current.result}")
        for post in _posts_of(current):
            posts.redraw(post, text=name if post.kind == Post.Kind.BATTLE else post.text)


def consequences(battle: Battle) -> list[str]:
    """What deleting it would do, beside losing its log."""
    told = []
    if not (battle.is_in_setup or battle.result):
        told.append("It has not finished. Anyone who is in it is sent back.")
    told += game_of(battle).recorded(battle)
    if wounded := [str(change.quester) for change in _wounds_from(battle)]:
        told.append(f"What it did to the health of {listed(wounded)} on the mission is undone.")
    if post := _posts_of(battle).first():
        told.append(f"Its posts leave the room of {post.room}.")
    if battle.result:
        told.append("Its result leaves the news.")
    if battle.mission:
        told.append(f"It leaves {battle.mission}, and any scene that leads to it.")
    return told


@transaction.atomic
def objection(battle: Battle) -> str | None:
    """Why it cannot be deleted now."""
    if battle.mission and not battle.is_in_setup and battle.mission.has_paid_out():
        return f"{battle.mission} has paid out, so the battles that were fought in it stay."
    return health.get_removal_error(_wounds_from(battle))


def delete(battle: Battle, sender: AuthorAndKey, *, seen: str) -> None:
    """`seen` is the stamp of the consequences that were agreed to."""
    with writer.locked(battle, sender) as current:
        if not current:
            return
        if why := objection(current):
            raise Refusal(why)
        if stamp_of(consequences(current)) != seen:
            raise Refusal(f"{current} changed while this page was open. Read it again first.")
        game_of(current).unrecord_all(current, sender)
        _leave_the_room(current)
        withdraw_news(current.campaign, current.get_absolute_url())
        waiting.stop(current)
        Presence.objects.filter(place=str(Key.of(current))).delete()
        current.delete()
    # These read every log in the campaign, so no lock is held meanwhile.
    portraits.delete_unused(battle.campaign_id)
    game_of(battle).delete_unused(battle.campaign)


def _posts_of(battle: Battle) -> QuerySet[Post]:
    return battle.posts.filter(is_deleted=False).select_related("room__mission")


def _wounds_from(battle: Battle) -> QuerySet[HealthChange]:
    changes = battle.health_changes.exclude(damage=0, lives=0)
    return changes.select_related("quester").order_by("quester")


def _leave_the_room(battle: Battle) -> None:
    for post in _posts_of(battle):
        posts.delete(post)
    if wound := _wounds_from(battle).first():
        health.forget(posts.lock(wound.room), _wounds_from(battle))
    if battle.mission_id:
        posts.nudge(mission=battle.mission_id)
