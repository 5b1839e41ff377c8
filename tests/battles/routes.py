from uuid import uuid4

from battles.ticks import stages
from battles.ticks.engine.stage_book import STAGES
from battles.ticks.models import Backdrop
from tests.battles.missions.scenes import planned
from tests.battles.ticks.table import Table
from tests.routes import ANYONE, GM, MEMBERS, Route, campaign

PAGES = ("live", "poll", "older", "replay", "results", "download")


def battle(*more):
    return lambda cast: [Table(cast).battle.pk, *more]


def prepared(cast):
    return [Table(cast, start=False).battle.pk]


def link(cast):
    return [Table(cast, start=False).battle.spectator_token]


def enemy(*more):
    return lambda cast: [cast.campaign.enemies.first().pk, *more]


def boss(*more):
    return lambda cast: [cast.campaign.enemies.last().pk, *more]


def stage(*more):
    return lambda cast: [stages.add(cast.campaign, STAGES["big-top"], uuid4()).pk, *more]


def backdrop(cast):
    return [Backdrop.objects.create(handout=cast.campaign.handouts.create(webp=b"picture")).pk]


def mission(cast):
    return [cast.campaign.pk, planned(cast).pk]


ROUTES = [
    *(Route(f"battles:{page}", MEMBERS, battle()) for page in PAGES),
    *(Route(f"battles:{page}", GM, prepared, denied=404) for page in PAGES),
    Route("battles:say", GM, prepared, {"text": "Hello"}, denied=404),
    *(Route(f"watch:{page}", ANYONE, link) for page in (*PAGES, "screen")),
    # Whose fighter a command is for is checked inside; test_commands.py covers every command.
    Route("battles:do", MEMBERS, battle("act"), {}),
    Route("battles:do", GM, battle("start"), {}),
    Route("battles:dialog", MEMBERS, battle("skill")),
    *(
        Route("battles:dialog", GM, battle(name))
        for name in ("enemies", "questers", "settings", "stage")
    ),
    Route("battles:say", MEMBERS, battle(), {"text": "Hello"}),
    Route("battles:here", MEMBERS, battle(), {"state": "here"}),
    Route("battles:undo", GM, battle(), {"number": 3}),
    Route("battles:redo", GM, battle(), {"number": 3}),
    Route("battles:pause", GM, battle(), {"is_paused": "true"}),
    Route("battles:set_timer", GM, battle(), {"seconds": 30}),
    Route("battles:replace_link", GM, battle("old"), {}),
    Route("battles:list", MEMBERS, campaign),
    Route("battles:under_way", MEMBERS, campaign),
    Route("ticks:new", GM, campaign),
    Route("missions:attach", GM, mission, lambda cast: {"battle": battle()(cast)[0]}),
    Route("ticks:dex", MEMBERS, campaign),
    Route("ticks:bestiary", GM, campaign),
    Route("ticks:new_enemy", GM, campaign),
    Route("ticks:enemy", GM, enemy()),
    Route("ticks:enemy_attack", GM, enemy(0)),
    Route("ticks:enemy_phase", GM, boss(0)),
    Route("ticks:phase_attack", GM, boss(0, 0)),
    Route("ticks:stages", GM, campaign),
    Route("ticks:new_stage", GM, campaign),
    Route("ticks:copy_stage", GM, campaign, {"stage": "big-top"}),
    Route("ticks:stage", GM, stage()),
    Route("ticks:hazard", GM, stage(0)),
    Route("ticks:delete_stage", GM, stage(), {}),
    Route("ticks:backdrop", ANYONE, backdrop),
    Route("ticks:copy_enemy", GM, enemy(), {}),
    Route("ticks:delete_enemy", GM, enemy(), {}),
]
