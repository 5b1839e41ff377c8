from tests.battles.arena.matches import Match
from tests.battles.routes import battle, prepared
from tests.routes import GM, MEMBERS, OWNER, Route, campaign


def in_campaign(which):
    return lambda cast: campaign(cast) + which(cast)


def owners_match(cast):
    return [Match(cast, host=cast.owner).pk]


ROUTES = [
    Route("battles:rename", GM, battle()),
    Route("battles:rename", GM, battle(), {"name": "Brawl"}),
    Route("battles:rename", GM, prepared, denied=404),
    Route("battles:rename", OWNER, owners_match, {"name": "Brawl"}),
    Route("battles:delete", GM, in_campaign(battle())),
    Route("battles:delete", GM, in_campaign(battle()), {"seen": "it"}),
    Route("battles:delete", GM, in_campaign(prepared), denied=404),
    Route("battles:delete", OWNER, in_campaign(owners_match), {"seen": "it"}),
    Route("ticks:copy", GM, battle()),
    Route("ticks:copy", GM, prepared, {"name": "Again"}, denied=404),
    Route("arena:rematch", MEMBERS, owners_match, {}),
]
