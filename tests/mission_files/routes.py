from uuid import uuid4

from ssq_site.mission_files import importing, introduction
from tests.battles.missions.scenes import planned
from tests.routes import GM, Route, campaign


def mission(cast):
    return [planned(cast).pk]


def kept(cast):
    return [cast.campaign.pk, importing.keep(cast.campaign, introduction.package(), uuid4()).key]


ROUTES = [
    Route("mission_files:upload", GM, campaign),
    Route("mission_files:upload", GM, campaign, {}),
    Route("mission_files:preview", GM, kept),
    Route("mission_files:preview", GM, kept, {}),
    Route("mission_files:introduce", GM, campaign, {}),
    Route("mission_files:share", GM, mission),
    Route("mission_files:export", GM, mission),
    Route("mission_files:copy", GM, mission),
    Route("mission_files:copy", GM, mission, {"name": "Again"}),
    Route("ticks:take_along", GM, mission, lambda cast: {"questers": [cast.quester.pk]}),
]
