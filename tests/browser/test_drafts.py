"""A long text is not lost: not by leaving, nor by a refusal, nor by an expired session."""

import pytest
from django.contrib.sessions.models import Session
from django.urls import reverse
from playwright.sync_api import expect

from tests.battles.missions.scenes import recapped
from tests.battles.rooms.night import Night
from tests.battles.ticks.stage_forms import made
from tests.battles.ticks.table import Table
from tests.browser import IN_A_BROWSER
from tests.factories import PASSWORD

pytestmark = [*IN_A_BROWSER, pytest.mark.slow]
STORY = "We broke the mirrors.\n\n<b>All</b> of them & more."


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def story(page):
    return page.get_by_label("What happened?")


def come_back(page, address=None):
    address = address or page.url
    page.goto(reverse("characters:odds"))
    page.goto(address)


def drafts(page):
    page.wait_for_load_state()
    return page.evaluate("localStorage.length")


def sign_in(page, name):
    page.get_by_label("Name").fill(name)
    page.get_by_label("Password").fill(PASSWORD)
    press(page, "Sign in")


def in_another_tab(page, *, sign_in_as=None):
    """Signs out, and perhaps in again."""
    other = page.context.new_page()
    other.goto(reverse("accounts:account"))
    press(other, "Sign out")
    other.get_by_role("link", name="Sign in").first.click()
    if sign_in_as:
        sign_in(other, sign_in_as)
        expect(other.get_by_role("link", name=sign_in_as, exact=True)).to_be_visible()


@pytest.fixture
def write(cast):
    return reverse("missions:write_recap", args=[cast.campaign.pk])


def test_a_draft_outlasts_leaving_and_a_refusal_and_goes_when_it_is_saved(visit, cast, write):
    page = visit(cast.gm, write)
    story(page).fill(STORY)
    come_back(page)
    expect(story(page)).to_have_value(STORY)
    press(page, "Post to the journal")
    expect(page.get_by_text("This field is required.")).to_be_visible()
    come_back(page)
    expect(page.get_by_text("Your draft is back.")).to_be_visible()
    page.get_by_label("Title").fill("Bad luck")
    press(page, "Post to the journal")
    expect(page.get_by_role("heading", name="Bad luck")).to_be_visible()
    assert drafts(page) == 0


def test_a_draft_can_be_discarded(visit, cast):
    page = visit(cast.gm, "missions:edit_recap", recapped(cast, text="As saved.").pk)
    story(page).fill(STORY)
    come_back(page)
    press(page, "Discard it")
    expect(story(page)).to_have_value("As saved.")
    assert drafts(page) == 0


def test_newer_saved_text_stays_until_the_draft_is_asked_for(visit, cast):
    recap = recapped(cast)
    page = visit(cast.gm, "missions:edit_recap", recap.pk)
    story(page).fill(STORY)
    cast.campaign.recaps.update(text="A co-GM’s words.")
    come_back(page)
    expect(page.get_by_text("has changed since you wrote it")).to_be_visible()
    expect(story(page)).to_have_value("A co-GM’s words.")
    press(page, "Use my draft instead")
    expect(story(page)).to_have_value(STORY)


def test_saving_one_form_keeps_the_draft_of_another_on_its_page(visit, cast):
    page = visit(cast.gm, "campaigns:edit", cast.campaign.pk)
    page.locator("[name=pitch]").fill(STORY)
    press(page, "Save the house rules")
    expect(page.get_by_text("The house rules are saved.")).to_be_in_viewport()
    expect(page.locator("[name=pitch]")).to_have_value(STORY)


def test_a_draft_outlasts_an_expired_session_and_is_not_offered_to_another_account(visit, cast):
    page = visit(cast.owner, recapped(cast).get_absolute_url())
    address, box = page.url, page.get_by_label("Add a comment")
    box.fill(STORY)
    for name, expected_text in [(cast.fellow.user.name, ""), ("Owner", STORY)]:
        Session.objects.all().delete()
        page.goto(address)
        sign_in(page, name)
        page.wait_for_url(address)
        page.evaluate("new Promise(setTimeout)")  # htmx starts a moment after the page
        assert box.input_value() == expected_text


def test_signing_out_deletes_drafts_and_unsent_messages(visit, cast, write):
    page = visit(cast.gm, Night(cast).room.get_absolute_url())
    page.get_by_label("Say or roll something").fill("/w Owner the key is fake")
    page.goto(write)
    story(page).fill(STORY)
    assert drafts(page) == 2
    page.evaluate("localStorage.setItem('demo-draft 1-1 /', '{}')")
    in_another_tab(page)
    assert page.evaluate("Object.keys(localStorage)") == ["demo-draft 1-1 /"]


def test_the_demo_and_the_real_site_do_not_share_a_rooms_draft(visit, cast, settings):
    page = visit(cast.gm, Night(cast).room.get_absolute_url())
    box = page.get_by_label("Say or roll something")
    box.fill("/w Owner the key is fake")
    for is_demo, expected_text in [(True, ""), (False, "/w Owner the key is fake")]:
        settings.DEMO = is_demo
        page.reload()
        assert box.input_value() == expected_text


def test_the_builder_which_saves_itself_keeps_no_draft(visit, cast):
    page = visit(cast.owner, "characters:build", cast.draft.pk, "who")
    page.get_by_label("Who are they?").fill(STORY)
    expect(page.locator("#saved")).to_have_text("Saved")
    assert drafts(page) == 0


@pytest.mark.parametrize("scripts", [True, False], ids=["with scripts", "without scripts"])
@pytest.mark.parametrize("name", ["The GM", None], ids=["signed in again", "signed out"])
def test_a_form_outlasts_what_another_tab_does(visit, cast, write, scripts, name):
    page = visit(cast.gm, write, java_script_enabled=scripts)
    page.get_by_label("Title").fill("Bad luck")
    story(page).fill(STORY)
    in_another_tab(page, sign_in_as=name)
    press(page, "Post to the journal")
    if not name:
        expect(page.get_by_text("You were signed out")).to_be_visible()
        sign_in(page, "Nobody")
        expect(page.get_by_text("do not match")).to_be_visible()
        sign_in(page, "The GM")
    if not (name and scripts):
        expect(page.get_by_label("Text")).to_have_value(STORY)
        press(page, "Send it again")
    expect(page.get_by_role("heading", name="Bad luck")).to_be_visible()
    assert cast.campaign.recaps.get().text == STORY
    assert drafts(page) == 0


def test_a_line_sent_to_a_battle_while_signed_out_is_held_too(visit, cast):
    page = visit(cast.owner, "battles:live", Table(cast).battle.pk)
    page.route("**/poll/**", lambda route: route.abort())  # which would find out first
    page.get_by_label("Say or roll something").fill("Wait for me!")
    in_another_tab(page)
    press(page, "Send")
    expect(page.get_by_text("You were signed out")).to_be_visible()
    page.unroute("**/poll/**")
    sign_in(page, "Owner")
    press(page, "Send it again")
    expect(page.get_by_role("log")).to_contain_text("Wait for me!")


@pytest.mark.parametrize("game", ["arena", "ticks"])
def test_stage_editors_draft_keeps_its_name(visit, cast, game):
    if game == "arena":
        page = visit(cast.gm, "arena:new_stage", cast.campaign.pk)
        page.locator("#editor button:enabled").first.click()
    else:
        page = visit(cast.gm, "ticks:hazard", made(cast).pk, 0)
        page.get_by_label("Warning").fill("Creak.")
    name = page.get_by_label("Name", exact=True).first
    initial_name = name.input_value()
    name.fill("Sky Bridge")
    come_back(page)
    expect(name).to_have_value("Sky Bridge")
    press(page, "Discard it")
    expect(name).to_have_value(initial_name)
    assert drafts(page) == 0
