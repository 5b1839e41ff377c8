from tests.routes import ANYONE, GM, MEMBERS, Route, campaign

ROUTES = [
    Route("campaigns:join", ANYONE, lambda cast: [cast.campaign.invitation]),
    Route("campaigns:members", MEMBERS, campaign),
    Route("campaigns:dice_log", MEMBERS, campaign),
    Route("campaigns:edit", GM, campaign),
    Route("campaigns:webhook", GM, campaign),
    Route("campaigns:webhook", GM, campaign, {"url": ""}),
    Route("campaigns:edit", GM, campaign, {"name": "New", "version": 1}),
    Route("campaigns:set_role", GM, lambda c: [c.campaign.pk, c.owner.member.pk], {"role": "gm"}),
    Route("campaigns:replace_invitation", GM, lambda c: [c.campaign.pk, c.campaign.invitation], {}),
]
