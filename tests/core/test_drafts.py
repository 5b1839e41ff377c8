"""The receipt that lets a browser forget a draft."""

from shop.models import Sale
from tests.battles.missions.scenes import recapped
from tests.cast import text
from tests.shop.shopper import buy


def receipt(response):
    return getattr(response.cookies.get("saved_draft"), "value", None)


def test_it_is_given_only_for_what_was_saved(cast):
    recap = recapped(cast).pk
    assert receipt(cast.owner.post("missions:recap", recap, text="Fine.", draft=7)) == "7"
    assert not receipt(cast.owner.post("missions:recap", recap, text="x" * 5000, draft=7))
    assert not receipt(cast.spectator.post("missions:recap", recap, text="Fine.", draft=7))


def test_a_refusal_that_leads_on_gets_none_and_is_still_shown(cast):
    response = buy(cast, "Mushroom", count=50, draft=7, follow=False)
    assert (response.status_code, receipt(response), Sale.objects.count()) == (302, None, 0)
    assert "note error" in text(cast.owner.client.get(response.url))
