from tests.routes import ANYONE, GM, MEMBERS, OWNER, SIGNED_IN, Route, campaign

ROUTES = [
    Route("home:front", ANYONE),
    Route("home:start", SIGNED_IN),
    Route("home:campaign", MEMBERS, campaign),
    Route("home:adopt_rules", GM, campaign, {}),
    Route("home:archive", GM, campaign, {}),
    Route("home:bring_back", GM, campaign, {}),
    Route("home:delete", GM, campaign),
    Route("home:delete", GM, campaign, {}),
    Route("home:restore", GM, campaign, {}),
    Route("home:remove_member", OWNER, lambda c: [c.campaign.pk, c.owner.member.pk], {}),
]
