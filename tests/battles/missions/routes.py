from tests.battles.missions.scenes import called, commented, plan_form, planned, recapped
from tests.routes import GM, MEMBERS, OWNER, Route, campaign


def mission(cast):
    return [planned(cast).pk]


def recap(cast):
    return [recapped(cast).pk]


def comment(cast):
    said = commented(cast, recapped(cast))
    return [said.recap_id, said.pk]


def call(cast):
    return [called(cast).pk]


RECAP = {"title": "Title", "text": "Text", "version": 1}

ROUTES = [
    Route("missions:missions", MEMBERS, campaign),
    Route("missions:mission", MEMBERS, mission),
    Route("missions:plan", GM, campaign),
    Route("missions:plan", GM, campaign, plan_form()),
    Route("missions:edit", GM, mission),
    Route("missions:edit", GM, mission, plan_form(version=1)),
    Route("missions:call_off", GM, lambda cast: campaign(cast) + mission(cast), {}),
    Route("missions:close", GM, mission),
    Route("missions:close", GM, mission, lambda c: {"exp": 1, "coins": 1, "party": c.quester.pk}),
    Route("missions:preview", GM, lambda cast: [cast.campaign.pk, "text"], RECAP),
    Route("missions:journal", MEMBERS, campaign),
    Route("missions:write_recap", GM, campaign),
    Route("missions:write_recap", GM, campaign, RECAP),
    Route("missions:recap", MEMBERS, recap),
    Route("missions:recap", MEMBERS, recap, {"text": "A comment"}),
    Route("missions:edit_recap", GM, recap),
    Route("missions:edit_recap", GM, recap, RECAP),
    Route("missions:delete_recap", GM, lambda cast: campaign(cast) + recap(cast), {}),
    Route("missions:delete_comment", OWNER, comment, {}),
    Route("missions:feed", MEMBERS, campaign),
    Route("missions:party", GM, campaign),
    Route("missions:tests", MEMBERS, campaign),
    Route(
        "missions:tests",
        GM,
        campaign,
        lambda cast: {"ability": "will", "target": 1, "questers": cast.quester.pk},
    ),
    Route("missions:results", MEMBERS, campaign),
    Route("missions:asked", MEMBERS, campaign),
    Route("missions:roll", OWNER, lambda cast: [*call(cast), cast.quester.pk], {}),
    Route("missions:roll_for_the_rest", GM, call, {}),
    Route("missions:end_test", GM, call, {}),
]
