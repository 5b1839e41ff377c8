"""A post that comes back to the same page leaves things where they were."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from tests.browser import DESKTOP, IN_A_BROWSER, PHONE
from tests.browser.fingers import middle_of
from tests.characters.books import write
from tests.factories import MemberFactory

pytestmark = [*IN_A_BROWSER, pytest.mark.slow]


def scroll_to(locator, y):
    """So that its middle is about that far down the screen."""
    locator.page.evaluate("by => scrollBy(0, by)", middle_of(locator)["y"] - y)
    assert locator.page.evaluate("scrollY") > 0
    return middle_of(locator)


def under(page, point):
    """The words on the button that is there, if any."""
    find = "({x, y}) => document.elementFromPoint(x, y).closest('button')?.textContent ?? ''"
    return page.evaluate(find, point)


def top_of(locator):
    return pytest.approx(locator.bounding_box()["y"], abs=1)


@pytest.mark.parametrize("y", [300, 690])
def test_buying_a_level(visit, cast, y):
    write(cast.quester, exp=5)
    page = visit(cast.owner, "characters:advance", cast.quester.pk)
    buy = page.get_by_role("button", name="Search")
    finger, top = scroll_to(buy, y), top_of(buy)
    page.mouse.click(**finger)
    expect(page.get_by_text("Raised Search from 4 to 5.")).to_be_in_viewport(ratio=1)
    assert buy.bounding_box()["y"] == top
    assert "Search" in under(page, finger)


@pytest.mark.parametrize("size", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_buying_the_last_badge_that_can_be_afforded(visit, cast, size):
    write(cast.quester, tokens=-3)
    page = visit(cast.owner, "shop:counter", cast.campaign.pk, size=size)
    card = page.locator(".ware", has_text="Wall Jumper")
    finger, top = scroll_to(card.get_by_role("button", name="Buy"), 300), top_of(card)
    page.mouse.click(**finger)
    expect(page.get_by_text("Bought Wall Jumper")).to_be_in_viewport(ratio=1)
    assert card.bounding_box()["y"] == top
    assert "Buy" not in under(page, finger)


def test_buying_what_then_leaves_a_filtered_list(visit, cast):
    write(cast.quester, tokens=20)
    shop = reverse("shop:counter", args=[cast.campaign.pk], query={"buyable": "on"})
    page = visit(cast.owner, shop, size=DESKTOP)
    finger = scroll_to(page.get_by_role("button", name="Buy Wall Jumper"), 300)
    page.mouse.click(**finger)
    expect(page.get_by_text("Bought Wall Jumper")).to_be_in_viewport(ratio=1)
    assert "Buy" not in under(page, finger)


def test_a_plain_form_far_down_a_list(visit, cast):
    for number in range(20):
        MemberFactory(campaign=cast.campaign, user__name=f"Guest {number:02}")
    page = visit(cast.gm, "campaigns:members", cast.campaign.pk, size=DESKTOP)
    page.on("dialog", lambda question: question.accept())
    row = page.locator("li", has_text="Guest 12")
    finger, top = scroll_to(row.get_by_role("button", name="Make co-GM"), 400), top_of(row)
    page.mouse.click(**finger)
    expect(page.get_by_text("Guest 12 is now a GM.")).to_be_in_viewport(ratio=1)
    page.wait_for_load_state()
    assert row.bounding_box()["y"] == top

    row = page.locator("li", has_text="Guest 08")
    finger = scroll_to(row.get_by_role("button", name="Remove"), 400)
    with page.expect_navigation():
        page.mouse.click(**finger)
    expect(row).to_have_count(0)
    expect(page.get_by_text("Guest 09")).to_be_in_viewport()
    assert under(page, finger) == ""
