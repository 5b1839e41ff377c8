from shop.models import Order
from ssq_site.hosting.demo import party, shop
from tests.factories import fresh
from tests.shop.shopper import assert_sound_books, has


def test_the_demo_party_goes_shopping(db):
    table = party.gather()
    shop.go_shopping(table)
    assert all(fresh(quester).sheet.badges for quester in table.questers)
    assert {"Beam Sword", "Bob-omb", "Green Shell"} < set(has(table.questers[0]))
    assert Order.objects.get().status == "asked"
    assert_sound_books()
