import re

import pytest
from playwright.sync_api import expect

from tests.battles.ticks.fights import fighter
from tests.battles.ticks.table import Table
from tests.browser import IN_A_BROWSER
from tests.factories import PASSWORD

pytestmark = IN_A_BROWSER


@pytest.fixture
def table(cast, dice):
    return Table(cast, *[fighter("Goomba", "Enemies", enemy=True)] * 3)


@pytest.fixture
def page(visit, cast, table):
    return visit(cast.owner, "battles:live", table.battle.pk)


def test_text_caret_target_menus_and_scroll_survive_three_updates(cast, table, page):
    page.get_by_label("Goomba 3", exact=True).check()
    page.locator("#more summary").click()
    words = page.get_by_label("Describe your next action")
    words.fill("A kick")
    for _ in "kick":
        words.press("ArrowLeft")
    top = words.bounding_box()["y"]

    table.say(cast.gm, "One")
    expect(page.locator("#log")).to_contain_text("One")
    table.do(cast.gm, "style", fighter=table["Brick"].id, dice=2)
    expect(page.locator("#main-keys")).to_contain_text("9 dice")
    table.do(cast.gm, "remove", fighter=table["Goomba 1"].id)
    expect(page.get_by_label("Goomba 1", exact=True)).to_have_count(0)

    page.keyboard.type("flying ")
    expect(words).to_have_value("A flying kick")
    expect(page.get_by_label("Goomba 3", exact=True)).to_be_checked()
    expect(page.locator("#more")).to_have_attribute("open", "")
    assert abs(words.bounding_box()["y"] - top) < 2
    page.get_by_role("button", name="Normal Attack").click()
    expect(page.locator("#log")).to_contain_text(
        "Brick uses Normal Attack on Goomba 3. A flying kick"
    )
    expect(words).to_have_value("")


def test_the_chat_box_clears_on_success_and_keeps_a_slip(page):
    box = page.get_by_label("Say or roll something")
    for count in (1, 2):
        box.fill("q5")
        box.press("Enter")
        expect(page.locator("#log .line", has_text="Dice 5")).to_have_count(count)
        expect(box).to_have_value("")
    box.fill("q500")
    box.press("Enter")
    expect(page.get_by_text("at most 100 dice")).to_be_visible()
    expect(box).to_have_value("q500")


def test_a_lost_connection_shows_and_heals(cast, table, page):
    page.context.set_offline(True)
    expect(page.locator("#offline")).to_be_visible()
    table.say(cast.gm, "Still there?")
    page.context.set_offline(False)
    expect(page.locator("#log .line", has_text="Still there?")).to_have_count(1)
    expect(page.locator("#offline")).to_be_hidden()


def test_signing_out_in_another_tab_leads_to_sign_in_and_back(cast, table, page):
    other = page.context.new_page()
    other.goto("/account/")
    other.get_by_role("button", name="Sign out").click()
    # Left open: closing a tab in the middle of a navigation can hang for good.
    expect(other.get_by_role("link", name="Sign in").first).to_be_visible()
    table.say(cast.gm, "Anyone?")
    expect(page).to_have_url(re.compile("/sign-in/"))
    page.get_by_label("Name").fill("owner")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign in").click()
    expect(page.locator("#log")).to_contain_text("Anyone?")


def test_a_hidden_tab_stops_polling_and_catches_up_on_return(visit, cast, table):
    page = visit(None, table.battle.spectator_url)
    show = """hidden => {
        Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
        document.dispatchEvent(new Event("visibilitychange"));
    }"""
    page.evaluate(show, True)
    page.wait_for_timeout(600)
    polls = []
    page.on("request", polls.append)
    table.say(cast.gm, "While you were away")
    page.wait_for_timeout(1500)
    assert not polls
    page.evaluate(show, False)
    expect(page.locator("#log")).to_contain_text("While you were away")


def test_the_big_screen_follows_until_its_link_is_replaced(visit, cast, table):
    screen = visit(None, "watch:screen", table.battle.spectator_token)
    table.attack(cast.owner, on="Goomba 2")
    expect(screen.locator("#latest .entry")).to_contain_text("Normal Attack hits Goomba 2 for 5.")
    cast.gm.post("battles:replace_link", table.battle.pk, table.battle.spectator_token)
    table.say(cast.gm, "Goodbye")
    expect(screen.get_by_role("heading", name="Off the stage!")).to_be_visible()
