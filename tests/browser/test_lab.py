import pytest
from playwright.sync_api import expect

from tests.browser import DESKTOP, IN_A_BROWSER, PHONE
from tests.browser.access import faults
from tests.factories import fresh

pytestmark = IN_A_BROWSER
LAB = "**/lab/**"


def judging(cast, visit, **options):
    page = visit(cast.gm, "characters:judge", cast.quester.pk, 1, **options)
    page.get_by_role("button", name="Solid Melee").click()
    expect(page.locator("form.is-stale")).to_have_count(0)
    expect(page.locator("#verdict")).to_contain_text("2.81 a tick")
    return page, page.locator("#id_damage"), page.locator("#verdict")


def test_a_gm_on_a_phone_sees_a_move_is_too_good_and_fixes_it(cast, visit):
    page, damage, verdict = judging(cast, visit)
    page.get_by_text("The chart as a table").click()
    damage.fill("1")
    expect(verdict).to_contain_text("Weak")
    page.keyboard.type("4")
    expect(verdict).to_contain_text("Dominant")
    expect(damage).to_be_focused()
    expect(page.locator("#lab-table")).to_have_attribute("open", "")
    page.locator("#id_comment").fill("A little gentler.")
    expect(verdict).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]

    page.get_by_role("button", name="Damage 14 → 10").click()
    expect(verdict).to_contain_text("3.11 a tick")
    expect(page.locator("#id_comment")).to_have_value("A little gentler.")
    page.get_by_role("button", name="Approve").click()
    expect(page.get_by_text("is approved.")).to_be_visible()
    assert fresh(cast.quester).moves_in_play[0].attack.damage == 10


def test_a_late_answer_never_replaces_a_newer_one(cast, visit):
    page, damage, verdict = judging(cast, visit)
    held = []
    page.route(LAB, lambda route: route.continue_() if held else held.append(route))
    with page.expect_request(LAB):
        damage.fill("99")
    with page.expect_event("requestfailed") as dropped:
        damage.fill("11")
    assert "damage=99" in dropped.value.post_data
    expect(verdict).to_contain_text("3.41 a tick")
    expect(damage).to_have_value("11")
    expect(page.locator("#trouble")).to_be_hidden()
    expect(page.locator("#lab-trouble")).to_be_hidden()


def test_a_lost_connection_shows_and_heals(cast, visit):
    page, damage, verdict = judging(cast, visit)
    page.route(LAB, lambda route: route.abort())
    damage.fill("11")
    expect(page.get_by_text("its figures are out of date")).to_be_visible()
    page.unroute(LAB)
    expect(verdict).to_contain_text("3.41 a tick")
    expect(page.locator("#lab-trouble")).to_be_hidden()


def test_going_back_measures_what_the_form_then_holds(cast, visit):
    page, damage, verdict = judging(cast, visit)
    damage.fill("11")
    page.get_by_role("link", name="Brick").click()
    page.go_back()
    expect(damage).to_have_value("11")
    expect(verdict).to_contain_text("3.41 a tick")


def test_anyone_works_out_the_odds(cast, visit):
    page = visit(None, "characters:rules")
    page.get_by_role("link", name="Work out the odds").click()
    page.get_by_text("As a table").first.click()
    page.get_by_role("button", name="Raise your dice").click()
    expect(page.locator("#chance")).to_contain_text("81%")
    expect(page.get_by_role("columnheader", name="Or better")).to_be_visible()
    page.get_by_label("Another pool").check()
    expect(page.locator("#chance")).to_contain_text("6 dice against 2 dice")
    page.locator("#id_dice").fill("101")
    expect(page.get_by_text("Enter a whole number from 0 to 100.")).to_be_visible()


@pytest.mark.slow
@pytest.mark.parametrize(("size", "scheme"), [(PHONE, "light"), (DESKTOP, "dark")])
def test_the_lab_and_the_odds_page_are_accessible(cast, visit, size, scheme):
    page, damage, verdict = judging(cast, visit, size=size, color_scheme=scheme)
    damage.fill("11")
    expect(verdict).to_contain_text("Strong")
    for each in (page, visit(None, "characters:odds", size=size, color_scheme=scheme)):
        each.get_by_text("as a table").first.click()
        each.evaluate("scrollTo(0, 0)")
        assert not faults(each)
