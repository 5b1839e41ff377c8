"""When the server refuses an htmx request, the page shows the server's reason."""

import pytest
from playwright.sync_api import expect

from ssq_site.home.services import remove_member
from tests.battles.rooms.night import Night
from tests.battles.ticks.table import Table
from tests.browser import IN_A_BROWSER

pytestmark = [*IN_A_BROWSER, pytest.mark.slow]


def test_buying_after_a_transfer_names_the_new_owner_unless_the_site_is_unreachable(visit, cast):
    assert cast.quester
    page = visit(cast.owner, "shop:counter", cast.campaign.pk)
    cast.campaign.questers.update(owner=cast.fellow.user)
    button = page.locator("[hx-post*='/buy/'] button:enabled").first
    button.click()
    toast = page.locator("#trouble")
    expect(toast).to_contain_text("Only Fellow or a GM can do that for Brick.")
    for handle_route, expected_message in [
        (lambda route: route.fulfill(status=502, content_type="text/html"), "error 502"),
        (lambda route: route.abort(), "check your connection"),
    ]:
        page.route("**/buy/**", handle_route)
        page.get_by_role("button", name="OK").click()
        button.click()
        expect(toast).to_contain_text(expected_message)


@pytest.mark.parametrize("page_kind", ["room", "battle"])
def test_typing_after_removal_names_the_cause_and_keeps_the_text(visit, cast, page_kind):
    target = Night(cast).room if page_kind == "room" else Table(cast).battle
    page = visit(cast.owner, target.get_absolute_url())
    page.route("**/poll/**", lambda route: route.abort())  # a poll would leave the page first
    box = page.get_by_label("Say or roll something")
    box.fill("Hello?")
    page.locator("#offline").wait_for()
    remove_member(cast.owner.member)
    page.get_by_role("button", name="Send").click()
    expect(page.locator("#trouble")).to_contain_text("no longer a member of its campaign")
    expect(box).to_have_value("Hello?")
