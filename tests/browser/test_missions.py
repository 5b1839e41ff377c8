import pytest
from playwright.sync_api import expect

from tests.battles.missions.scenes import called, commented, fellow_quester, planned, recapped
from tests.browser import IN_A_BROWSER
from tests.browser.access import faults
from tests.factories import QuesterFactory

pytestmark = IN_A_BROWSER


def test_plan_a_mission_call_a_test_see_it_come_in_close_and_pay(cast, visit, dice):
    brick, _ = cast.quester, fellow_quester(cast)
    where = (cast.campaign.pk,)
    gm = visit(cast.gm, "missions:missions", *where, timezone_id="Asia/Kolkata", locale="en-GB")
    gm.get_by_role("link", name="Plan a mission").click()
    gm.get_by_label("Name of the mission").fill("Hall of Mirrors")
    gm.get_by_label("When").fill("2030-07-01T19:30")
    gm.get_by_label("Briefing").fill("# Orders\nBring rope.")
    gm.get_by_label("Secret notes").fill("The rope is a snake.")
    gm.get_by_role("button", name="Preview").click()
    expect(gm.get_by_role("heading", name="Orders")).to_be_visible()
    gm.get_by_role("button", name="Post the mission").click()
    expect(gm.locator(".banner")).to_contain_text("1 Jul 2030, 19:30")

    player = visit(cast.owner, gm.url, timezone_id="America/New_York", locale="en-GB")
    expect(player.locator(".banner")).to_contain_text("1 Jul 2030, 10:00")
    assert "snake" not in player.content()

    for page in (gm, player):
        page.get_by_role("link", name="Enter the room").click()
    gm.get_by_role("link", name="Test", exact=True).click()
    gm.get_by_label("Ability").select_option("athletics")
    gm.get_by_role("button", name="Raise the target").click()
    gm.get_by_role("button", name="Call for the roll").click()
    expect(gm.get_by_text("Waiting for 2")).to_be_visible()
    gm.get_by_label("Say or roll").fill("Half typed")

    dice.will_score((8, 3), (6, 1))
    player.get_by_role("button", name="With Double Jump: 8 dice").click()
    for page in (player, gm):
        expect(page.get_by_text("Passed, margin 1")).to_be_visible()
    expect(gm.get_by_label("Say or roll")).to_have_value("Half typed")
    expect(gm.get_by_label("Say or roll")).to_be_focused()
    gm.get_by_role("button", name="Roll for them: 6 dice").click()
    expect(gm.get_by_text("1 of 2 passed")).to_be_visible()

    gm.locator("#room-menu > summary").click()
    gm.get_by_role("link", name="Close and pay").click()
    gm.get_by_label("Coins").first.fill("30")
    share = gm.get_by_role("group", name="Brick")
    expect(share.get_by_label("Coins")).to_have_attribute("placeholder", "30")
    share.get_by_label("EXP").fill("4.5")
    found = gm.get_by_role("group", name="Loot 1")
    found.get_by_label("Item, weapon or badge").select_option(label="Beam Sword")
    found.get_by_label("Vega").uncheck()
    gm.get_by_role("button", name="More lines").click()
    expect(gm.get_by_role("group", name="Loot 6")).to_be_visible()
    gm.get_by_role("button", name="Close the mission and pay").click()
    expect(gm.get_by_text("+4 EXP · +30 coins")).to_be_visible()
    expect(gm.get_by_text("1 × Beam Sword")).to_have_count(1)

    player.goto(brick.get_absolute_url())
    for seen in ("4½", "40", "Beam Sword"):
        expect(player.get_by_text(seen, exact=True).first).to_be_visible()


def test_half_a_date_is_not_dropped_unnoticed(cast, visit):
    page = visit(cast.gm, "missions:plan", cast.campaign.pk)
    page.get_by_label("Name of the mission").fill("Hall of Mirrors")
    page.get_by_label("When").press_sequentially("0707")
    page.get_by_role("button", name="Post the mission").click()
    expect(page.get_by_label("When")).to_be_focused()
    assert not cast.campaign.missions.exists()


def test_a_lost_connection_shows_and_heals(cast, visit):
    page = visit(cast.owner, "missions:tests", cast.campaign.pk)
    page.context.set_offline(True)
    expect(page.get_by_text("The connection is lost")).to_be_visible()
    called(cast)
    page.context.set_offline(False)
    expect(page.get_by_role("button", name="Roll 6 dice")).to_be_visible()
    expect(page.get_by_text("The connection is lost")).to_be_hidden()


@pytest.mark.slow
@pytest.mark.parametrize("size", [4, 7])
def test_every_page_fits_a_phone_and_is_accessible(cast, visit, size):
    others = QuesterFactory.create_batch(size - 1, member=cast.fellow.member, name="W" * 80)
    briefing = "### Deep\n" + "| wide " * 30 + "|\n" + "|-" * 30 + "|"
    mission = planned(cast, *others, name="M" * 80, briefing=briefing, secret_notes="# Hush")
    recap = commented(cast, recapped(cast, mission, text=briefing)).recap
    called(cast, *others)
    subjects = {"mission": mission, "edit": mission, "close": mission, "recap": recap}
    everywhere = ["missions", "journal", "write_recap", "feed", "tests", "party", *subjects]

    for name in everywhere if size == 4 else ["party"]:
        page = visit(cast.gm, f"missions:{name}", subjects.get(name, cast.campaign).pk)
        assert not faults(page), name
        page.close()
