from random import Random

import pytest
from playwright.sync_api import expect

from battles.arena.engine import commands
from battles.arena.engine.dungeoneers import Role
from battles.arena.engine.ready_made import in_costume
from battles.arena.engine.roster import MOST_ON_A_TEAM
from battles.arena.engine.squares import square
from tests.battles.arena.matches import Match, let_time_pass, proposed
from tests.browser import DESKTOP, IN_A_BROWSER
from tests.browser.access import faults

pytestmark = IN_A_BROWSER

WATCH_ANIMATIONS = """() => {
    const animate = Element.prototype.animate;
    window.stops = [];
    Element.prototype.animate = function (frames, time) {
        stops.push(frames.at(-1).transform);
        return animate.call(this, frames, time);
    };
}"""


def tap(page, name):
    point = page.locator("#stage > svg").evaluate(
        """(svg, [x, y]) => {
            svg.scrollIntoView({block: "center"});
            return new DOMPoint(x, y).matrixTransform(svg.getScreenCTM()).toJSON();
        }""",
        list(square(name)),
    )
    page.touchscreen.tap(point["x"], point["y"])


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def test_two_people_and_their_computer_allies_play_a_round_and_one_ends_in_a_pit(cast, visit, dice):
    match = Match(cast, start=False)
    match.seat("Mother Ladle", 0)
    match.seat("Tallow", 1)
    match.send(commands.Start(), 6, 1, 15, 16, 4)  # Magpie is first, on E13; then Bollard
    match.send(commands.ChangeHp(match["Magpie"].id, -8))
    phone = visit(cast.owner, "battles:live", match.pk, has_touch=True)
    desk = visit(cast.fellow, "battles:live", match.pk, size=DESKTOP)

    # By keyboard, Magpie flies down to the end of a platform.
    desk.locator("#stage").focus()
    for key in ("ArrowDown", "ArrowDown", "ArrowDown"):
        desk.keyboard.press(key)
    expect(desk.locator("#under-cursor")).to_have_text("H13, air, in reach")
    desk.keyboard.press("ArrowLeft")
    desk.keyboard.press("Enter")
    expect(desk.get_by_role("button", name="Move to H12")).to_be_focused()
    desk.keyboard.press("Enter")
    expect(phone.locator("#board-in-words")).to_contain_text("Magpie (Blue) is on H12")
    dice.will_roll(3)  # Bollard spawns on B11
    press(desk, "End turn")

    # By touch, Bollard drops beside Magpie and heaves.
    expect(phone.locator("#call")).to_contain_text("Your turn: Bollard")
    match.put("Bollard", "D9")
    expect(phone.locator("#board-in-words")).to_contain_text("Bollard (Red) is on D9")
    tap(phone, "G8")
    expect(phone.locator("#forecast")).to_contain_text("a fall to L8, for 2d10 damage")
    tap(phone, "H11")
    press(phone, "Move to H11")
    expect(phone.locator("#board-in-words")).to_contain_text("Bollard (Red) is on H11")
    tap(phone, "H12")
    expect(phone.locator("#forecast")).to_contain_text("Magpie: 60% to hit")
    expect(phone.locator("#forecast")).to_contain_text("H15, then a fall into the pit")
    assert phone.evaluate("document.documentElement.scrollWidth") == 360
    assert not faults(phone)
    dice.will_roll(15, 4, 3)  # a hit, its damage, and a failure to hang on
    press(phone, "Heave To: Magpie")
    expect(desk.locator("#log")).to_contain_text("Magpie is pushed 3 squares, to H15")
    desk.evaluate(WATCH_ANIMATIONS)
    press(phone, "End turn")
    expect(desk.locator("#log")).to_contain_text("Magpie falls into the pit: 100 damage")
    expect(phone.locator("#scoreboard")).to_contain_text("Blue 1")
    assert "translate(15px, 13px)" in desk.evaluate("stops")

    while let_time_pass():
        pass
    expect(desk.locator("#scoreboard")).to_contain_text("Round 2/12")
    expect(desk.locator("#call")).to_contain_text("Your turn: Magpie")
    expect(desk.locator("#log")).to_contain_text("Tallow’s turn")


def test_the_gm_paints_a_stage(cast, visit):
    page = visit(cast.gm, "arena:new_stage", cast.campaign.pk)
    box = page.get_by_role("button", name="L3: Platform").bounding_box()
    assert min(box["width"], box["height"]) >= 24
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    expect(page.get_by_role("button", name="A1: Air")).to_be_disabled()
    press(page, "L3: Platform")
    press(page, "Save the stage")
    expect(page.get_by_text("has a gap at L3")).to_be_visible()
    press(page, "L3: Air")
    press(page, "J8: Air")
    press(page, "Save the stage")
    expect(page.get_by_text("is saved")).to_be_visible()
    assert square("J8") in cast.campaign.stages.get().stage.platforms


def test_the_clock_ticks_on_the_big_screen(cast, visit):
    page = visit(None, "watch:screen", Match(cast).battle.spectator_token, size=DESKTOP)
    clock = page.get_by_role("timer")
    expect(clock).to_contain_text("59:")
    expect(clock).not_to_have_text(clock.inner_text())


def test_on_a_phone_your_turn_covers_neither_the_chat_box_nor_the_score(cast, visit):
    page = visit(cast.owner, "battles:live", Match(cast).pk)
    expect(page.locator("#squares")).to_have_css("font-size", "16px")
    page.evaluate("scrollTo(0, document.body.scrollHeight)")
    expect(page.locator("#beacon")).to_be_visible()
    beacon, score, chat = (
        page.locator(part).bounding_box() for part in ("#beacon", "#scoreboard", "#chat")
    )
    assert beacon["y"] + beacon["height"] <= score["y"] < chat["y"]


def test_the_stage_stays_put_as_actions_are_spent(cast, visit):
    match = Match(cast)
    page = visit(cast.owner, "battles:live", match.pk)
    start = page.locator("#stage").bounding_box()
    for deed, aim, left in [("action-point", "", 4), ("move", "H4", 3), ("move", "H5", 2)]:
        match.do(cast.owner, "act", deed=deed, aim=aim)
        expect(page.locator(".left .tag")).to_have_count(left)
        assert page.locator("#stage").bounding_box() == start


@pytest.mark.parametrize("each_side", [1, MOST_ON_A_TEAM])
def test_the_big_screen_fills_a_tv_without_scrolling(cast, visit, each_side):
    match = Match(cast, start=False)
    for team in [0, 1] * (each_side - 1):
        match.seat("Mother Ladle", team)
    match.send(commands.Start(), dice=Random(1))
    page = visit(None, "watch:screen", match.battle.spectator_token)
    expect(page.locator(".fighter")).to_have_count(2 * each_side)
    for width, height in [(1920, 1080), (1280, 720)]:
        page.set_viewport_size({"width": width, "height": height})
        assert page.evaluate("document.documentElement.scrollHeight") == height
        assert page.locator("#stage > svg").bounding_box()["height"] > 0.7 * height
        for part in page.locator(".fighter .figure, .fighter .health, #latest").all():
            expect(part).to_be_in_viewport(ratio=0.99)
    assert not faults(page)


def test_a_long_name_leaves_room_for_its_results_on_a_phone(cast, visit):
    match = Match(cast)
    match.send(commands.Join(in_costume(Role.LEADER, "Antidisestablishmentarian", "", []), 0))
    page = visit(cast.owner, "battles:results", match.pk)
    card, table = (page.locator(x).first.bounding_box() for x in (".seats .card", ".seats table"))
    assert table["x"] + table["width"] < card["x"] + card["width"] < 360


def test_on_a_phone_a_dungeoneers_figures_share_one_row(cast, visit):
    page = visit(cast.owner, "arena:home", cast.campaign.pk)
    rows = "lists => lists.map(list => new Set([...list.children].map(x => x.offsetTop)).size)"
    assert page.locator(".figures").evaluate_all(rows) == [1] * 8


def test_withdrawing_a_request_asks_first(cast, visit):
    page = visit(cast.owner, "arena:dungeoneer", proposed(cast).pk)
    asked = []
    page.once("dialog", lambda dialog: (asked.append(dialog.message), dialog.dismiss()))
    press(page, "Withdraw the request")
    assert "Withdraw this request?" in asked[0]
    assert cast.campaign.dungeoneers.get().is_waiting


def test_a_bad_square_stays_in_its_form(cast, visit):
    match = Match(cast)
    page = visit(cast.gm, "battles:live", match.pk)
    page.locator("#battle-menu summary").click()
    page.get_by_role("link", name="Place items or terrain").click()
    page.get_by_label("Square", exact=True).fill("Z99")
    press(page, "Place the item")
    expect(page.locator("#dialog")).to_contain_text("“Z99” is not a square")
    expect(page.get_by_label("Square", exact=True)).to_have_value("Z99")

    alone = visit(cast.gm, "battles:dialog", match.pk, "place", java_script_enabled=False)
    box = alone.get_by_label("Square", exact=True)
    box.fill("Z99")
    press(alone, "Place the item")
    expect(box).to_have_value("Z99")
    box.fill("h5")
    press(alone, "Place the item")
    expect(alone.locator("#log")).to_contain_text("puts a Home Run Bat on H5")


@pytest.mark.slow
@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_arenas_pages_are_accessible_and_fit_a_phone(cast, visit, scheme):
    lobby, here = Match(cast, start=False), cast.campaign.pk
    pages = [
        ("battles:live", lobby.pk),
        ("battles:results", lobby.pk),
        ("arena:home", here),
        ("arena:new_dungeoneer", here),
        ("arena:dungeoneer", proposed(cast).pk),
        ("arena:new_stage", here),
        ("arena:rules",),
    ]
    for route, *args in pages:
        page = visit(cast.gm, route, *args, color_scheme=scheme)
        assert not faults(page), route
        page.close()


def test_the_big_screen_follows_a_rematch(visit, cast):
    match = Match(cast)
    match.send(commands.CallOff())
    screen = visit(None, "watch:screen", match.battle.spectator_token, size=DESKTOP)
    cast.owner.post("arena:rematch", match.pk)
    expect(screen.locator(".screen h1")).to_contain_text("Showdown: the rematch", timeout=15_000)
