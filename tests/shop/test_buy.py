from uuid import uuid4

import pytest

from characters.services import building
from tests.cast import text
from tests.factories import fresh
from tests.shop.shopper import START, buy, change, gear, grant, has, refund, shelf, use


def test_a_badge_costs_tokens(cast):
    assert "Bought Wall Jumper for 2 Wario Tokens." in text(buy(cast, "Wall Jumper"))
    assert has(cast.quester) == START | {"tokens": 3, "Wall Jumper": 1}


def test_several_items_are_one_row_of_the_ledger(cast):
    grant(cast, coins=14)
    buy(cast, "Fire Flower", count=2)
    row = cast.quester.rows.last()
    assert (row.cause, row.text) == ("purchase", "Bought 2 × Fire Flower for 24 coins.")
    assert has(cast.quester) == START | {"coins": 0, "Fire Flower": 6}


def test_the_gm_buys_for_any_quester_with_its_own_coins(cast):
    buy(cast, "Fan", by=cast.gm)
    assert has(cast.quester) == START | {"coins": 0, "Fan": 1}
    assert cast.quester.rows.last().author == "The GM"


def test_the_same_purchase_twice_counts_once(cast):
    key = uuid4()
    for _ in range(2):
        assert "Bought Mushroom for 5 coins." in text(buy(cast, "Mushroom", key=key))
    assert has(cast.quester) == START | {"coins": 5, "Mushroom": 4}


def test_a_badge_is_bought_only_once(cast):
    buy(cast, "Wall Jumper")
    assert "A second copy of a badge would add nothing." in text(buy(cast, "Wall Jumper"))
    assert has(cast.quester)["tokens"] == 3


@pytest.mark.parametrize(
    ("terms", "sent", "why"),
    [
        ({}, {"count": 3}, "Needs 5 more coins."),
        ({}, {"count": -1}, "Enter a whole number from 1 to 99."),
        ({}, {"key": "old"}, "That page was out of date."),
        ({"stock": 1}, {"count": 2}, "Only 1 left."),
        ({"stock": 0}, {}, "Sold out."),
        ({"coins": 7}, {}, "Mushroom now costs 7 coins, so nothing was bought."),
        ({"coins": None}, {}, "That is not on sale any more."),
        ({"hidden": True}, {}, "That is not on sale any more."),
        ({"retired": True}, {}, "That is not on sale any more."),
    ],
)
def test_a_refusal_names_its_cause_and_takes_nothing(cast, terms, sent, why):
    change(cast, "Mushroom", **terms)
    assert why in text(buy(cast, "Mushroom", price=5, **sent))
    assert has(cast.quester) == START


def test_a_retired_quester_buys_nothing(cast):
    building.set_retired(cast.quester, retired=True)
    assert "Brick has retired." in text(buy(cast, "Fan"))


def test_another_campaigns_gear_is_not_for_sale(cast):
    theirs = cast.outsider.member.campaign.gear.get(origin="Fan")
    assert cast.owner.post("shop:buy", cast.quester.pk, theirs.pk, price=10).status_code == 404


def test_a_refund_after_a_change_of_price_returns_the_tokens_paid(cast):
    buy(cast, "Wall Jumper")
    change(cast, "Wall Jumper", {"tokens": 4})
    refund(cast.quester.rows.last())
    assert has(cast.quester) == START


def test_a_refund_restocks_what_was_sold_even_if_its_uses_changed(cast):
    change(cast, "Mushroom", stock=3)
    buy(cast, "Mushroom", count=2)
    change(cast, "Mushroom", {"uses": 5})
    assert shelf(cast, "Mushroom").ware.stock == 1
    refund(cast.quester.rows.last())
    assert shelf(cast, "Mushroom").ware.stock == 3


def test_after_using_a_mushroom_and_buying_an_item_every_page_agrees(cast):
    use(cast.quester, gear(cast, "Mushroom"))
    counter = text(buy(cast, "Green Shell"))
    assert "2 owned" in counter
    assert "<dt>Coins</dt><dd>4</dd>" in counter
    for route in ("characters:sheet", "shop:gear"):
        page = text(cast.owner.get(route, cast.quester.pk))
        assert "2 × Mushroom" in page
        assert "Green Shell" in page
    assert fresh(cast.quester).holdings.coins == 4


@pytest.mark.parametrize(("wanted", "is_followed"), [("/x/?q=fan", True), ("//example.com", False)])
def test_a_purchase_returns_only_to_a_page_of_this_site(cast, wanted, is_followed):
    url = f"/questers/{cast.quester.pk}/buy/{gear(cast, 'Fan').pk}/"
    response = cast.owner.client.post(url, query_params={"next": wanted})
    assert (response.url == wanted) is is_followed
