"""A mission again, in its own campaign."""

from dataclasses import replace
from functools import partial
from uuid import UUID, uuid4

from battles.missions.models import Mission, Part
from battles.missions.services import planning
from battles.ticks import copying as battles
from battles.ticks.game import TickGame
from characters.models import Quester
from ssq_site.campaigns.models import Member
from ssq_site.core.transactions import short_transaction

from . import staging
from .packing import battles_of


def copy(gm: Member, mission: Mission, name: str, party: frozenset[Quester], key: UUID) -> Mission:
    """With nothing revealed, and no date. The cast, pictures and gear are shared with it."""
    plan = replace(planning.Plan.of(mission), name=name, party=party, starts_at=None)
    return staging.create_mission(gm, plan, key, partial(_copy_contents, mission, party))


def _copy_contents(source: Mission, party: frozenset[Quester], gm: Member, target: Mission) -> None:
    questers, prepared = staging.load_party(party), {}
    for battle in battles_of(source):
        if battle.game == TickGame.key:
            line_up = battles.line_up(battle)
            with short_transaction():
                prepared[battle.pk] = battles.prepare(gm, line_up, uuid4(), target, questers)
    for scene in source.scenes.all():  # one scene's parts in memory at a time
        parts = [p for p in scene.parts.all() if not p.battle_id or p.battle_id in prepared]
        with short_transaction():
            new_scene = target.scenes.create(
                title=scene.title, position=scene.position, key=uuid4()
            )
            for part in parts:
                part.pk, part.key, part.version, part.scene = None, uuid4(), 1, new_scene
                part.battle = prepared[part.battle_id] if part.battle_id else None
            Part.objects.bulk_create(parts)


def arena_matches(mission: Mission) -> list[str]:
    """The names of those that a copy goes without."""
    return [battle.name for battle in battles_of(mission) if battle.game != TickGame.key]
