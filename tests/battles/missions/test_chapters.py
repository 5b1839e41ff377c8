from uuid import uuid4

import pytest

from battles.missions import chapters
from battles.ticks.engine import commands
from ssq_site.core import markdown
from tests.battles.missions.scenes import close_form, commented, recapped
from tests.battles.rooms.night import Night
from tests.battles.ticks.fights import fighter
from tests.battles.ticks.table import Table
from tests.cast import text
from tests.factories import fresh


@pytest.fixture
def night(cast, dice):
    return Night(cast)


def publish(night, **data):
    written = {"title": "The gate", "text": "It was *shut*."} | data
    return night.cast.gm.post("missions:chapter", night.mission.pk, **written)


def test_closing_drafts_the_story_without_table_talk_or_arithmetic(cast, night, dice):
    gate = night.scene()
    night.reveal(night.part(gate, "words", text="It is *shut*."))
    for line in ("Open up! q5", "(pizza is here)", "q3", "/me climbs [[q3]] over", "A typo"):
        night.say(cast.owner, line)
    night.do(cast.owner, "delete", night.last.number)
    dice.will_score((6, 2), (6, 0))
    test = night.call(night.brick, night.vega, purpose="Land softly")
    night.post(cast.gm, "missions:roll_for_the_rest", test.pk)
    night.treat("hurt", night.vega, amount=12, why="Brambles!")
    night.give(coins=5)
    night.reveal(night.part(gate, "loot", text="Under the mat", coins=2), night.vega)

    response = cast.gm.post("missions:close", night.mission.pk, **close_form(night.mission))
    draft = cast.gm.client.get(response.url).context["form"].initial["text"]
    assert draft.split("\n\n") == [
        "## The gate",
        "It is *shut*.",
        "**Brick:** Open up!",
        "**Brick** climbs over",
        "*Land softly. Brick succeeded. Vega failed.*",
        "Brambles!",
        "*Under the mat:* Vega gets 2 coins.",
    ]
    assert "Brick gets 4 EXP and 25 coins." in night.page(cast.owner)


def test_a_battle_gives_its_high_points_but_nothing_undone_or_hidden(cast, night, dice):
    goomba = fighter("Goomba", "Enemies", enemy=True, hp=50, lives=1)
    table = Table(cast, goomba, mission=night.mission)
    table.send(commands.Join((fighter("Hush", "Enemies", enemy=True, lives=1, hidden=True),)))
    table.send(commands.Hurt(999, fighter=table["Hush"].id))
    table.attack(cast.owner, words="A false start")
    table.undo()
    table.attack(cast.owner, words="I bring the *house* down")
    table.send(commands.Hurt(50, fighter=table["Goomba"].id))
    draft = chapters.draft(night.mission).text
    assert draft.startswith("### Duel\n\n- ")
    assert r"“I bring the \*house\* down”" in draft
    assert "Goomba is knocked out! No lives left." in draft
    assert draft.endswith(f"**{table.battle.result}**")
    assert "false start" not in draft
    assert "Hush" not in draft


def test_no_post_changes_how_the_rest_of_the_chapter_reads(cast, night):
    for line in ("Look:\n```", "Dusk.\n---", "[Radio]: Mayday", "#1 fan"):
        night.say(cast.gm, line)
    night.say(cast.owner, "q athletics double jump")
    html = markdown.render(chapters.draft(night.mission).text, under=1)
    assert html.replace("\n", "") == (
        "<p>Look:<br />```</p><p>Dusk.<br />---</p><p>[Radio]: Mayday</p><p>#1 fan</p>"
    )


def test_a_long_story_comes_in_parts_that_each_fit(cast, night, monkeypatch):
    monkeypatch.setattr(chapters, "DRAFT", 100)
    for letter in "abc":
        night.say(cast.gm, letter * 45)
    assert chapters.draft(night.mission) == (1, f"{'a' * 45}\n\n{'b' * 45}", False)
    assert (
        chapters.draft(night.mission, 2) == chapters.draft(night.mission, 9) == (2, "c" * 45, True)
    )
    second = cast.gm.client.get(publish(night).url).context["form"].initial
    assert second == {"title": "Hall of Mirrors, part 2", "text": "c" * 45}


def test_chapters_are_numbered_once_each_and_the_room_hears(cast, night):
    recapped(cast)
    for key in (same := uuid4(), same, uuid4()):
        publish(night, key=key, allow_repeat="on")
    assert [recap.chapter for recap in cast.campaign.recaps.reverse()] == [None, 1, 2]
    assert "Chapter 2: The gate is in the journal." in night.page(cast.owner)
    last = cast.campaign.recaps.first()
    cast.gm.post("missions:delete_recap", cast.campaign.pk, last.pk)
    assert last.get_absolute_url() not in night.page(cast.owner)


def test_the_public_link_is_optional_and_shows_no_comment(cast, night):
    publish(night)
    recap = cast.campaign.recaps.get()
    assert not recap.public_url
    commented(cast, recap, "Between us.")
    cast.gm.post("missions:set_public", recap.pk, is_public="")
    link = fresh(recap).public_url
    page = text(cast.spectator.client.get(link))
    assert "It was <em>shut</em>." in page
    assert "Between us." not in page
    for file in (
        cast.spectator.client.get(f"{link}chapter.md"),
        cast.owner.get("missions:download", recap.pk),
    ):
        assert file.content == b"# Chapter 1: The gate\n\nIt was *shut*.\n"
        assert "Chapter 1 - The gate.md" in file["Content-Disposition"]
    cast.gm.post("missions:set_public", recap.pk)
    assert cast.spectator.client.get(link).status_code == 404
