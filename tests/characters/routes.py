from characters import formats
from characters.rules.effects import Condition
from characters.rules.recipe_book import RECIPES
from tests.routes import ANYONE, GM, MEMBERS, OWNER, Route, campaign, quester


def draft(*more):
    return lambda cast: [cast.draft.pk, *more]


def move(cast):
    return [cast.quester.pk, 1]


def portrait(cast):
    return [cast.campaign.portraits.create(webp=b"picture").pk]


def condition(cast):
    stored = formats.CONDITION.pack(Condition("Soaked"))
    return [cast.campaign.pk, cast.campaign.own_conditions.create(condition_data=stored).pk]


def recipe(cast):
    stored = formats.MOVE.pack(RECIPES[0].made("Zoom"))
    return [cast.campaign.pk, cast.campaign.own_recipes.create(move_data=stored).pk]


ROUTES = [
    Route("characters:rules", ANYONE),
    Route("characters:portrait", ANYONE, portrait),
    Route("characters:new", MEMBERS, campaign),
    Route("characters:approvals", GM, campaign),
    Route("characters:sheet", MEMBERS, quester),
    Route("characters:sheet", OWNER, draft(), denied=404),
    Route("rooms:roll", OWNER, quester, {"roll": "will"}),
    Route("characters:copy", OWNER, quester),
    Route("characters:retire", OWNER, quester, {"retired": "yes"}),
    Route("characters:reopen", GM, quester, {}),
    Route("characters:set_portrait", OWNER, quester, {"no_portrait": "yes"}),
    Route("characters:build", OWNER, lambda cast: [cast.quester.pk, "who"]),
    *(
        Route("characters:build", OWNER, draft(step), denied=404)
        for step in ("who", "stats", "abilities", "moves", "review")
    ),
    Route("characters:finish", OWNER, draft(), {}, denied=404),
    Route("characters:discard", OWNER, draft(), {}, denied=404),
    Route("characters:move", MEMBERS, move),
    Route("characters:move", OWNER, move, {"name": "Jab", "version": 1}),
    Route("characters:recipe_hints", OWNER, move, {"name": "Jab"}),
    Route("characters:approve", GM, move, {"version": 1}),
    Route("characters:approve_several", GM, quester, {"1": 1}),
    Route("characters:judge", GM, move),
    Route("characters:judge", GM, move, {"send_back": "yes", "comment": "No", "version": 1}),
    Route("characters:preview_move", GM, move, {"recipe": "Heal"}),
    Route("characters:kit", GM, campaign),
    Route("characters:new_condition", GM, campaign),
    Route("characters:new_condition", GM, campaign, {"name": "Wet", "icon": "drop"}),
    Route("characters:condition", GM, condition),
    Route("characters:remove_condition", GM, condition, {}),
    Route("characters:remove_recipe", GM, recipe, {}),
    Route("characters:withdraw", OWNER, move, {"version": 1}),
]
