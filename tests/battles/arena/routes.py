from msgspec.structs import replace

from battles.arena.engine.stage import STANDARD
from battles.arena.services import dungeoneers, stages
from tests.battles.arena.matches import Match, approved, sender
from tests.routes import ANYONE, GM, MEMBERS, OWNER, Route, campaign


def match(cast):
    return [Match(cast).pk]


def owners_lobby(cast):
    return [Match(cast, host=cast.owner, start=False).pk]


def dungeoneer(cast):
    """Approved, with a change waiting."""
    own = approved(cast)
    dungeoneers.revise(own, cast.owner.member, own.shown.sheet, sender(), version=2)
    return [own.pk]


def stage(cast):
    return [stages.create(cast.campaign, replace(STANDARD, name="Mine"), sender()).pk]


ROUTES = [
    Route("arena:rules", ANYONE),
    Route("arena:home", MEMBERS, campaign),
    Route("arena:new", MEMBERS, campaign),
    Route("arena:aim", MEMBERS, match),
    Route("arena:options", OWNER, owners_lobby),
    Route("arena:arrange", MEMBERS, lambda cast: [*owners_lobby(cast), "join"], post={}),
    Route("arena:new_dungeoneer", MEMBERS, campaign),
    Route("arena:dungeoneer", MEMBERS, dungeoneer),
    Route("arena:edit_dungeoneer", OWNER, dungeoneer),
    Route("arena:judge", GM, dungeoneer, post={"version": 3}),
    Route("arena:withdraw", OWNER, dungeoneer, post={"version": 3}),
    Route("arena:delete_dungeoneer", OWNER, lambda c: campaign(c) + dungeoneer(c), post={}),
    Route("arena:new_stage", GM, campaign),
    Route("arena:stage", GM, stage),
    Route("arena:delete_stage", GM, lambda cast: campaign(cast) + stage(cast), post={}),
]
