from uuid import uuid4

import pytest

from characters.models import Quester
from characters.rules.abilities import Ability
from characters.rules.review import problems
from tests.cast import text
from tests.characters.tabs import Tab
from tests.factories import QuesterFactory, fresh
from tests.races import race


def test_starting_twice_makes_one_draft(cast):
    key = uuid4()
    for _ in range(2):
        cast.owner.post("characters:new", cast.campaign.pk, start="surprise", key=key)
    draft = Quester.objects.get().draft
    assert not problems("Named", draft.build, draft.moves)


def test_raising_to_7_trying_8_and_lowering_to_1(cast):
    tab = Tab(cast.owner, cast.draft, "abilities")
    assert "<dd>41</dd>" in text(tab.type(level_melee=7))
    refused = text(tab.type(level_melee=8))
    assert "Melee attack cannot start above 7." in refused
    assert "<dd>41</dd>" in refused
    assert "<dd>50</dd>" in text(tab.type(level_melee=1))


def test_each_change_shows_the_next_price_the_odds_and_the_saving(cast):
    page = text(Tab(cast.owner, cast.draft, "abilities").type(level_will=4, favor_will="on"))
    line = page[page.index('id="line-will"') :]
    assert "Standard <b>87%</b></span> <span>Challenging <b>33%</b>" in line
    assert "Next level <b>2 points</b>" in line
    assert "Saves 6 EXP over its next 3 levels" in line


def test_stats_show_the_threshold_and_the_badges_within_reach(cast):
    page = text(Tab(cast.owner, cast.draft, "stats").type(hp_points=1, bp_points=2))
    assert "<dt>H%</dt><dd>68</dd>" in page
    assert page.count("Can buy and wear") == 1
    assert "Needs 2 more tokens and 5 more BP" in page


def test_a_field_that_cannot_be_read_does_not_stop_the_others_being_saved(cast):
    page = text(Tab(cast.owner, cast.draft, "who").type(name="x" * 81, bio="Kept"))
    assert "Keep this to 80 characters: it has 81." in page
    assert "x" * 81 in page
    assert (fresh(cast.draft).name, fresh(cast.draft).bio) == ("", "Kept")


def test_a_stale_tab_overwrites_nothing_and_keeps_its_text(cast):
    first, second = Tab(cast.owner, cast.draft, "who"), Tab(cast.owner, cast.draft, "who")
    first.type(name="First")
    page = text(second.type(htmx=False, name="Second", bio="A long story"))
    assert "changed in another tab" in page
    assert "A long story" in page
    assert (fresh(cast.draft).name, fresh(cast.draft).bio) == ("First", "")
    second.type(overwrite="yes")
    assert fresh(cast.draft).name == "Second"
    assert "changed in another tab" in text(first.type(name="First again"))


def test_tabs_on_different_steps_do_not_conflict(cast):
    who, stats = Tab(cast.owner, cast.draft, "who"), Tab(cast.owner, cast.draft, "stats")
    who.type(name="Kirby")
    stats.type(hp_points=3)
    assert (fresh(cast.draft).name, fresh(cast.draft).draft.build.hp) == ("Kirby", 115)


def test_a_save_that_arrives_late_does_not_replace_a_newer_one(cast):
    tab = Tab(cast.owner, cast.draft, "who")
    tab.type(name="Newer", count=5)
    tab.type(name="Older", count=4)
    assert fresh(cast.draft).name == "Newer"


def test_a_save_that_lands_after_the_next_page_has_opened_is_no_conflict(cast):
    old = Tab(cast.owner, cast.draft, "abilities")
    old.type(htmx=False, specialty_ability_0="hide", specialty_name_0="Boxes", go="specialties")
    new = Tab(cast.owner, cast.draft, "abilities")
    old.type(count=1)  # the same typing, sent by itself a moment before the tap
    assert "another tab" not in text(new.type(level_hide=3))
    assert fresh(cast.draft).draft.build.level(Ability.HIDE) == 3


def test_specialties_and_their_problems_stay_beside_their_rows(cast):
    tab = Tab(cast.owner, cast.draft, "abilities")
    page = text(
        tab.type(specialty_name_0="Orphan", specialty_ability_1="hide", specialty_name_1="")
    )
    assert "Pick the ability that this belongs to." in page
    beside_the_row = page.partition('id="notes-specialty_name_1"')[2].partition("</div>")[0]
    assert "Name your Hide specialty." in beside_the_row


def test_the_server_refuses_to_finish_an_illegal_build(cast):
    Tab(cast.owner, cast.draft, "stats").type(hp_points=25, bp_points=25)
    page = text(cast.owner.post("characters:finish", cast.draft.pk, follow=True))
    for problem in (
        "needs a name",
        "25 stat points too many",
        "at least 10 points",
        "exactly 5 favored",
    ):
        assert problem in page
    assert not fresh(cast.draft).is_built


def test_a_finished_quester_has_its_starting_kit_and_its_moves_wait_for_the_gm(cast):
    held = cast.quester.holdings
    assert (held.coins, held.tokens, held.exp) == (10, 5, 0)
    assert [(item.design.name, item.pieces) for item in held.items] == [("Mushroom", 3)]
    assert [slot.is_waiting for slot in cast.quester.slots] == [True] * 4


@pytest.mark.django_db(transaction=True)
def test_finishing_twice_at_once_pays_the_kit_once(cast):
    draft = QuesterFactory(member=cast.owner.member, finished=False)
    race(
        *[
            lambda person=person: person.post("characters:finish", draft.pk)
            for person in (cast.owner, cast.gm)
        ]
    )
    assert fresh(draft).holdings.coins == 10


def test_a_finished_build_cannot_be_changed_from_an_old_tab(cast):
    draft = QuesterFactory(member=cast.owner.member, finished=False)
    tab = Tab(cast.owner, draft, "abilities")
    cast.owner.post("characters:finish", draft.pk)
    assert tab.type(level_ranged=7)["HX-Redirect"] == draft.get_absolute_url()
    assert fresh(draft).sheet.level(Ability.RANGED) == 2


def test_a_reopened_build_stays_in_play_until_the_new_one_is_finished(cast):
    cast.gm.post("characters:reopen", cast.quester.pk)
    Tab(cast.owner, cast.quester, "stats").type(hp_points=15, token_points=5)
    assert fresh(cast.quester).sheet.hp.total == 200
    cast.owner.post("characters:finish", cast.quester.pk)
    quester = fresh(cast.quester)
    assert (quester.sheet.hp.total, quester.holdings.tokens, quester.holdings.coins) == (
        175,
        10,
        10,
    )


def test_discarding_deletes_a_draft_but_only_closes_a_reopened_build(cast):
    cast.gm.post("characters:reopen", cast.quester.pk)
    for quester in (cast.draft, cast.quester):
        cast.owner.post("characters:discard", quester.pk)
    assert [(q.name, q.is_open) for q in Quester.objects.all()] == [("Brick", False)]
