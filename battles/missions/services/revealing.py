"""Playing a part of the run-sheet in the mission's room."""

from collections.abc import Sequence
from uuid import uuid5

from django.db import transaction

from battles.missions.models import Part, Scene
from battles.rooms.models import Post, Room
from battles.rooms.services import cast, giving, health, posts
from battles.rooms.services.posts import Audience
from characters.models import Quester
from characters.rules.dice import Dice
from characters.rules.refusal import Refusal
from characters.rules.wounds import Treatment
from characters.services import ledger
from ssq_site.accounts.models import User
from ssq_site.core.author_and_key import AuthorAndKey

from . import calls


@transaction.atomic
def reveal(
    part: Part,
    gm: User,
    sender: AuthorAndKey,
    dice: Dice,
    *,
    questers: Sequence[Quester] = (),
    is_private: bool = False,
    last_post_id: int = 0,
) -> Post:
    """A test, a trap or loot is for `questers`, or with none, for the whole party.

    `last_post_id` is the `Part.last_post_id` that was on the GM's page.
    """
    mission = part.scene.mission
    room = Room.objects.of(mission.campaign_id, mission.pk)
    if is_private and not questers:
        raise Refusal("Choose whose players see it.")
    to = Audience.players_of(questers) if is_private else None
    questers = questers or list(room.party)
    ledger.lock_all(quester.pk for quester in questers if part.kind == Part.Kind.LOOT)
    if earlier := posts.sent_before(room, sender.key):
        return earlier
    _require_known_repeat(part, last_post_id)
    if not to:
        _open_scene(room, part.scene, gm, sender)
    post = _post(room, part, gm, questers, to, sender, dice)
    part.posts.add(post)
    return post


def _require_known_repeat(part: Part, last_post_id: int) -> None:
    """Call with the room locked."""
    if not (latest := part.posts.filter(is_deleted=False).order_by("pk").last()):
        return
    if part.is_repeat_forbidden:
        raise Refusal(
            f"{part.scene.mission} is closed, and this loot has been given. "
            "To hand out more, use Give in the room."
        )
    if latest.pk > last_post_id:
        raise Refusal(
            f"{latest.author.name if latest.author else 'A GM'} has already played that part, "
            "so it was not repeated. To repeat it, open Scenes again."
        )


def _open_scene(room: Room, scene: Scene, gm: User, sender: AuthorAndKey) -> None:
    """Its title goes before the first thing that everyone sees of it."""
    current = room.posts.filter(kind=Post.Kind.SCENE, is_deleted=False).first()
    if not (current and Scene.objects.filter(pk=scene.pk, heading=current).exists()):
        key = uuid5(sender.key, "scene")
        heading = posts.append(room, posts.by_gm(gm, Post.Kind.SCENE, key, scene.title))
        Scene.objects.filter(pk=scene.pk).update(heading=heading)


def _post(
    room: Room,
    part: Part,
    gm: User,
    questers: Sequence[Quester],
    to: Audience | None,
    sender: AuthorAndKey,
    dice: Dice,
) -> Post:
    key = sender.key
    if part.kind == Part.Kind.WORDS:
        return posts.append(room, posts.by_gm(gm, Post.Kind.NARRATION, key, part.text), to=to)
    if part.handout_id:
        picture = posts.by_gm(gm, Post.Kind.PICTURE, key, part.text, handout_id=part.handout_id)
        return posts.append(room, picture, to=to)
    if someone := part.cast_member:
        if not to:
            cast.meet(someone)
        entrance = posts.by_gm(gm, Post.Kind.CAST, key, someone.known, cast_member=someone)
        entrance.name, entrance.colour = someone.name, someone.colour
        return posts.append(room, entrance, to=to)
    if part.kind in (Part.Kind.NOTES, Part.Kind.BATTLE):
        raise Refusal("That part is for GMs only.")
    if not questers:
        raise Refusal("Nobody is going on this mission. Edit it to choose the party.")
    if terms := part.terms:
        post = calls.call(room, gm, questers, terms, key, dice, to=to).post
        assert post
        return post
    if part.kind == Part.Kind.TRAP:
        return health.treat(
            room, gm, questers, Treatment.HURT, sender, amount=part.damage, why=part.text, to=to
        )
    return giving.give(room, gm, questers, part.reward, sender, why=part.text, to=to)
