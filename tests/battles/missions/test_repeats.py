"""A part or a chapter takes effect once, unless a GM who has seen that asks again."""

from functools import partial

import pytest

from battles.missions.models import Recap
from tests.battles.missions.scenes import close_form
from tests.battles.rooms.night import Night
from tests.cast import text
from tests.factories import fresh
from tests.races import race


@pytest.fixture
def night(cast, dice):
    return Night(cast)


def test_a_stale_page_does_not_spring_a_trap_again(night):
    trap = night.part(night.scene(), "trap", text="Spikes!", damage=30)
    assert night.reveal(trap) == ""

    assert "has already played that part" in night.reveal(trap)
    assert night.health() == (30, 3)


def test_a_current_page_repeats_a_part_once(cast, night):
    trap = night.part(night.scene(), "trap", text="Spikes!", damage=30)
    night.reveal(trap)
    post_id = night.last.pk
    drawer = text(cast.gm.get("missions:scenes_in_play", night.mission.pk))
    assert f'name="last_post" value="{post_id}"' in drawer

    assert night.reveal(trap, last_post=post_id) == ""
    assert "has already played" in night.reveal(trap, last_post=post_id)
    assert night.health() == (60, 3)


@pytest.mark.django_db(transaction=True)
def test_concurrent_reveals_pay_once(cast):
    night = Night(cast)
    loot = night.part(night.scene(), "loot", coins=7)
    before = night.brick.holdings.coins

    race(*(partial(night.reveal, loot) for _ in range(2)))

    assert fresh(night.brick).holdings.coins == before + 7


def test_a_closed_mission_does_not_give_loot_again(cast, night):
    loot, before = night.part(night.scene(), "loot", coins=7), night.brick.holdings.coins
    night.reveal(loot)
    post_id = night.last.pk
    cast.gm.post("missions:close", night.mission.pk, **close_form(night.mission, coins=0))

    assert "Give it" not in text(cast.gm.get("missions:scenes_in_play", night.mission.pk))
    assert "is closed, and this loot has been given" in night.reveal(loot, last_post=post_id)
    assert fresh(night.brick).holdings.coins == before + 7


def test_a_chapter_is_published_again_only_on_request(cast, night):
    night.say(cast.gm, "Night falls.")
    publish = partial(cast.gm.post, "missions:chapter", night.mission.pk, text="It was dark.")
    checkbox = 'type="checkbox" name="allow_repeat"'
    assert checkbox not in text(cast.gm.get("missions:chapter", night.mission.pk))
    publish(title="Night")

    for title in ("Night", "Another title"):
        page = text(publish(title=title))
        assert "“Chapter 1: Night” is already in the journal" in page
        assert "It was dark." in page
        assert checkbox in page
    assert Recap.objects.count() == 1

    publish(title="Night", allow_repeat="on")
    assert [recap.chapter for recap in Recap.objects.all()] == [2, 1]
