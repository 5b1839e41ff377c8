from uuid import uuid4

import pytest

from characters.models import LedgerRow
from tests.cast import text
from tests.shop.shopper import START, change, friend, gear, grant, has, shelf


def hand_out(cast, party, name=None, **data):
    data = {"questers": [q.pk for q in party], "count": 1} | data
    piece = gear(cast, name).pk if name else ""
    return text(cast.gm.post("shop:loot", cast.campaign.pk, gear=piece, follow=True, **data))


def test_each_quester_gets_its_share_once(cast):
    party, key = [cast.quester, friend(cast)], uuid4()
    change(cast, "Fire Flower", hidden=True, stock=1)
    for _ in range(2):
        page = hand_out(cast, party, "Fire Flower", count=2, coins=5, reason="A chest", key=key)
        assert "Brick and Vega each got 2 × Fire Flower and 5 coins." in page
    assert [has(q) for q in party] == [START | {"coins": 15, "Fire Flower": 6}] * 2
    assert shelf(cast, "Fire Flower").ware.stock == 1
    first, second = LedgerRow.objects.filter(cause="reward", reason="A chest")
    assert first.key != second.key


def test_if_one_quester_cannot_take_it_nobody_gets_it(cast):
    party = [cast.quester, friend(cast)]
    grant(cast, "Wall Jumper", to=party[1])
    assert "Vega already owns Wall Jumper" in hand_out(cast, party, "Wall Jumper")
    assert has(cast.quester) == START


def test_loot_needs_a_quester_and_something_to_give(cast):
    assert "Pick at least one Quester." in hand_out(cast, [], "Fan")
    assert "Pick some gear, or enter some coins." in hand_out(cast, [cast.quester])


@pytest.mark.parametrize("field", ["questers", "gear", "count", "coins"])
def test_a_huge_number_is_an_error_on_its_field(cast, field):
    sent = {"questers": cast.quester.pk, "count": 1, "coins": 1, field: 2**63}
    assert list(cast.gm.post("shop:loot", cast.campaign.pk, **sent).context["form"].errors) == [
        field
    ]


def test_the_party_is_offered_with_nobody_ticked(cast):
    assert "Nobody has finished" in text(cast.gm.get("shop:loot", cast.campaign.pk))
    friend(cast)
    page = text(cast.gm.get("shop:loot", cast.campaign.pk))
    assert ("Vega" in page, " checked" in page, "Nobody has" in page) == (True, False, False)
