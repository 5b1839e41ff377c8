"""With thousands of wares, the database does the sorting, and menus are searched."""

import re

import pytest

from characters import formats
from characters.forms.gear import LONG, MATCHES
from characters.models import Gear
from characters.rules.gear import Design, Kind
from characters.rules.shopping import obstacle
from shop.models import Listing
from shop.readouts import purse_of
from shop.shelves import on_show, shelves_of, within_reach
from tests.cast import text
from tests.factories import fresh
from tests.shop import shopper


@pytest.fixture
def pebbles(cast):
    designs = (Design(Kind.ITEM, f"Pebble {n}") for n in range(LONG + 1))
    made = Gear.objects.bulk_create(
        Gear(campaign=cast.campaign, design_data=formats.DESIGN.pack(each)) for each in designs
    )
    Listing.objects.bulk_create(Listing(gear=piece, coins=1) for piece in made)
    return made


def find(cast, words, **more):
    asked = {"field": "gear", "gear-words": words, "blank": "Nothing", **more}
    return cast.gm.get("shop:find_gear", cast.campaign.pk, **asked)


def offered(response):
    return re.findall(r'<option value="\d+"[^>]*> ?(.*?) ?</option>', text(response))


def test_what_the_database_says_is_within_reach_is_what_the_rules_would_sell(cast):
    shopper.change(cast, "Fan", stock=0)
    shopper.buy(cast, "Wall Jumper")
    quester, shown = fresh(cast.quester), on_show(cast.campaign)
    sold = {
        shelf.gear
        for shelf in shelves_of(shown)
        if not obstacle(
            shelf.ware, 1, purse_of(quester), owned=bool(quester.holdings.uses(shelf.gear))
        )
    }
    assert set(within_reach(shown, quester)) == sold
    assert 0 < len(sold) < shown.count() - 2


def test_a_long_menu_is_a_search_box(cast, pebbles):
    page = cast.gm.get("shop:loot", cast.campaign.pk).content.decode()
    assert 'name="gear-words"' in page
    assert "Pebble" not in page


def test_a_search_offers_the_nearest_name_first_and_chooses_it(cast, pebbles):
    found = find(cast, "PEBBLE 4")
    assert offered(found)[:2] == ["Pebble 4", "Pebble 40"]
    assert f'value="{pebbles[4].pk}" selected' in text(found)


def test_a_search_says_when_it_finds_too_much_or_nothing(cast, pebbles):
    found = find(cast, "pebble")
    assert len(offered(found)) == MATCHES
    assert "type more of the name" in text(found)
    assert "Nothing matches" in text(find(cast, "zzz\0"))


def test_a_renamed_ware_is_found_by_its_new_name_only(cast):
    shopper.change(cast, "Fan", design={"name": "Zephyr"})
    assert offered(find(cast, "zephyr")) == ["Zephyr"]
    assert not cast.campaign.gear.spelt_like("Fan").exists()


def test_words_with_nothing_chosen_give_nothing_and_are_kept(cast, pebbles):
    sent = {"questers": cast.quester.pk, "count": 1, "coins": 5, "gear-words": "Pebble 7"}
    page = cast.gm.post("shop:loot", cast.campaign.pk, **sent)
    assert "Choose what you searched for" in text(page)
    assert "Pebble 7" in text(page)
    assert shopper.has(cast.quester) == shopper.START


def test_what_was_found_can_be_given(cast, pebbles):
    sent = {"questers": cast.quester.pk, "count": 2, "gear": pebbles[7].pk, "gear-words": "peb"}
    cast.gm.post("shop:loot", cast.campaign.pk, **sent)
    assert shopper.has(cast.quester)["Pebble 7"] == 2


@pytest.mark.parametrize("words", ["cafe t", "CAFÉ"])
def test_a_search_does_not_mind_accents(cast, words):
    shopper.change(cast, "Fan", design={"name": "Café Tonic"})
    assert offered(find(cast, words)) == ["Café Tonic"]


def test_the_nearest_name_is_chosen_whatever_its_accents(cast):
    shopper.change(cast, "Fan", design={"name": "Poke Ball of Søren"})
    shopper.change(cast, "Mushroom", design={"name": "Poké Ball"})
    assert offered(find(cast, "soren")) == ["Poke Ball of Søren"]
    expected = cast.campaign.gear.get(origin="Mushroom")
    assert f'value="{expected.pk}" selected' in text(find(cast, "poke ball"))
