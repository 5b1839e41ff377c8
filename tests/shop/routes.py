from shop.services import importing
from tests.routes import GM, MEMBERS, OWNER, Route, campaign, quester
from tests.shop import shopper


def mushroom(cast):
    return [shopper.gear(cast, "Mushroom").pk]


def quester_and_badge(cast):
    return [cast.quester.pk, shopper.gear(cast, "Wall Jumper").pk]


def order(cast):
    return [shopper.order(cast).pk]


def upload(cast):
    return [
        cast.campaign.pk,
        importing.keep(cast.campaign, "a.csv", "Name,Coins\nFan,3", "UTF-8").pk,
    ]


ROUTES = [
    Route("shop:counter", MEMBERS, campaign),
    Route("shop:random_item", MEMBERS, campaign),
    Route("shop:weaponsmith", MEMBERS, campaign),
    Route("shop:buy", OWNER, quester_and_badge, {"price": 2}),
    Route("shop:buy_random_item", OWNER, quester, {"price": 10}),
    Route("shop:buy_recommended", OWNER, quester, {"terms": "1@1"}),
    Route("shop:gear", OWNER, quester),
    Route("shop:equip", OWNER, quester_and_badge, {}),
    Route("shop:give", OWNER, quester),
    Route("shop:give", OWNER, quester, {"coins": 1}),
    Route("shop:ask", OWNER, quester, {"wish": "Sharper"}),
    Route("shop:order", OWNER, order),
    Route("shop:answer", OWNER, order, {"version": 1}),
    Route("shop:quote", GM, order),
    Route("shop:quote", GM, order, {"refuse": "yes", "comment": "No", "version": 1}),
    Route("shop:catalogue", GM, campaign),
    Route("shop:find_gear", GM, campaign),
    Route("shop:add", GM, lambda cast: [cast.campaign.pk, "item"]),
    Route("shop:edit", GM, mushroom),
    Route("shop:set_status", GM, mushroom, {"do": "hide"}),
    Route("shop:random_table", GM, campaign),
    Route("shop:loot", GM, campaign),
    Route("shop:export", GM, campaign),
    Route("shop:upload", GM, campaign),
    Route("shop:preview", GM, upload),
    Route("shop:preview", GM, upload, {}),
]
