from playwright.sync_api import expect

from tests.battles.ticks.table import Table


def test_an_open_page_follows_a_rename_and_learns_of_a_deletion(cast, visit):
    battle = Table(cast).battle
    player = visit(cast.owner, "battles:live", battle.pk)
    gm = visit(cast.gm, "battles:list", cast.campaign.pk)

    gm.get_by_label("Manage Duel").click()
    gm.get_by_role("link", name="Rename").click()
    gm.get_by_label("Name").fill("Brawl")
    gm.get_by_role("button", name="Rename it").click()
    expect(player).to_have_title("▶ Your turn, Brick! · Brawl · Super Smash Quest")

    gm.locator("#battle-menu summary").click()
    gm.get_by_role("link", name="Rename, copy or delete").click()
    gm.get_by_role("link", name="Delete…").click()
    gm.get_by_role("button", name="Delete the battle for good").click()
    expect(gm.get_by_text("Brawl is deleted.")).to_be_visible()
    expect(player.get_by_text("The battle that you were in has been deleted.")).to_be_visible()
