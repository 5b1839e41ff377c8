from uuid import uuid4

import pytest

from characters.models import LedgerRow
from characters.services import equipment
from tests.cast import text
from tests.factories import QuesterFactory, fresh
from tests.shop.shopper import START, friend, gear, grant, has, use


def give(cast, receiver, **data):
    data = {"receiver": receiver.pk, "count": 1} | data
    return text(cast.owner.post("shop:give", cast.quester.pk, follow=True, **data))


def test_a_gift_is_two_rows_with_one_key(cast):
    vega = friend(cast)
    give(cast, vega, coins=4, gear=gear(cast, "Mushroom").pk, count=2)
    gave, got = LedgerRow.objects.filter(cause="gift")
    assert gave.text == "Gave 4 coins and 2 × Mushroom to Vega."
    assert got.text == "Got 4 coins and 2 × Mushroom from Brick."
    assert gave.key == got.key
    assert has(cast.quester) == START | {"coins": 6, "Mushroom": 1}
    assert has(vega) == START | {"coins": 14, "Mushroom": 5}


def test_giving_the_last_one_twice_gives_it_once(cast):
    vega, fan, key = friend(cast), grant(cast, "Fan"), uuid4()
    equipment.equip(cast.quester, fan)
    for _ in range(2):
        assert "Gave Fan to Vega." in give(cast, vega, gear=fan.pk, key=key)
    assert has(vega)["Fan"] == 1
    assert fresh(cast.quester).weapon is None


def test_a_part_used_item_goes_last_and_as_it_is(cast):
    vega, flower = friend(cast), grant(cast, "Fire Flower", count=2)
    use(cast.quester, flower)
    give(cast, vega, gear=flower.pk)
    assert has(vega)["Fire Flower"] == 3
    give(cast, vega, gear=flower.pk)
    assert has(vega)["Fire Flower"] == 5


@pytest.mark.parametrize(
    ("name", "sent", "why"),
    [
        (None, {}, "Enter some coins, or pick something to give."),
        (None, {"coins": 11}, "That takes 11 coins, and Brick has 10."),
        (None, {"coins": -5}, "Enter a whole number from 0 to 99,999."),
        ("Mushroom", {"count": 4, "coins": 1}, "Brick has only 3 × Mushroom."),
        ("Wall Jumper", {}, "A badge stays with its owner."),
    ],
)
def test_a_refused_gift_moves_nothing(cast, name, sent, why):
    vega = friend(cast)
    grant(cast, "Wall Jumper")
    assert why in give(cast, vega, gear=gear(cast, name).pk if name else "", **sent)
    assert has(vega) == START


def test_a_gift_stays_in_the_party(cast):
    friend(cast)
    for receiver in (cast.quester, QuesterFactory(member=cast.outsider.member)):
        assert "That is no longer there." in give(cast, receiver, coins=1)
    assert has(cast.quester) == START


def test_the_list_says_how_many_are_held_and_not_how_many_go(cast):
    friend(cast)
    grant(cast, "Green Shell", count=2)
    assert ">Green Shell (has 2)</option>" in text(cast.owner.get("shop:give", cast.quester.pk))
