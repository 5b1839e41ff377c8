"""An error comes into view, on a phone too, and goes when its cause has gone."""

import pytest
from playwright.sync_api import expect

from battles.ticks.engine import commands
from tests.battles.ticks.table import Table
from tests.browser import IN_A_BROWSER
from tests.characters.books import write

pytestmark = [*IN_A_BROWSER, pytest.mark.slow]
WITH_AND_WITHOUT_SCRIPTS = pytest.mark.parametrize("scripts", [True, False])

IS_UNCOVERED = """element => {
    const {x, y, width, height} = element.getBoundingClientRect();
    return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}"""


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def expect_in_view(locator):
    expect(locator).to_be_in_viewport(ratio=0.99)
    assert locator.evaluate(IS_UNCOVERED)


def fill_unseen(field, value):
    """As if it had been typed, and its fold then shut."""
    expect(field).to_be_hidden()
    field.evaluate("(field, value) => { field.value = value }", value)


@WITH_AND_WITHOUT_SCRIPTS
def test_a_match_of_no_rounds(visit, cast, scripts):
    page = visit(cast.gm, "arena:new", cast.campaign.pk, java_script_enabled=scripts)
    fill_unseen(page.locator("[name=rounds]"), "0")
    press(page, "Next: choose teams")
    expect_in_view(page.get_by_text("Enter a whole number"))


def test_a_stage_as_text(visit, cast):
    page = visit(cast.gm, "arena:new_stage", cast.campaign.pk)
    fill_unseen(page.locator("[name=grid]"), "===")
    press(page, "Save the stage")
    expect_in_view(page.get_by_text("of those signs"))


@WITH_AND_WITHOUT_SCRIPTS
def test_a_fold_inside_a_fold_far_down_the_page(visit, cast, scripts):
    page = visit(cast.gm, "arena:new_dungeoneer", cast.campaign.pk, java_script_enabled=scripts)
    page.locator("[name=name]").fill("Bollard the Second")
    fill_unseen(page.locator("[name$=push]").nth(2), "999")
    press(page, "Save and approve")
    reason = page.get_by_text("Enter a whole number")
    expect(reason).to_be_visible()
    expect_in_view(reason if scripts else page.get_by_text("Power 3 needs a change"))


def test_a_swapped_form_keeps_its_error_clear_of_the_sticky_bar(visit, cast):
    write(cast.quester, exp=9)
    page = visit(cast.owner, "characters:advance", cast.quester.pk)
    page.set_viewport_size({"width": 360, "height": 300})  # with the keyboard up
    press(page, "Learn it")
    expect_in_view(page.locator(".errors:not(:empty)").first)


def test_the_browsers_own_check(visit, cast):
    page = visit(cast.gm, "arena:new", cast.campaign.pk)
    rounds = page.locator("[name=rounds]")
    rounds.evaluate("field => { field.form.noValidate = false }")
    fill_unseen(rounds, "0")
    press(page, "Next: choose teams")
    expect_in_view(rounds)
    assert page.locator("[aria-invalid]").count() == 0  # the server was not asked


def test_a_dialog_points_at_the_field(visit, cast):
    page = visit(cast.gm, "battles:live", Table(cast, start=False).battle.pk)
    page.locator("#lobby").get_by_text("Add enemies").click()
    page.get_by_text("Or make one up now").click()
    page.get_by_label("HP", exact=True).fill("0")
    press(page, "Add this enemy")
    expect_in_view(page.get_by_text("HP: Enter a whole number"))
    name = page.get_by_label("Name", exact=True)
    expect(name).to_be_focused()
    expect_in_view(name)
    name.fill("Blob")
    name.press("Enter")
    expect(page.get_by_label("HP", exact=True)).to_be_focused()
    expect(name).not_to_have_attribute("aria-invalid", "true")


def test_it_is_not_your_turn_goes_when_it_is(visit, cast, dice):
    table = Table(cast, first="Goomba")
    page = visit(cast.owner, "battles:live", table.battle.pk)
    page.get_by_label("Say or roll something").fill("E4")
    press(page, "Send")
    expect(page.locator("#feedback")).to_contain_text("not your turn")
    table.send(commands.Override(tick=9, fighter=table["Goomba"].id))
    expect(page.locator("#call")).to_contain_text("Your turn")
    expect(page.locator("#feedback")).to_be_empty(timeout=2000)


def test_that_did_not_go_through_goes_once_it_is_read_and_the_connection_is_back(visit, cast):
    page = visit(cast.owner, "battles:live", Table(cast).battle.pk)
    trouble = page.get_by_text("That did not go through")
    page.clock.set_fixed_time(1_800_000_000)
    page.route("**/do/**", lambda route: route.abort())
    page.get_by_role("button", name="Normal Attack").click()
    expect(trouble).to_be_visible()
    for _ in range(2):
        page.wait_for_event("requestfinished")  # a poll
    expect(trouble).to_be_visible()
    page.clock.set_fixed_time(1_800_000_005)
    expect(trouble).to_be_hidden()
