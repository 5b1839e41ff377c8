"""Without a pointer, and without eyes on the screen."""

import pytest
from playwright.sync_api import expect

from battles.ticks.engine import commands
from battles.ticks.engine.fighters import Way
from tests.battles.ticks.fights import fighter
from tests.battles.ticks.table import Table
from tests.browser import IN_A_BROWSER

pytestmark = [*IN_A_BROWSER, pytest.mark.slow]


def tab_to(page, control):
    expect(control).to_be_visible()
    for _ in range(40):
        page.keyboard.press("Tab")
        if control.evaluate("element => element === document.activeElement"):
            return
    raise AssertionError(f"Tab never reaches {control}")


def press(page, role, name):
    tab_to(page, page.get_by_role(role, name=name).first)
    page.keyboard.press("Enter")


def test_a_player_finds_the_battle_fights_and_defends_by_keyboard(cast, visit, dice):
    table = Table(cast, *[fighter("Goomba", "Enemies", enemy=True)] * 2)
    table.send(commands.SetStanding(Way.ASK, fighter=table["Brick"].id))
    table.send(commands.Override(tick=1, fighter=table["Goomba 1"].id))
    page = visit(cast.owner, "home:campaign", cast.campaign.pk)
    press(page, "link", "Skip to the page")
    press(page, "link", "Go to the battle")

    tab_to(page, page.get_by_label("Goomba 1", exact=True))
    page.keyboard.press("ArrowRight")
    press(page, "button", "Normal Attack")
    expect(page.get_by_role("log")).to_contain_text("Normal Attack hits Goomba 2")
    expect(page.get_by_role("button", name="Normal Attack")).to_be_focused()
    press(page, "button", "End turn")
    expect(page.locator("#call")).to_have_text("Goomba 1’s turn")

    table.attack(cast.gm, on="Brick")
    expect(page.get_by_role("button", name="Defend")).to_be_visible()
    expect(page.locator("#ticker")).to_contain_text("hits Goomba 2")  # the last blow stays up
    press(page, "button", "Defend")
    expect(page.get_by_role("log")).to_contain_text("Brick, to dodge")

    press(page, "button", "More about Brick")
    expect(page.get_by_role("dialog")).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="More about Brick")).to_be_focused()


def test_news_arrives_inside_live_regions_that_were_there_before(cast, visit, dice):
    """A screen reader says nothing of a live region that is replaced whole."""
    table = Table(cast, first="Goomba")
    page = visit(cast.owner, "battles:live", table.battle.pk)
    log, call = (
        page.get_by_role("log").element_handle(),
        page.get_by_role("status").filter(has_text="Goomba’s turn").element_handle(),
    )
    first_line = page.locator("#log .line").last.element_handle()
    table.turn(cast.gm, "rest", rest="idle")
    expect(page.locator("#call")).to_contain_text("Your turn")
    assert all(each.evaluate("node => node.isConnected") for each in (log, call, first_line))
    assert "Your turn, Brick!" in call.inner_text()
    assert "Tick 5: Brick" in log.inner_text()


def test_a_form_that_comes_back_starts_at_its_first_slip(cast, visit):
    page = visit(cast.gm, "characters:judge", cast.quester.pk, 1)
    page.get_by_role("button", name="Send back").click()
    expect(page.get_by_label("Comment for the player")).to_be_focused()
