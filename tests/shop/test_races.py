from functools import partial
from uuid import uuid4

import pytest

from characters.rules.refusal import Refusal
from characters.services import equipment, gifts
from shop.services import weaponsmith
from tests.cast import Person, text
from tests.factories import fresh, sender
from tests.races import race
from tests.shop.shopper import START, buy, change, friend, grant, has, quoted, shelf

pytestmark = pytest.mark.django_db(transaction=True)


def refusals(*calls):
    def attempt(call):
        try:
            call()
        except Refusal as refusal:
            return str(refusal)
        return None

    return [why for why in race(*(partial(attempt, call) for call in calls)) if why]


@pytest.mark.parametrize("keys", [[uuid4()] * 2, [uuid4(), uuid4()]], ids=["one tab", "two tabs"])
def test_the_same_wall_jumper_twice_at_once(cast, keys):
    tabs = [(Person(cast.quester.owner), key) for key in keys]
    pages = race(*(partial(buy, cast, "Wall Jumper", by=tab, key=key) for tab, key in tabs))
    assert [page.status_code for page in pages] == [200, 200]
    assert has(cast.quester) == START | {"tokens": 3, "Wall Jumper": 1}


def test_the_last_one_in_stock_is_sold_once(cast):
    change(cast, "Fan", stock=1)
    buyers = [(Person(cast.fellow.user), friend(cast, f"Buyer {n}")) for n in range(5)]
    pages = race(*(partial(buy, cast, "Fan", by=tab, quester=q) for tab, q in buyers))
    assert sum("Bought Fan" in text(page) for page in pages) == 1
    assert shelf(cast, "Fan").ware.stock == 0


def test_the_same_coins_are_not_given_twice(cast):
    party = [friend(cast, f"Friend {n}") for n in range(4)]
    calls = [partial(gifts.give, cast.quester, other, sender(), coins=10) for other in party]
    assert refusals(*calls) == ["That takes 10 coins, and Brick has 0."] * 3


def test_gifts_that_cross_both_arrive(cast):
    pair = cast.quester, friend(cast)
    calls = [partial(gifts.give, *two, sender(), coins=3) for two in (pair, pair[::-1]) * 2]
    assert refusals(*calls) == []
    assert [has(quester) for quester in pair] == [START, START]


def test_two_badges_do_not_share_the_same_bp(cast):
    badges = [grant(cast, name) for name in ("Peach Hover", "Self Hurter")]
    assert len(refusals(*(partial(equipment.equip, cast.quester, b) for b in badges))) == 1
    assert fresh(cast.quester).sheet.bp_used == 4


def test_a_badge_is_not_equipped_while_its_bp_is_raised(cast):
    badge = grant(cast, "Wall Jumper")
    raise_bp = partial(change, cast, "Wall Jumper", {"bp": 6})
    refusals(partial(equipment.equip, cast.quester, badge), raise_bp)
    assert fresh(cast.quester).sheet.bp_used == 0


def test_a_quote_accepted_twice_at_once_is_paid_once(cast):
    order = quoted(cast, coins=4)
    calls = [partial(weaponsmith.accept, order, sender(), version=order.version) for _ in range(2)]
    assert refusals(*calls) == []
    assert has(cast.quester) == START | {"coins": 6, "War Fan": 1}
