import pytest
from django.urls import reverse

from characters.rules.options import Options
from ssq_site.campaigns import formats
from tests.cast import text


def odds(cast, **query):
    return cast.spectator.get("characters:odds", **query)


def test_a_pool_against_a_target(cast):
    response = odds(cast, dice=2, against=3)
    page = text(response)
    assert "to reach a target of 3 (Challenging) with 2 dice" in page
    assert "The chance is 7.00%" in page
    assert '<th scope="row">1</th><td>36.00%</td><td>64.00%</td>' in page
    falls, nearby = response.context["odds"].charts
    assert [column.label for column in falls.columns if column.is_lit] == ["3", "4"]
    assert [column.label for column in nearby.columns if column.is_lit] == ["2"]


def test_a_pool_against_a_pool(cast):
    page = text(odds(cast, kind="pool", dice=1, against=1))
    assert "The chance is 73.00%" in page
    assert '<th scope="row">Miss</th><td>27.00%</td>' in page
    strict = odds(cast, kind="pool", dice=1, against=1, needs_a_success="on")
    assert "The chance is 37.00%" in text(strict)


@pytest.mark.parametrize(
    ("query", "answer"),
    [
        ({"dice": 0, "against": 0}, "is 100.00%"),
        ({"dice": 0, "against": 1}, "is 0.00%"),
        ({"dice": 100, "against": 200}, "is <0.01%"),
        ({"kind": "pool", "dice": 100, "against": 1}, "is >99.99%"),
        ({"kind": "pool", "dice": 0, "against": 100}, "is <0.01%"),
        ({"dice": 101}, "Enter a whole number from 0 to 100."),
        ({"dice": "five"}, "Enter a whole number from 0 to 100."),
        ({"kind": "pool", "against": 101}, "A pool holds at most 100 dice."),
        ({"kind": "hat"}, "Check the numbers"),
    ],
)
def test_the_ends_of_the_range(cast, query, answer):
    assert answer in text(odds(cast, **query))


def test_the_rules_link_to_it_at_the_top_and_under_dice(cast):
    page = text(cast.spectator.get("characters:rules"))
    assert page.count(f'href="{reverse("characters:odds")}"') == 2


def test_the_exp_page_shows_what_a_level_buys(cast):
    def page():
        return text(cast.owner.get("characters:advance", cast.quester.pk))

    assert "Hit DV 5: 74% → <b>80%" in page()  # Melee 7
    assert "Stop 5 dice: 50% → <b>58%" in page()  # Defense 6
    assert "Standard test: 40% → <b>64%" in page()  # any ability at 1
    assert "Hit DV 2: 65%" in page()  # Ranged 2
    cast.campaign.options_data = formats.OPTIONS.pack(Options(hit_needs_a_success=True))
    cast.campaign.save()
    assert "Hit DV 2: 52%" in page()
