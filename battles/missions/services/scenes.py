"""Preparing a mission's run-sheet."""

from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import Max, QuerySet

from battles.missions import limits
from battles.missions.models import Mission, Part, Scene
from battles.rooms.services import handouts
from characters.rules.refusal import Refusal

from .editing import lock, next_version


@transaction.atomic
def add_scene(mission: Mission, title: str, key: UUID) -> Scene:
    scenes = lock(mission).scenes
    if earlier := scenes.filter(key=key).first():
        return earlier
    position = _next_place(scenes.all(), limits.SCENES, "A mission holds at most {} scenes.")
    return scenes.create(title=title, position=position, key=key)


def rename(scene: Scene, title: str) -> None:
    Scene.objects.filter(pk=scene.pk).update(title=title)


@transaction.atomic
def add_part(
    scene: Scene, kind: Part.Kind, key: UUID, *, picture: bytes | None = None, **fields: Any
) -> Part:
    mission = lock(scene.mission)
    if not mission.scenes.filter(pk=scene.pk).exists():
        raise Refusal(f"{scene} has been deleted.")
    if earlier := scene.parts.filter(key=key).first():
        return earlier
    position = _next_place(scene.parts.all(), limits.PARTS, "A scene holds at most {} parts.")
    handout = handouts.add(mission.campaign, picture) if picture else None
    return scene.parts.create(kind=kind, position=position, handout=handout, key=key, **fields)


@transaction.atomic
def edit_part(part: Part, *, version: int, picture: bytes | None = None, **fields: Any) -> None:
    mission = lock(part.scene.mission)
    if not (now := Part.objects.filter(pk=part.pk).first()):
        raise Refusal("That part has been deleted.")
    if any(getattr(now, name) != value for name, value in fields.items()):
        next_version(now, version)
    old = now.handout_id
    if picture:
        now.handout = handouts.add(mission.campaign, picture)
    for name, value in fields.items():
        setattr(now, name, value)
    now.save()
    handouts.delete_if_unused(old)


@transaction.atomic
def move[Step: (Scene, Part)](
    mission: Mission, step: Step, siblings: QuerySet[Step], place: int
) -> None:
    """To a place, counted from 1, so that a second tap moves it no further."""
    lock(mission)
    order = [other for other in siblings.all() if other != step]
    order.insert(max(0, place - 1), step)
    for position, each in enumerate(order, start=1):
        each.position = position
    siblings.bulk_update(order, ["position"])


@transaction.atomic
def delete(step: Scene | Part) -> None:
    """What was revealed stays in the room."""
    parts = step.parts.all() if isinstance(step, Scene) else [step]
    pictures = [part.handout_id for part in parts]
    step.delete()
    handouts.delete_if_unused(*pictures)


def _next_place[Step: (Scene, Part)](steps: QuerySet[Step], most: int, refusal: str) -> int:
    if steps.count() >= most:
        raise Refusal(refusal.format(most))
    last: int = steps.aggregate(last=Max("position", default=0))["last"]
    return last + 1
