"""A double tap counts once, and quick taps that are meant all count."""

import pytest
from playwright.sync_api import expect

from battles.ticks.engine import commands
from tests.battles.ticks.fights import fighter, move
from tests.battles.ticks.table import Table
from tests.browser import IN_A_BROWSER
from tests.browser.fingers import double_tap, middle_of

pytestmark = IN_A_BROWSER
REFUSALS = {
    "blocked": "Object.defineProperty(window, 'sessionStorage', {get() { throw Error() }})",
    "full": "Storage.prototype.setItem = () => { throw Error() }",
}


def button(page, name):
    return page.get_by_role("button", name=name).first


def count_posts(page):
    page.evaluate("""() => {
        window.posts = 0;
        addEventListener("submit", () => posts++, true);
    }""")


@pytest.mark.parametrize(("gap_ms", "undone"), [(380, 1), (700, 2)])
def test_a_double_tap_on_undo_is_one_undo_though_a_poll_came_between(visit, cast, gap_ms, undone):
    table = Table(cast)
    page = visit(cast.gm, "battles:live", table.battle.pk, has_touch=True)
    count_posts(page)
    lines = page.locator(".entry.undone")
    double_tap(button(page, "Undo"), between=lambda: expect(lines).to_have_count(1), gap_ms=gap_ms)
    assert page.evaluate("posts") == undone
    expect(lines).to_have_count(undone)


def test_a_double_tap_that_ends_an_enemys_turn_leaves_the_next_enemy_its_own(visit, cast, dice):
    goomba = fighter("Goomba", "Enemies", enemy=True, moves=(move("Bonk", rate=0),))
    table = Table(cast, goomba, goomba, first="Goomba 1")
    table.send(commands.Override(tick=1, fighter=table["Goomba 2"].id))
    page = visit(cast.gm, "battles:live", table.battle.pk, has_touch=True)
    bonk = button(page, "Bonk")
    place = middle_of(bonk)
    count_posts(page)
    double_tap(bonk, between=lambda: expect(page.locator("#call")).to_contain_text("Goomba 2"))
    assert middle_of(bonk) == pytest.approx(place, abs=15)
    assert page.evaluate("posts") == 1


def test_the_second_tap_does_nothing_on_the_next_page(visit, cast):
    page = visit(cast.owner, "characters:build", cast.draft.pk, "stats", has_touch=True)

    def the_next_page_loads():
        page.wait_for_url("**/abilities/")
        count_posts(page)

    double_tap(button(page, "Next:"), between=the_next_page_loads)
    assert page.evaluate("posts") == 0
    button(page, "Next: moves").click()
    page.wait_for_url("**/moves/")


def test_the_second_tap_does_nothing_when_a_zoom_ends_under_the_finger(visit, cast):
    page = visit(cast.owner, "home:campaign", cast.campaign.pk, has_touch=True, is_mobile=True)
    zoom = page.context.new_cdp_session(page)
    page.clock.set_fixed_time(1_800_000_000)
    logo = middle_of(page.get_by_role("link", name="SSQ"))
    zoom.send("Emulation.setPageScaleFactor", {"pageScaleFactor": 3})
    page.touchscreen.tap(**logo)
    page.wait_for_url("/")
    page.evaluate("addEventListener('click', () => (window.isTapped = true))")
    page.touchscreen.tap(logo["x"] * 3, logo["y"] * 3)
    assert not page.evaluate("window.isTapped")
    page.touchscreen.tap(5, 400)
    assert page.evaluate("window.isTapped")


@pytest.mark.parametrize("refusal", REFUSALS.values(), ids=REFUSALS)
def test_a_double_tap_counts_once_in_a_browser_that_will_store_nothing(visit, cast, refusal):
    page = visit(cast.gm, "battles:live", Table(cast).battle.pk, has_touch=True)
    page.add_init_script(f"addEventListener('error', error => error.preventDefault()); {refusal}")
    page.reload()
    count_posts(page)
    is_undone = expect(page.locator(".entry.undone")).to_be_visible
    double_tap(button(page, "Undo"), between=is_undone)
    assert page.evaluate("posts") == 1


def test_a_double_tap_leaves_open_the_dialog_that_it_opened(visit, cast):
    page = visit(cast.gm, "battles:live", Table(cast, start=False).battle.pk, has_touch=True)
    is_open = expect(page.get_by_role("dialog")).to_be_visible
    double_tap(page.locator("#lobby").get_by_text("Add Questers"), between=is_open)
    is_open()


def test_replay_steps_and_the_stage_editor_count_every_tap(visit, cast):
    page = visit(cast.gm, "battles:replay", Table(cast).battle.pk, has_touch=True)
    moment = page.get_by_label("Moment", exact=True)
    moment.fill("1")
    double_tap(button(page, "Step"), gap_ms=250)
    expect(moment).to_have_value("3")

    page = visit(cast.gm, "arena:new_stage", cast.campaign.pk, has_touch=True)
    painted = expect(button(page, "J8: Platform")).to_be_visible
    double_tap(page.locator("[data-square=J8]"), between=painted, gap_ms=250)
    expect(button(page, "J8: Air")).to_be_visible()


def test_each_press_of_a_key_counts_but_holding_it_down_does_not(visit, cast):
    page = visit(cast.owner, "characters:sheet", cast.quester.pk)
    count_posts(page)
    button(page, "Will").focus()
    page.keyboard.press("Enter")
    for _ in range(3):
        page.keyboard.down("Enter")
    assert page.evaluate("posts") == 2


def test_a_form_waits_for_its_answer_and_works_again_if_the_page_stays(visit, cast):
    page = visit(cast.owner, "home:start")
    page.clock.install()
    posts = []
    # To the page, an answer with no content is like a download, or like none so far.
    page.route(page.url, lambda route: (posts.append(route), route.fulfill(status=204)))

    def send():
        page.get_by_label("Name").press("Enter")
        page.evaluate("fetch('/healthz')")  # which is answered after whatever was sent
        return len(posts)

    assert [send(), send()] == [1, 1]
    page.clock.fast_forward(10_000)
    assert [send(), send()] == [2, 2]
    page.evaluate("dispatchEvent(new PageTransitionEvent('pageshow', {persisted: true}))")  # Back
    assert send() == 3
