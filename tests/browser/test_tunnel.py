"""A real `ssq serve` behind HTTPS, first with no settings and then as its advice says."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser import IN_A_BROWSER
from tests.browser.access import faults
from tests.factories import PASSWORD
from tests.hosting.forwarding import TUNNEL_NAME, tunnel_to
from tests.hosting.servers import Server

pytestmark = IN_A_BROWSER


@pytest.fixture
def person(browser_type, browser_type_launch_args):
    flags = [f"--host-resolver-rules=MAP {TUNNEL_NAME} 127.0.0.1", "--ignore-certificate-errors"]
    browser = browser_type.launch(**browser_type_launch_args, args=flags)
    yield browser.new_page
    browser.close()


def sign_up(page, name):
    page.get_by_label("Your name").fill(name)
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password again").fill(PASSWORD)
    page.keyboard.press("Enter")


@pytest.mark.slow
def test_the_host_is_told_of_the_flag_and_then_invites_a_player_through_it(person, tmp_path):
    page = person()
    first = Server(tmp_path / "data")
    with tunnel_to(first.url) as public:
        with first:
            first.browser()
            page.goto(public + re.search(r"/first-run/\S+", first.output)[0])
            sign_up(page, "Host")
            advice = (
                f"with --tunnel, or with the settings SSQ_URL={public} and SSQ_PROXIES=127.0.0.1"
            )
            expect(page.locator("main")).to_contain_text(advice)
            assert first.output.replace("`", "").count(advice) == 1
            assert not faults(page)

        with Server(tmp_path / "data", "--tunnel", port=first.port) as server:
            server.browser()
            page.reload()
            expect(page.get_by_text("You are in no campaign yet")).to_be_visible()
            assert f"The tunnel is at {public}/" in server.output
            assert all(cookie["secure"] for cookie in page.context.cookies())

            at_home = server.browser()
            at_home.submit("/sign-in/", username="Host", password=PASSWORD)
            campaign = at_home.submit("/campaigns/new/", name="Subspace").raise_for_status()
            invitation = re.search(r'value="(\S+/join/\S+)"', campaign.text)[1]
            assert invitation.startswith(f"{public}/join/")

            player = person()
            player.goto(invitation)
            sign_up(player, "Newcomer")
            expect(player.get_by_role("link", name="Build my Quester").first).to_be_visible()
