import re

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from django.utils import timezone
from playwright.sync_api import expect

from ssq_site.live.models import Presence
from tests.battles.rooms.night import Night, png, someone
from tests.battles.ticks.fights import fighter
from tests.battles.ticks.table import Table
from tests.browser import DESKTOP, IN_A_BROWSER
from tests.browser.access import faults, faults_in_every_look

pytestmark = IN_A_BROWSER


@pytest.fixture
def night(cast, dice):
    return Night(cast)


def box(page):
    return page.locator("[name=text]").first


def say(page, words):
    box(page).fill(words)
    page.get_by_role("button", name="Send").click()
    expect(box(page)).to_have_value("")


def talk(page):
    return page.locator("#posts")


def tap(page, name, role="button"):
    page.get_by_role(role, name=name).first.click()


@pytest.mark.slow
def test_a_whole_night_without_the_sites_menus(cast, night, visit, dice):
    weakling = fighter("Goomba", "Enemies", enemy=True, hp=1, lives=1)
    party = [night.brick, night.vega]
    table = Table(cast, weakling, party=party, mission=night.mission, start=False)
    gate, hall = night.scene(), night.scene("The hall")
    parts = {
        "picture": night.part(gate, "picture", picture=png(), text="An iron gate"),
        "test": night.part(gate, "test", ability="athletics", target=2, manner="hidden"),
        "trap": night.part(gate, "trap", text="Spikes!", damage=30),
        "battle": night.part(gate, "battle", battle=table.battle.pk),
        "words": night.part(hall, "words", text="The hall is empty."),
    }
    url = night.room.get_absolute_url()
    gm, brick, vega = (
        visit(cast.gm, url, size=DESKTOP),
        visit(cast.owner, url),
        visit(cast.fellow, url),
    )
    watcher = visit(None, night.room.spectator_url)
    screen = visit(None, f"{night.room.spectator_url}screen/", size=DESKTOP)
    others = (brick, vega, watcher, screen)

    def play(part):
        gm.locator(f"#part-{parts[part].pk}").get_by_role("button").first.click()

    tap(gm, "Scenes", "link")
    play("picture")
    for page in others:
        expect(page.get_by_role("heading", name="The gate")).to_be_visible()
        picture = page.get_by_alt_text("An iron gate").locator("visible=true").first
        expect(picture).to_have_js_property("naturalWidth", 40)

    box(gm).fill("/w Vega The gate is watching you.")
    expect(gm.get_by_text("The GMs can read it too")).to_be_visible()
    box(gm).press("Enter")
    expect(talk(vega)).to_contain_text("The gate is watching you.")

    play("test")
    dice.will_score((6, 3), (6, 0))
    tap(brick, "Roll 6 dice")
    expect(talk(watcher)).to_contain_text("Passed")
    tap(vega, "Roll 6 dice")
    expect(talk(gm)).to_contain_text("Failed, 2 short")
    expect(talk(brick)).to_contain_text("1 of 2 passed")
    for page in (brick, watcher, screen):
        assert not re.search("watching you|2 short|Needs 2", page.content())

    play("trap")
    expect(talk(brick)).to_contain_text("Brick takes 30 damage.")
    tap(brick, "Sheet", "link")
    tap(brick, "Use Mushroom")
    expect(vega.locator("#party")).to_contain_text("190/200 HP")

    box(vega).fill("Wait, I was still")
    expect(brick.get_by_text("Fellow is typing")).to_be_visible()
    play("battle")
    for page in (gm, *others):
        expect(page.locator("h1")).to_have_text("Duel")
    expect(box(vega)).to_have_value("Wait, I was still")
    box(vega).fill("Wait, I was still talking")
    assert (table["Brick"].damage, table["Vega"].damage) == (10, 30)
    dice.will_roll(10, 10)
    for page in (brick, vega):
        tap(page, "Roll Initiative")
        expect(page.get_by_role("button", name="Roll Initiative")).to_have_count(0)
    dice.will_roll(10, 10, 10)
    tap(brick, "Normal Attack")
    for page in (gm, *others):
        expect(talk(page)).to_contain_text("Victory to Questers!")
    expect(box(vega)).to_have_value("Wait, I was still talking")

    tap(gm, "Scenes", "link")
    expect(gm.locator("[data-place]")).to_be_in_viewport()
    play("words")
    expect(talk(screen)).to_contain_text("The hall is empty.")
    say(brick, "/me sits down at last.")
    tap(gm, "Close and pay", "link")
    tap(gm, "Close the mission and pay")
    expect(talk(vega)).to_contain_text("Vega gets 4 EXP")
    expect(gm.get_by_label("The story")).to_have_value(re.compile("Spikes.*Duel.*sits down", re.S))
    tap(gm, "Publish in the journal")
    vega.locator(".post", has_text="Chapter 1").get_by_role("link", name="Read it").click()
    expect(vega.get_by_role("heading", name="Chapter 1: Hall of Mirrors")).to_be_visible()
    assert "watching you" not in vega.content()


def test_a_post_sent_offline_is_kept_and_one_whose_answer_is_lost_appears_once(cast, night, visit):
    page = visit(cast.owner, night.room.get_absolute_url())
    page.context.set_offline(True)
    box(page).fill("Hello?")
    tap(page, "Send")
    expect(page.get_by_text("Not sent yet")).to_be_visible()
    expect(box(page)).to_have_value("Hello?")
    page.context.set_offline(False)
    expect(box(page)).to_have_value("")

    page.route("**/say/", lambda route: (route.fetch(), route.abort()))
    box(page).fill("Anyone? q2")
    tap(page, "Send")
    expect(talk(page)).to_contain_text("Anyone?")
    page.unroute_all(behavior="wait")
    page.reload()
    expect(box(page)).to_have_value("")
    assert [post.text for post in night.room.posts.reverse()] == ["Hello?", "Anyone?"]


def test_the_gm_switches_speaker_gives_style_and_edits_from_a_phone(cast, night, visit):
    someone(cast)
    gm, player = (visit(who, night.room.get_absolute_url()) for who in (cast.gm, cast.owner))
    gm.get_by_role("radio", name="Toad").check()
    say(gm, "Halt!")
    say(player, "I vault the wal")
    expect(talk(player).locator("#post-1")).to_contain_text("Toad")
    gm.locator("#post-2").get_by_role("link", name="Options").click()
    assert not faults(gm)
    tap(gm, "+2 Style")
    expect(player.locator("#party")).to_contain_text("+2 Style")
    expect(gm.get_by_role("radio", name="Toad")).to_be_checked()

    player.locator("#post-2").get_by_role("link", name="Options").click()
    player.get_by_label("Its words").fill("I vault the wall")
    tap(player, "Save")
    expect(gm.locator("#post-2")).to_contain_text("I vault the wall")
    box(player).fill("/w Vgea psst")
    tap(player, "Send")
    expect(player.get_by_text("Nothing was sent")).to_be_visible()
    expect(box(player)).to_have_value("/w Vgea psst")
    tap(player, "OK")
    tap(player, "Sheet", "link")
    assert not faults(player)
    tap(player, "Athletics")
    expect(player.locator("#dialog")).to_be_hidden()
    expect(talk(gm)).to_contain_text("Athletics 6, +2 Style")


def test_a_room_opens_where_its_reader_stopped_and_points_at_what_waits(cast, night, visit):
    night.call(night.brick)
    for number in range(20):
        night.say(cast.gm, f"Line {number}")
    page = visit(cast.owner, night.room.get_absolute_url())
    expect(page.locator("#stopped")).to_be_in_viewport()
    assert not page.evaluate("poller.dataset.read")
    tap(page, "New posts")
    expect(page.get_by_text("Line 19")).to_be_in_viewport()
    tap(page, "Your roll")
    expect(page.get_by_role("button", name="Roll 6 dice")).to_be_in_viewport()
    assert page.evaluate("poller.dataset.read") == "21"


def test_a_hidden_tab_counts_in_its_title_and_is_away(cast, night, visit):
    gm, player = (visit(who, night.room.get_absolute_url()) for who in (cast.gm, cast.owner))
    hide = """hidden => {
        Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
    }"""
    player.evaluate(hide, True)
    expect(gm.get_by_text("Away: Owner")).to_be_visible()
    night.say(cast.gm, "@Brick Wake up!")
    player.evaluate("pollNow()")
    expect(player).to_have_title(re.compile(r"^\(1 @\) Hall of Mirrors"))
    player.evaluate(hide, False)
    expect(player).to_have_title(re.compile("^Hall of Mirrors"))


def test_the_gm_is_offered_a_stand_in_only_for_someone_who_has_gone(cast, night, visit):
    table = Table(cast, party=[night.brick, night.vega], mission=night.mission)
    gm = visit(cast.gm, table.battle.get_absolute_url())
    offer = gm.get_by_role("button", name="Let the computer stand in")
    expect(offer).to_be_visible()
    player = visit(cast.owner, gm.url)
    expect(offer).to_be_hidden()
    player.context.set_offline(True)
    Presence.objects.filter(user=cast.owner.user).update(until=timezone.now())
    gm.evaluate("report()")  # as it would within 20 seconds
    offer.click()
    expect(gm.get_by_text("The computer takes over Brick.").first).to_be_attached()


def test_the_enter_that_confirms_an_input_methods_word_does_not_send(cast, night, visit):
    battle_url = Table(cast).battle.get_absolute_url()
    for url in (night.room.get_absolute_url(), battle_url):
        page = visit(cast.owner, url, size=DESKTOP)
        page.evaluate("addEventListener('submit', () => (window.submitCount += 1), true)")
        page.evaluate("window.submitCount = 0")
        box(page).fill("こんにちは")
        # As Safari sends it: after the composition has ended, with keyCode 229.
        enter = {"type": "keyDown", "key": "Enter", "text": "\r", "windowsVirtualKeyCode": 229}
        page.context.new_cdp_session(page).send("Input.dispatchKeyEvent", enter)
        assert (page.evaluate("submitCount"), box(page).input_value()) == (0, "こんにちは")
        box(page).press("Enter")
        assert page.evaluate("submitCount") == 1


def test_a_spectators_room_is_accessible_empty_and_with_posts(cast, night, visit, dice):
    page = visit(None, night.room.spectator_url)
    assert faults_in_every_look(page) == []
    dice.will_roll(6, 1, 5, 3, 6, 2, 4)
    for line in ("4d6kh3 for strength", "(1d6!+2)*d4 vs 12", "(brb)", "- 10 HP", "/me bows"):
        night.say(cast.owner, line)
    night.say(cast.gm, "Night falls.")
    night.call(night.brick)
    expect(talk(page)).to_contain_text("Athletics")
    assert faults_in_every_look(page) == []


def test_dice_keep_their_contrast_while_a_spectator_arrives_from_the_room(cast, night, visit, dice):
    table = Table(cast, mission=night.mission)
    dice.will_roll(10, 7, 1)
    table.say(cast.owner, "q3")
    page = visit(None, "characters:rules", color_scheme="light")
    animations = page.context.new_cdp_session(page)
    animations.send("Animation.enable")
    animations.send("Animation.setPlaybackRate", {"playbackRate": 0})
    page.goto(night.room.spectator_url, wait_until="commit")
    page.wait_for_url(f"**{table.battle.spectator_url}")
    assert page.evaluate("document.getAnimations().map((each) => (each.currentTime = 80))")
    page.evaluate(AXE_SCRIPT)
    assert page.evaluate("axe.run({runOnly: ['color-contrast']})")["violations"] == []
