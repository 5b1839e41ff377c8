import pytest
from playwright.sync_api import expect

from tests.browser import IN_A_BROWSER
from tests.characters.books import SHEETS, write

pytestmark = [*IN_A_BROWSER, pytest.mark.slow]


def test_a_player_levels_an_ability_with_exp_and_takes_it_back(cast, visit):
    write(cast.quester, exp=5)
    page = visit(cast.owner, "characters:sheet", cast.quester.pk)
    page.get_by_role("link", name="Spend EXP").click()
    offer = page.locator(".offer", has_text="Search")
    expect(offer).to_contain_text("4 → 5")
    offer.get_by_role("button", name="4 EXP").click()

    expect(page.get_by_text("Raised Search from 4 to 5.")).to_be_in_viewport()
    expect(page.locator("#exp-left")).to_have_text("1")
    expect(offer).to_be_in_viewport()
    expect(offer.get_by_role("button")).to_be_disabled()
    page.get_by_role("link", name="Brick").click()
    expect(page.get_by_role("button", name="Search")).to_have_text("Search 5")

    page.get_by_role("link", name="History").first.click()
    page.get_by_role("link", name="Take back").click()
    page.get_by_role("button", name="Take it back").click()
    page.get_by_role("link", name="Brick").click()
    expect(page.get_by_role("button", name="Search")).to_have_text("Search 4")


def test_a_player_uploads_a_notepad_sheet_and_plays_it(cast, visit):
    page = visit(cast.owner, "characters:new", cast.campaign.pk)
    page.get_by_role("link", name="Import it").click()
    page.get_by_label("Or a file").set_input_files(SHEETS / "typed.txt")
    page.get_by_role("button", name="Read the sheet").click()
    page.get_by_role("button", name="Create this Quester").click()
    expect(page.get_by_text("Renée Sprocket is ready to fight!")).to_be_visible()
