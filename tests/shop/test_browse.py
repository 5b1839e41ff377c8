import re
from uuid import uuid4

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from characters.rules.catalogue import WARES
from shop.services.weaponsmith import ask
from shop.shelves import shelves
from tests.cast import text
from tests.characters.books import write
from tests.factories import AWKWARD_NAMES, sender
from tests.shop.shopper import buy, change, friend, grant, order, shelf


def offers(cast, **query):
    page = cast.owner.get("shop:counter", cast.quester.campaign_id, **query).context["page"]
    return {offer.shelf.design.name: offer for offer in page}


def test_a_new_campaign_has_the_starting_catalogue(cast):
    assert [shelf.ware for shelf in shelves(cast.campaign)] == list(WARES)


def test_a_listing_says_what_it_does_and_costs(cast):
    page = text(cast.owner.get("shop:counter", cast.campaign.pk, q="banana"))
    assert "On a hit, the target’s next turn comes 3 ticks later." in page
    assert "10 coins" in page


def test_search_reads_names_and_effects(cast):
    assert list(offers(cast, q="DODGING")) == ["Peach Hover"]
    assert list(offers(cast, q="super", kind="weapon")) == ["Super Scope"]
    assert len(offers(cast, kind="nonsense", page="x")) == len(WARES)


def test_the_filter_for_what_can_be_bought(cast):
    assert list(offers(cast, kind="weapon", buyable="on")) == ["Fan"]


def test_each_listing_says_why_it_cannot_be_bought(cast):
    change(cast, "Fan", stock=0)
    change(cast, "Green Shell", coins=None)
    page = text(cast.owner.get("shop:counter", cast.campaign.pk, quester=cast.quester.pk))
    for why in ("Sold out.", "Not for sale.", "Needs 2 more Wario Tokens.", "Needs 70 more coins."):
        assert why in page


def test_hidden_and_retired_wares_are_off_the_shelves(cast):
    change(cast, "Fan", hidden=True)
    change(cast, "Ray Gun", retired=True)
    assert list(offers(cast, kind="weapon")) == ["Beam Sword", "Super Scope", "Home-Run Bat"]


def test_a_figure_is_a_house_value_until_the_gm_changes_it(cast):
    assert shelf(cast, "Wall Jumper").house_figures == ["BP", "effect"]
    assert shelf(cast, "Fan").house_figures == ["price", "numbers"]
    change(cast, "Wall Jumper", {"bp": 1, "name": "Wall Kicker"})
    change(cast, "Fan", coins=11)
    assert shelf(cast, "Wall Kicker").house_figures == ["effect"]
    assert shelf(cast, "Fan").house_figures == ["numbers"]


def test_a_player_cannot_shop_for_someone_else(cast):
    other = friend(cast)
    response = cast.fellow.get("shop:counter", cast.campaign.pk, quester=cast.quester.pk)
    assert response.context["quester"] == other


def test_a_first_finish_leads_to_the_badge_counter_and_a_rebuild_does_not(cast):
    draft = friend(cast, finished=False)
    for _ in range(2):
        response = cast.fellow.post("characters:finish", draft.pk, follow=True)
        assert "Pick your badges" in text(response)
        assert {offer.shelf.design.kind for offer in response.context["page"]} == {"badge"}
    cast.gm.post("characters:reopen", draft.pk)
    assert cast.fellow.post("characters:finish", draft.pk).url == draft.get_absolute_url()


@pytest.mark.parametrize("name", AWKWARD_NAMES)
def test_a_name_stays_text(cast, name):
    change(cast, "Green Shell", {"name": name})
    pages = [buy(cast, name), cast.gm.get("shop:catalogue", cast.campaign.pk)]
    pages += [cast.owner.get(route, cast.quester.pk) for route in ("shop:gear", "characters:sheet")]
    for page in pages:
        assert name in text(page)
        assert b"<b>x</b>" not in page.content


@pytest.mark.parametrize("route", ["counter", "random_item", "weaponsmith", "catalogue", "loot"])
def test_queries_do_not_grow_with_the_party_or_its_gear(cast, route):
    def count():
        with CaptureQueriesContext(connection) as queries:
            gm.get(f"shop:{route}", cast.campaign.pk, quester=cast.quester.pk)
        return len(queries)

    gm = cast.gm
    order(cast)
    before, other = count(), friend(cast)
    for name in ("Ray Gun", "Wall Jumper", "Bob-omb"):
        grant(cast, name)
        grant(cast, name, to=other)
    ask(other, grant(cast, "Fan", to=other), "Wider.", sender())
    assert count() == before


def test_a_badge_bought_with_the_last_tokens_stays_where_it_was(cast):
    def get_names(response):
        return [offer.shelf.design.name for offer in response.context["page"]]

    badge = shelf(cast, "Wall Jumper")
    write(cast.quester, tokens=badge.design.tokens - cast.quester.holdings.tokens)
    before = cast.owner.get("shop:counter", cast.campaign.pk)
    url = re.search(rf'action="([^"]*/buy/{badge.gear.pk}/[^"]*)"', text(before))[1]
    data = {"price": badge.design.tokens, "key": uuid4()}

    after = cast.owner.client.post(url, data, follow=True)

    assert "Bought Wall Jumper" in text(after)
    assert get_names(after) == get_names(before)
    assert get_names(cast.owner.get("shop:counter", cast.campaign.pk)) != get_names(before)
