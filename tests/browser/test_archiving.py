"""Pages that are open when their campaign is archived or deleted."""

from playwright.sync_api import expect

from ssq_site.home import archiving
from tests.battles.rooms.night import Night
from tests.battles.ticks.table import Table


def test_a_room_keeps_what_was_typed_until_the_campaign_is_back(cast, visit):
    night = Night(cast)
    page = visit(cast.owner, night.room.get_absolute_url())
    box, send = page.get_by_label("Say or roll something"), page.get_by_role("button", name="Send")
    box.fill("Anyone here?")
    archiving.archive(cast.gm.member)
    send.click()
    expect(page.locator("#trouble")).to_contain_text("Subspace is archived")
    expect(box).to_have_value("Anyone here?")
    page.get_by_role("button", name="OK").click()

    gm = visit(cast.gm, night.room.get_absolute_url())
    expect(gm.get_by_label("Say or roll something")).to_be_hidden()
    gm.get_by_role("button", name="Bring it back").click()
    expect(gm.get_by_text("Subspace is back in play.")).to_be_visible()
    send.click()
    expect(page.locator("#posts")).to_contain_text("Anyone here?")


def test_a_battle_says_why_it_pauses_and_goes_when_it_is_deleted(cast, visit):
    table = Table(cast)
    page = visit(cast.owner, "battles:live", table.battle.pk)
    archiving.archive(cast.gm.member)
    expect(page.locator("#log")).to_contain_text("Archiving the campaign pauses the battle.")
    archiving.bring_back(cast.gm.member)
    expect(page.locator("#call")).to_contain_text("Your turn")
    archiving.delete(cast.gm.member)
    expect(page.get_by_role("heading", name="Off the stage!")).to_be_visible()
