from characters.services import sharing
from tests.characters import books
from tests.factories import fresh
from tests.routes import ANYONE, GM, MEMBERS, OWNER, Route, campaign, quester


def purchase(cast):
    return [cast.quester.pk, books.purchase(cast.quester, "Wall Jumper", tokens=2).pk]


def veteran(cast):
    return [books.submit(cast.owner.member).pk]


def link(cast):
    sharing.replace_link(cast.quester, "")
    return [fresh(cast.quester).share_token]


ROUTES = [
    Route("characters:advance", OWNER, quester),
    Route("characters:advance", OWNER, quester, {"offer": "hp:0@2"}),
    Route("characters:history", MEMBERS, quester),
    Route("characters:take_back", OWNER, purchase),
    Route("characters:take_back", OWNER, purchase, {"reason": "A slip."}),
    Route("characters:adjust", GM, quester),
    Route("characters:adjust", GM, quester, {"coins": 5, "reason": "Found."}),
    Route("characters:share", OWNER, quester),
    Route("characters:share", OWNER, quester, {"old": ""}),
    Route("characters:shared", ANYONE, link),
    Route("characters:print", MEMBERS, quester),
    Route("characters:export_text", OWNER, quester),
    Route("characters:export_json", OWNER, quester),
    Route("characters:import", MEMBERS, campaign),
    Route("characters:import", MEMBERS, campaign, {"text": books.BUILT}),
    Route("characters:veteran", OWNER, veteran, denied=404),
    Route("characters:withdraw_veteran", OWNER, veteran, {}, denied=404),
]
