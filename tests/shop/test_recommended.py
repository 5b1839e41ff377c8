from dataclasses import replace
from uuid import uuid4

import pytest

from characters.rules.starters import STARTERS
from tests.cast import text
from tests.factories import QuesterFactory, fresh
from tests.shop import shopper

PAIR = ("Wall Jumper", "Extra Jumper")


@pytest.fixture
def quester(cast, monkeypatch):
    """With 5 tokens, 5 BP, and two recommended badges that take them all."""
    build = replace(STARTERS["brawler"].build, hp_points=20, bp_points=5, token_points=0)
    monkeypatch.setitem(STARTERS, "brawler", replace(STARTERS["brawler"], build=build, badges=PAIR))
    for name, cost in zip(PAIR, (2, 3), strict=True):
        shopper.change(cast, name, {"tokens": cost, "bp": cost})
    return QuesterFactory(member=cast.owner.member, starter=STARTERS["brawler"])


def offer(cast, quester):
    page = cast.owner.get("shop:counter", cast.campaign.pk, quester=quester.pk, welcome="yes")
    assert ("Buy and wear" in text(page)) == bool(page.context["bundle"].shelves)
    return page.context["bundle"]


def accept(cast, quester, bundle, **more):
    sent = {"terms": bundle.terms, **more}
    return text(cast.owner.post("shop:buy_recommended", quester.pk, follow=True, **sent))


def worn(quester):
    return {badge.name for badge in fresh(quester).sheet.badges}


@pytest.mark.parametrize("name", STARTERS)
def test_one_tap_buys_and_wears_a_starting_builds_badges(cast, name):
    quester = QuesterFactory(member=cast.owner.member, starter=STARTERS[name])
    accept(cast, quester, offer(cast, quester))
    assert worn(quester) == set(STARTERS[name].badges)
    assert not offer(cast, quester).shelves


def test_a_second_tap_buys_nothing_more(cast, quester):
    bundle, key = offer(cast, quester), uuid4()
    for _ in range(2):
        assert "is wearing the recommended badges" in accept(cast, quester, bundle, key=key)
    assert "nothing was bought" in accept(cast, quester, bundle)
    assert (worn(quester), shopper.has(quester)["tokens"]) == (set(PAIR), 0)


@pytest.mark.parametrize(
    "change", [{"hidden": True}, {"stock": 0}, {"design": {"tokens": 4}}, {"design": {"bp": 4}}]
)
def test_a_badge_that_is_out_of_reach_is_left_out(cast, quester, change):
    seen = offer(cast, quester)
    shopper.change(cast, PAIR[1], **change)
    assert "nothing was bought" in accept(cast, quester, seen)
    accept(cast, quester, offer(cast, quester))
    assert worn(quester) == {PAIR[0]}


def test_a_quester_from_no_starting_build_has_no_offer(cast):
    starter = replace(STARTERS["brawler"], name="Surprise")
    assert not offer(cast, QuesterFactory(member=cast.owner.member, starter=starter)).shelves


def test_once_the_badges_are_worn_the_next_step_is_a_fight(cast, quester):
    assert "Try a fight" not in accept(cast, quester, replace(offer(cast, quester), shelves=()))
    assert "Try a fight" in accept(cast, quester, offer(cast, quester))
