from tests.routes import ANYONE, GM, Route

ROUTES = [
    Route("characters:odds", ANYONE),
    Route("characters:lab", GM, lambda cast: [cast.campaign.pk, "move"], post={}),
]
