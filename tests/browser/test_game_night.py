"""From an invitation to a knock-out, with the GM, a player and a spectator each in a browser."""

import re

from playwright.sync_api import expect

from tests.battles.missions.scenes import planned
from tests.browser import DESKTOP, IN_A_BROWSER
from tests.factories import PASSWORD

pytestmark = IN_A_BROWSER


def press(page, name):
    page.get_by_role("button", name=name).or_(page.get_by_role("link", name=name)).first.click()


def build_a_quester(player):
    press(player, "Build my Quester")
    press(player, "From scratch")
    player.get_by_label("Your Quester’s name").fill("カービィ")
    press(player, "Next: stats")
    player.get_by_label("Points in HP").fill("25")
    expect(player.locator("#hud")).to_contain_text("146")
    press(player, "Next: abilities")
    for ability in ("Melee attack", "Defense"):
        player.get_by_label(ability, exact=True).fill("7")
    for ability in ("Athletics", "Hide", "Initiative", "Pilot", "Will"):
        player.get_by_label(f"Favored: {ability}").check()
    press(player, "Next: moves")
    player.get_by_label("Name").first.fill("Hammer Flip")
    player.get_by_label("What does it look like?").first.fill("A flaming mallet")
    press(player, "Next: review")
    expect(player.get_by_text("32 ability points left")).to_be_visible()
    press(player, "Finish my Quester")
    expect(player.get_by_text("カービィ is ready to fight!")).to_be_visible()


def test_from_invitation_to_knock_out(visit, cast, dice):
    gm = visit(cast.gm, "home:campaign", cast.campaign.pk, size=DESKTOP)
    player = visit(None, gm.get_by_label("Invitation link").input_value())
    player.get_by_label("Your name").fill("Newcomer")
    player.get_by_label("Password", exact=True).fill(PASSWORD)
    player.get_by_label("Password again").fill(PASSWORD)
    press(player, "Join the campaign")
    build_a_quester(player)

    gm.reload()
    gm.get_by_role("link", name="Hammer Flip", exact=True).click()
    press(gm, "Heavy Melee")
    gm.get_by_role("button", name="Approve").click()
    press(gm, "Back to the campaign")
    press(gm, "New battle")
    press(gm, "Set up the battle")
    gm.locator("#lobby").get_by_text("Add enemies").click()
    gm.get_by_label("From the bestiary").select_option(label="Dust Bunny, 15 HP: Fodder")
    press(gm, "Add to the battle")
    gm.locator("#battle-menu summary").click()
    press(gm, "Settings and spectator link")
    spectator = visit(None, gm.get_by_label("Spectator link").input_value())
    press(gm, "Close")

    player.goto(cast.campaign.get_absolute_url())
    dice.will_score((3, 0), (1, 2))
    press(gm, "Call for Initiative")
    press(player, "Go to the battle")  # its banner comes without a reload
    press(player, "Roll Initiative")
    expect(player).to_have_title(re.compile("^▶ Your turn, カービィ!"))
    expect(spectator.locator("#call")).to_have_text("カービィ’s turn")

    dice.will_score((7, 3), (2, 1))
    player.get_by_label("Describe your next action").fill("Poyo!")
    press(player, "Hammer Flip")
    for page in (gm, player, spectator):
        expect(page.locator("#log")).to_contain_text("Hammer Flip hits Dust Bunny for 16.")
        expect(page.locator("#log")).to_contain_text("Poyo!")
        expect(page.locator("#log")).to_contain_text("Dust Bunny is knocked out!")
        expect(page.locator("#call")).to_have_text("Victory to Questers!")
    expect(player).not_to_have_title(re.compile("Your turn"))


def test_a_mission_pays_for_a_level_and_a_badge_that_show_on_the_sheet(visit, cast):
    gm = visit(cast.gm, planned(cast).get_absolute_url())
    gm.get_by_text("Manage", exact=True).click()
    press(gm, "Close")
    gm.get_by_role("button", name=re.compile("pay", re.IGNORECASE)).click()
    expect(gm.get_by_text("25 coins").first).to_be_visible()

    player = visit(cast.owner, cast.quester.get_absolute_url())
    athletics = player.locator(".ability", has_text="Athletics")
    expect(player.locator(".stat", has_text="Coins").locator("b")).to_have_text("35")
    expect(athletics.locator("b").first).to_have_text("6")
    press(player, "Spend EXP")
    player.get_by_role("button", name=re.compile("Athletics")).first.click()
    player.goto(f"/campaigns/{cast.campaign.pk}/shop/")
    player.get_by_role("button", name=re.compile("Buy.*Wall Jumper")).click()
    expect(player.locator(".purse")).to_contain_text("2/5")
    player.goto(cast.quester.get_absolute_url())
    expect(athletics.locator("b").first).to_have_text("7+1")
    expect(athletics).to_contain_text("+1 Wall Jumper")
    expect(player.locator(".stat", has_text="Tokens").first.locator("b")).to_have_text("3")
