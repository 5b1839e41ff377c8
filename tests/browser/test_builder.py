from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser import IN_A_BROWSER
from tests.browser.access import faults
from tests.factories import fresh

pytestmark = IN_A_BROWSER


def points_left(page):
    return page.locator("#hud dd").first


def test_the_stepper_goes_to_7_refuses_8_and_gives_everything_back(visit, cast):
    page = visit(cast.owner, "characters:build", cast.draft.pk, "abilities")
    page.get_by_label("Raise Will").click(click_count=6)
    expect(points_left(page)).to_have_text("41")
    page.get_by_label("Raise Will").click()
    expect(page.get_by_text("Will cannot start above 7.")).to_be_visible()
    page.get_by_label("Lower Will").click(click_count=6)
    expect(points_left(page)).to_have_text("50")


def test_a_delayed_preview_never_replaces_newer_input(visit, cast):
    page = visit(cast.owner, "characters:build", cast.draft.pk, "abilities")
    held = []
    page.route("**/build/abilities/", held.append, times=1)
    melee = page.get_by_label("Melee attack", exact=True)
    with page.expect_request("**/build/abilities/"):
        melee.fill("3")
    melee.fill("6")
    page.wait_for_timeout(2000)
    held[0].continue_()
    expect(points_left(page)).to_have_text("43")
    expect(melee).to_have_value("6")
    expect(melee).to_be_focused()


def test_a_draft_survives_leaving_in_the_middle_of_a_word(visit, cast):
    page = visit(cast.owner, "characters:build", cast.draft.pk, "who")
    other = page.context.new_page()
    page.get_by_label("Who are they?").fill("Unfinis")
    page.goto("about:blank")
    for _ in range(50):
        if fresh(cast.draft).bio:
            break
        other.wait_for_timeout(100)
    assert fresh(cast.draft).bio == "Unfinis"


def test_a_stale_tab_says_so_and_can_keep_its_own_text(visit, cast):
    first, second = (visit(cast.owner, "characters:build", cast.draft.pk, "who") for _ in range(2))
    first.get_by_label("Who are they?").fill("One")
    expect(first.locator("#saved")).to_have_text("Saved")
    second.get_by_label("Who are they?").fill("Two")
    expect(second.get_by_text("changed in another tab")).to_be_visible()
    assert fresh(cast.draft).bio == "One"
    with second.expect_navigation():
        second.get_by_role("button", name="Keep what I typed here").click()
    assert fresh(cast.draft).bio == "Two"


def test_tapping_an_ability_rolls_it_each_time(visit, cast, dice):
    page = visit(cast.owner, "characters:sheet", cast.quester.pk)
    for successes in (3, 2):
        dice.will_score((4, successes))
        page.get_by_role("button", name="Will").click()
        expect(page.locator("#rolled")).to_contain_text(f"{successes} successes")


def test_a_portrait_can_be_changed_and_removed(visit, cast, tmp_path):
    page, card = visit(cast.owner, "characters:build", cast.draft.pk, "who"), "#portrait"
    shown = ""
    for colour in ("red", "blue"):
        Image.new("RGB", (40, 40), colour).save(tmp_path / f"{colour}.png")
        page.get_by_label("Portrait").set_input_files(tmp_path / f"{colour}.png")
        expect(page.locator(f"{card} img")).not_to_have_attribute("src", shown)
        shown = page.locator(f"{card} img").get_attribute("src")
    page.get_by_role("button", name="Remove the portrait").click()
    expect(page.locator(f"{card} img")).to_have_count(0)
    expect(page.locator(card)).to_have_count(1)


def test_a_portrait_upload_has_a_longer_timeout_than_other_requests(visit, cast, tmp_path):
    page = visit(cast.owner, "characters:build", cast.draft.pk, "who")
    page.evaluate("on('htmx:beforeSend', '#portrait', (_, event) => (xhr = event.detail.xhr))")
    Image.new("RGB", (40, 40)).save(tmp_path / "portrait.png")
    page.get_by_label("Portrait").set_input_files(tmp_path / "portrait.png")
    expect(page.get_by_role("button", name="Remove the portrait")).to_be_visible()
    assert page.evaluate("xhr.timeout") == 60 * 60 * 1000


def test_plus_stops_at_the_budget_however_fast_it_is_tapped(visit, cast):
    page = visit(cast.owner, "characters:build", cast.draft.pk, "stats")
    page.get_by_label("Points in HP").fill("22")
    page.get_by_label("Raise BP").click(click_count=5)
    expect(page.get_by_label("Points in BP")).to_have_value("3")
    expect(points_left(page)).to_have_text("0")
    page.get_by_label("Raise BP").click()
    expect(page.get_by_text("Not enough points are left.")).to_be_visible()


def test_parts_are_picked_by_keyboard_and_the_preview_is_what_gets_saved(visit, cast):
    page = visit(cast.owner, "characters:build", cast.quester.pk, "who")
    page.get_by_role("radio", name="Outfit").focus()
    for key in ("ArrowRight", "Tab", "ArrowRight"):
        page.keyboard.press(key)
    expect(page.get_by_role("radio", name="Long ears")).to_be_checked()
    page.get_by_role("radio", name="Teal").check()
    expect(page.locator(".mirror img")).to_have_attribute("src", "/figures/teal/3261011.svg")
    page.get_by_role("button", name="Done").click()
    expect(page.locator(".hero .figure")).to_have_attribute("src", "/figures/teal/3261011.svg")


def test_shuffling_redraws_the_fighter_and_saves_it(visit, cast):
    page = visit(cast.owner, "characters:build", cast.quester.pk, "who")
    page.get_by_role("button", name="Shuffle").click()
    expect(page.locator("#saved")).to_have_text("Saved")
    code = fresh(cast.quester).figure
    assert code != cast.quester.figure
    expect(page.locator(".mirror img")).to_have_attribute("src", f"/figures/red/{code}.svg")


def test_parts_can_be_picked_without_scripts(visit, cast):
    page = visit(cast.owner, "characters:build", cast.quester.pk, "who", java_script_enabled=False)
    page.get_by_role("radio", name="In hand").check()
    page.get_by_role("radio", name="Frying pan").check()
    page.get_by_role("button", name="Done").click()
    expect(page.locator(".hero .figure")).to_have_attribute("src", "/figures/red/3161611.svg")


def test_the_preview_of_a_framed_portrait_is_what_is_kept(visit, cast, tmp_path):
    standing = Image.new("RGB", (200, 600), "blue")
    standing.paste("red", (0, 0, 200, 200))
    standing.save(tmp_path / "standing.png")
    page = visit(cast.owner, "characters:build", cast.quester.pk, "who")
    canvas = page.get_by_role("img", name="What is kept")

    def corner_after(change):
        with page.expect_response("**/portrait/"):
            change()
        shown = canvas.evaluate("c => [...c.getContext('2d').getImageData(9, 9, 1, 1).data]")
        kept = Image.open(BytesIO(fresh(cast.quester).portrait.webp)).convert("RGBA")
        assert not shown[3] or kept.getpixel((9, 9)) == pytest.approx(shown, abs=6)
        assert kept.getpixel((9, 9))[3] == shown[3]
        return shown

    def drag_up():
        canvas.hover()
        page.mouse.down()
        box = canvas.bounding_box()
        page.mouse.move(box["x"] + 90, box["y"] - 150, steps=3)
        page.mouse.up()

    file = page.get_by_label("Portrait")
    assert corner_after(lambda: file.set_input_files(tmp_path / "standing.png")) == [255, 0, 0, 255]
    assert not faults(page)
    assert corner_after(drag_up) == [0, 0, 255, 255]
    assert corner_after(page.get_by_label("Keep all of it").check) == [0, 0, 0, 0]


def test_a_file_that_is_no_picture_is_refused_in_words(visit, cast, tmp_path):
    (tmp_path / "notes.png").write_text("Not a picture")
    page = visit(cast.owner, "characters:build", cast.quester.pk, "who")
    page.get_by_label("Portrait").set_input_files(tmp_path / "notes.png")
    expect(page.get_by_text("That file is not a picture")).to_be_visible()
    expect(page.get_by_label("Zoom")).to_be_hidden()
