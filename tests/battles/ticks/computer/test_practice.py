import re
from random import Random
from uuid import uuid4

import pytest
from django.template.loader import render_to_string
from django.test import RequestFactory

from battles.log.models import Battle, Entry
from battles.ticks.engine import commands
from battles.ticks.models import DexEntry
from characters.models import LedgerRow
from characters.rules.health import Mode
from characters.rules.moves import Move, MoveIdea
from characters.rules.options import Options
from characters.services import moves
from ssq_site.jobs.models import Job
from tests.battles.ticks.fights import move
from tests.battles.ticks.practice import PARTNER, Practice
from tests.battles.waiting import is_awaited, time_passes
from tests.cast import text
from tests.factories import fresh, sender
from tests.races import race


def test_one_click_starts_a_fight_whose_hints_teach_ticks_combos_and_dv(cast, dice):
    practice = Practice(cast)
    assert "The lowest tick acts next" in practice.page
    practice.attack(cast.owner, on=PARTNER)
    assert "Rate allows 3 more. Each attack rolls a die fewer" in practice.page
    practice.attack(cast.owner, on=PARTNER)
    assert "Stop now, and your DV is 4" in practice.page
    practice.turn(cast.owner, "end")
    assert "You go next on tick 4" in practice.page
    time_passes()
    assert "You defend with 4 dice: Defense 6, −2 for 2 actions taken" in practice.page


def test_a_move_that_awaits_approval_plays_as_it_was_asked_for_and_is_marked(cast, dice):
    approved = move("Haymaker", damage=33)
    moves.approve(cast.quester, 1, approved, sender(), description="", version=1)
    asked = MoveIdea("Flurry", "Ouch.", "quick_melee", damage=9)
    moves.propose(cast.quester, 2, asked, sender(), version=1)
    moves.send_back(cast.quester, 3, sender(), version=1, comment="No.")
    practice = Practice(cast)
    haymaker, flurry, *rest = practice["Brick"].profile.moves
    assert (haymaker, len(rest)) == (approved.in_slot(1), 2)
    assert flurry == Move(asked.starting_point(Options())).in_slot(2)
    marks = re.findall(r'<b>([\w ]+)</b> <span class="tag tag-\w+">([\w ]+)<', practice.page)
    assert marks == [
        ("Flurry", "Waiting for the GM"),
        ("Shoulder Charge", "Sent back"),
        ("Sky Uppercut", "Waiting for the GM"),
    ]


def test_it_leaves_no_trace_outside_itself(cast, dice, monkeypatch):
    sent = []
    monkeypatch.setattr("ssq_site.campaigns.notices.send", lambda *notice: sent.append(notice))
    cast.quester, cast.gm  # noqa: B018 (they join before the counts are taken)

    def traces():
        return LedgerRow.objects.count(), DexEntry.objects.count(), cast.campaign.news.count()

    before, _ = traces(), sent.clear()
    practice = Practice(cast)
    practice.send(commands.Hurt(150, fighter=practice["Brick"].id))
    practice.turn(cast.owner, "scan", targets=practice[PARTNER].id)
    assert not is_awaited(cast.owner)
    for route in ("home:campaign", "battles:list"):
        for person in (cast.owner, cast.gm):
            assert practice.battle.get_absolute_url() not in text(
                person.get(route, cast.campaign.pk)
            )
    monkeypatch.setattr("ssq_site.core.dice._dice", Random(1))
    brick = practice["Brick"].id
    practice.post(cast.owner, "hand_over", fighters=brick, is_computer="true", may_spend="on")
    while not fresh(practice.battle).result:
        assert time_passes()
    assert "Mushroom heals Brick" in practice.log(cast.owner)
    assert "Again, with Health %" in practice.page
    assert (traces(), sent) == (before, [])


def test_items_run_out_in_practice_and_an_undo_gives_one_back(cast, dice):
    practice = Practice(cast)
    mushroom = f"item:{cast.quester.holdings.items[0].gear.pk}"
    practice.send(commands.Hurt(150, fighter=practice["Brick"].id))
    practice.send(commands.Override(tick=99, fighter=practice[PARTNER].id))
    for _ in range(3):
        assert practice.turn(cast.owner, "act", using=mushroom) == ""
        practice.turn(cast.owner, "end")
    assert "does not have that" in practice.turn(cast.owner, "act", using=mushroom)
    for _ in range(2):
        practice.undo()
    assert "Mushroom ×1" in practice.page
    assert fresh(cast.quester).holdings.items[0].uses == 3


def test_it_is_private_to_its_player_and_the_gm(cast):
    practice = Practice(cast)
    people = (cast.owner, cast.gm, cast.fellow, cast.outsider, cast.spectator)
    for page in ("live", "poll", "replay", "download"):
        assert [practice.get(p, page).status_code for p in people] == [200, 200, 404, 404, 404]
    assert cast.fellow.post("battles:say", practice.battle.pk, text="Hi").status_code == 404


def test_a_new_one_replaces_the_last_and_a_repeat_does_not(cast, dice):
    key = uuid4()
    first = Practice(cast, key=key)
    first.turn(cast.owner, "rest", rest="inactive")
    first.undo()
    assert Practice(cast, key=key).battle == first.battle
    second = Practice(cast, mode="percent")
    assert (second.state.mode, list(Battle.objects.all())) == (Mode.PERCENT, [second.battle])
    assert not Entry.objects.exclude(battle=second.battle)
    time_passes()
    assert not Job.objects.exists()


@pytest.mark.django_db(transaction=True)
def test_two_clicks_at_once_leave_one_practice(cast):
    Practice(cast)
    answers = race(*[lambda: cast.owner.post("ticks:practise", cast.quester.pk)] * 3)
    assert ([answer.status_code for answer in answers], Battle.objects.count()) == ([302] * 3, 1)


def test_a_draft_must_be_finished_first(cast):
    response = cast.owner.post("ticks:practise", cast.draft.pk, follow=True)
    assert "Finish building this Quester first." in text(response)


def test_only_the_owner_is_offered_the_button(cast):
    def button(person):
        request = RequestFactory().get("/")
        request.user = person.user
        return render_to_string(
            "battles/ticks/parts.html#practice_button", {"quester": cast.quester}, request
        )

    assert ["Practice fight" in button(p) for p in (cast.owner, cast.gm)] == [True, False]


def test_something_else_needs_no_gm(cast, dice):
    practice = Practice(cast)
    aim = {"ability": "melee", "target": practice[PARTNER].id}
    assert practice.turn(cast.owner, "custom", name="Sweep", damage=7, speed=5, rate=2, **aim) == ""
    assert (practice.state.prompts, practice[PARTNER].damage) == ((), 7)
    assert "GM" not in practice.log(cast.owner)
